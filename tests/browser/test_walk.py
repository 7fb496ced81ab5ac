"""Random use of two tabs loses no turn, result or note, and brings back nothing that was deleted."""

import random

from playwright.sync_api import expect
from support import SAMPLES

import pyboard

FILES = [
    '[Termination "time forfeit"]\n1. e3 {mine} (1. d4!) / e6 0-1',
    "1. e3 (1. d4) / e6",
    (SAMPLES / "format-1.gype").read_text(),
]
ON_SHOW = "JSON.parse(sessionStorage['pyboard.place'] ?? 'null')"


def facts_in(turns, before=()):
    """Each is the moves that lead to a turn, and then something that it has."""
    for turn in turns:
        for line in turn.get("variations", []):
            yield from facts_in(line, before)
        before = (*before, turn["move"])
        yield before, "move", ""
        yield from ((before, name, str(turn[name])) for name in ("comment", "nags") if turn.get(name))
        if "ending" in turn:
            yield before, "result", turn["ending"]["Result"]
        for line in turn.get("analysis", []):
            yield from facts_in(line, before)


def facts_of(record):
    yield from facts_in(record["turns"])
    if result := record["headers"].get("Result"):
        yield tuple(turn["move"] for turn in record["turns"]), "result", result


class Walk:
    def __init__(self, tabs):
        self.rng, self.tabs, self.tab = random.Random(20), tabs, tabs[0]

    def facts(self):
        return {(game["id"], *fact) for game in self.tab.stored() for fact in facts_of(game["record"])}

    def on_show(self):
        (game,) = [game for game in self.tab.stored() if self.tab.page.url.endswith(game["id"])]
        place = self.tab.page.evaluate(ON_SHOW)
        assert place["id"] == game["id"]
        return game, tuple(filter(None, place["key"].split("/")))

    def move(self):
        tab, (game, line) = self.tab, self.on_show()
        board = getattr(pyboard, game["record"]["game"]).Board.from_position(game["record"]["start"])
        for turn in line:
            board.push_turn(turn)
        if board.is_game_over():
            return
        if isinstance(board, pyboard.gype.Board):
            tab.click(self.rng.choice([cell for cell, die in board.dice().items() if die[0] == board.turn]))
            tab.press("Roll in place")
        else:
            tab.press("Present")
            steps = [
                str(each).partition(")")[2] for each in board.viable_moves() if str(each).count("(") == 1
            ]
            tab.play(2 + len(line), self.rng.choice(sorted(steps)[:3]))
        after = self.on_show()[1]
        assert after[:-1] == line and (game["id"], after, "move", "") in self.facts()

    def step(self):
        self.tab.keys(
            *self.rng.choices(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"], k=2)
        )

    def press(self, name):
        if self.tab.button(name).is_enabled():
            self.tab.press(name)

    def take_back(self):
        self.press("Take back")

    def promote(self):
        self.press("Make main line")

    def restore(self):
        self.press("Undo delete")

    def delete(self):
        self.press("Delete")

    def resign(self):
        self.tab.keys("End")
        if self.on_show()[1] and self.tab.button("Resign").is_enabled():
            self.tab.press("Resign", "Yes, resign")

    def comment(self):
        if self.on_show()[1] and not self.tab["#comment"].input_value():
            self.tab["#comment"].fill(text := f"note {self.rng.random()}")
            self.tab["#comment"].blur()
            expect(self.tab["#moves"]).to_contain_text(text)

    def load(self):
        self.tab.load(self.rng.choice(FILES))

    def reload(self):
        self.tab.reload()

    def interrupted_reload(self):
        with self.tab.failing("**/api/view", "**/engine/worker.js"):
            self.tab.page.reload()
            expect(self.tab["#trouble"]).to_be_visible()
        self.tab.reload()

    def go_to_the_other_tab(self):
        address, self.tab = self.tab.page.url, self.tabs[self.tab is self.tabs[0]]
        self.tab.page.goto(address)
        self.tab.settle()


def test_random_use_of_two_tabs_loses_nothing_but_by_delete(new_tab):
    walk = Walk([new_tab(), new_tab()])
    walk.tab.load(FILES[0])
    changing = [
        *[walk.move] * 9,
        walk.comment,
        walk.comment,
        walk.resign,
        walk.resign,
        walk.restore,
        walk.load,
    ]
    looking = [
        *[walk.step] * 4,
        *[walk.go_to_the_other_tab] * 3,
        walk.take_back,
        walk.take_back,
        walk.promote,
        walk.reload,
    ]
    known, seen = walk.facts(), set()
    for action in walk.rng.choices(
        [*changing, *looking, walk.interrupted_reload, walk.delete, walk.delete], k=130
    ):
        game, line = walk.on_show()
        action()
        before, known = known, walk.facts()
        assert all(
            action == walk.delete and (name, moves[: len(line)]) == (game["id"], line)
            for name, moves, *_ in before - known
        )
        assert action in changing or known <= before
        seen |= {kind for _, _, kind, _ in known - before}
    assert seen >= {"move", "comment", "result"}
