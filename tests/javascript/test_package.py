"""The JavaScript package, installed from its .tgz in an empty folder. Run tools/wasm first."""

import gzip
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browser.harness import Files, chromium
from playwright.sync_api import expect
from records.test_saved_forms import NAMES
from reference.compare import random_multiverse, random_table
from support import ROOT, SAMPLES, SUITES, compiled, games_folder, hard_position, output_of, run, suite

import pyboard
from pyboard import chess, chess5d

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("user")
    (package,) = (ROOT / "build" / "js").glob("*.tgz")
    (folder / "package.json").write_text('{"type": "module"}')
    output_of("npm", "install", "--offline", "--no-audit", package, cwd=folder)
    for file in [*HERE.glob("*.js"), ROOT / "bench" / "workload.js", *(ROOT / "examples" / "web").iterdir()]:
        shutil.copy(file, folder)
    return folder


def answers(folder, job, questions):
    return json.loads(output_of("node", "answer.js", job, cwd=folder, input=json.dumps(questions)))


def test_its_own_tests(folder):
    assert re.search("fail 0", output_of("node", "--expose-gc", "package.test.js", cwd=folder))


def test_its_size_and_version(folder):
    files = list((folder / "node_modules" / "pyboard-engine").iterdir())
    assert 500_000 < sum(len(gzip.compress(file.read_bytes())) for file in files) <= 4_000_000
    assert json.loads((files[0].parent / "package.json").read_text())["version"] == pyboard.__version__


def test_its_declarations_have_the_types(folder):
    (folder / "typed.ts").write_text(
        'import { type Limits, type Line, type Solution, load } from "pyboard-engine";\n'
        "const { Chess5d, Engine } = await load();\n"
        "using engine = new Engine();\n"
        "const limits: Limits = { depth: 1 };\n"
        "export const lines: Line[] = (await engine.search(new Chess5d(), limits)).lines;\n"
        "export const solution: Solution = await engine.solve(new Chess5d(), { mate: 1 });\n"
        "export const count: bigint = new Chess5d().perft(1);\n"
        "// @ts-expect-error\n"
        "new Chess5d().pushSan(1);\n"
    )
    output_of(
        ROOT / "node_modules" / ".bin" / "tsc",
        "--strict",
        "--noEmit",
        "--module",
        "nodenext",
        "typed.ts",
        cwd=folder,
    )


@pytest.mark.parametrize("name", sorted(path.name for path in SUITES.glob("*.perft")))
def test_suites(folder, name):
    checks = [(record, keyword, values) for record in suite(name) for keyword, values in record.checks]
    questions = [[record.game, record.position, keyword, values[0]] for record, keyword, values in checks]
    assert checks and answers(folder, "check", questions) == [values[-1] for *_, values in checks]


def test_public_files_read_as_in_python(folder):
    def read(path):
        try:
            return [[game.to_dict(), game.end().board().status()] for game in pyboard.read_games(path)]
        except pyboard.RecordError as error:
            return [error.line, error.column, error.cause]

    paths = [str(path) for path in games_folder().glob("*/*") if path.suffix in (".5dpgn", ".txt")]
    assert len(paths) > 50 and answers(folder, "read", paths) == list(map(read, paths))


def test_a_review_is_pythons_also_of_a_share_link(folder):
    def review(link):
        game = pyboard.read_game(link)
        turns = pyboard.review(game, nodes=5000).turns
        return [str(game), [[t.node.move, t.seat, t.before, t.after, t.grade, t.missed_mate] for t in turns]]

    names = ["reviewed-by-1.1.5dpgn", "branches.5dpgn", "format-1.gype", "orthodox.pgn"]
    links = [run("convert", SAMPLES / name, "--to", "link").stdout.strip() for name in names]
    assert answers(folder, "review", links) == list(map(review, links))


def test_names_are_whole_in_every_encoding(folder):
    paths, names = [], []
    for windows, name in [(windows, name) for windows, listed in NAMES.items() for name in listed]:
        for encoding in (windows, "utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
            paths.append(folder / f"saved-{len(paths)}.txt")
            paths[-1].write_text(f'[White "{name}"]\n\n1. e3 / Nf6\n', encoding)
            names.append(name)
    games = answers(folder, "read", list(map(str, paths)))
    assert [game["headers"]["White"] for ((game, _),) in games] == names


def test_a_verdict_fits_in_webassemblys_memory(folder):
    assert answers(folder, "check", [["chess5d", hard_position("queens-73"), "status", ""]]) == ["none"]


def test_the_bench_total_is_the_native_one(folder):
    parts = json.loads(run("bench", "--json").stdout)["parts"]
    ours = json.loads(output_of("node", "workload.js", cwd=folder, input=json.dumps(parts)))
    assert [each["nodes"] for each in ours] == [each["nodes"] for each in parts]


def random_positions(rng):
    """Moves are played one at a time, so many 5D turns are unfinished."""
    variants = [chess5d.Board(variant.name) for variant in rng.sample(chess5d.variants(), 10)]
    for board in [
        *variants,
        *(random_multiverse(rng) for _ in range(10)),
        *(random_table(rng) for _ in range(6)),
        chess.Board(),
    ]:
        for _ in range(25):
            yield board
            if isinstance(board, chess5d.Board) and board.can_submit() and rng.random() < 0.8:
                board.submit()
            elif moves := list(board.legal_moves):
                board.push(rng.choice(moves))


def test_python_c_and_javascript_have_one_view(folder):
    views = [board.to_dict() for board in random_positions(random.Random(5))]
    assert sum(view.get("pending_moves", 0) > 0 for view in views) > 100
    lines = "".join(f"{view['game']} {view['position']}\n" for view in views)
    assert (
        list(map(json.loads, output_of(compiled(HERE / "print_views.c", folder), input=lines).splitlines()))
        == views
    )
    parts = [(view["game"], *view["position"].partition(" moves ")) for view in views]
    assert answers(folder, "view", [[game, start, words.split()] for game, start, _, words in parts]) == views


@pytest.mark.parametrize("page", ["README.md", "docs/javascript.md"])
def test_the_manuals_samples(folder, page):
    (sample,) = re.findall(r"```js\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    (folder / "sample.js").write_text(sample)
    assert "(0T" in output_of("node", "sample.js", cwd=folder)


def test_the_example_in_chromium(folder):
    with Files(folder) as site, chromium() as browser:
        page = browser.new_page()
        page.goto(site.address)
        news = page.locator("output")
        expect(news).to_have_text("white to move", timeout=60_000)
        expect(page.locator("pre.required")).to_contain_text("(1T2)w")
        page.get_by_label("A move").fill("(1T2)e3")
        page.get_by_role("button", name="Move").click()
        expect(news).to_have_text("Ready to submit")
        page.get_by_role("button", name="Submit").click()
        expect(news).to_contain_text("The engine plays", timeout=60_000)


SEARCH_IN_A_PAGE = """
const { Chess5d, Engine } = await load(ADDRESSES);
document.body.textContent = (await new Engine().search(new Chess5d(), { depth: 2 })).best;
"""


def page_of(folder, name, script):
    (folder / f"{name}.js").write_text(script)
    (folder / f"{name}.html").write_text(f'<body></body><script type="module" src="{name}.js"></script>')
    return f"{name}.html"


def expect_a_search(address):
    with chromium() as browser:
        page = browser.new_page()
        page.goto(address)
        expect(page.locator("body")).to_contain_text("(0T1)", timeout=60_000)


def test_in_vites_development_server(folder):
    (imports,) = re.findall(
        r"```ts\n(.*?)const", (ROOT / "docs" / "javascript.md").read_text("utf-8"), re.DOTALL
    )
    name = page_of(folder, "vite", imports + SEARCH_IN_A_PAGE.replace("ADDRESSES", "{ wasm, worker }"))
    command = [
        "node",
        ROOT / "node_modules" / "vite" / "bin" / "vite.js",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
    ]
    plain = {**os.environ, "NO_COLOR": "1"}
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True, env=plain) as vite:
        try:
            expect_a_search(next(line for line in vite.stdout if "http://" in line).split()[-1] + name)
        finally:
            vite.kill()


def test_bundled_by_esbuild_with_its_files_on_another_origin(folder):
    with Files(folder) as site, Files(folder / "node_modules" / "pyboard-engine", is_public=True) as other:
        addresses = json.dumps({"wasm": f"{other.address}wasm.wasm", "worker": f"{other.address}worker.js"})
        script = 'import { load } from "pyboard-engine";' + SEARCH_IN_A_PAGE.replace("ADDRESSES", addresses)
        bundle = [ROOT / "node_modules" / ".bin" / "esbuild", "--bundle", "--format=esm"]
        expect_a_search(
            site.address + page_of(folder, "bundle", output_of(*bundle, cwd=folder, input=script))
        )


def test_the_tool_says_what_to_install(tmp_path):
    result = subprocess.run(
        [sys.executable, ROOT / "tools" / "wasm"],
        env={**os.environ, "PATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and "needs Emscripten" in result.stderr
