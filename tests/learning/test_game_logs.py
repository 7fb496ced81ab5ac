"""The compact games that networks learn from."""

import gzip

import numpy as np
import pytest
from support import ROOT, SAMPLES, run

import pyboard
from pyboard._selfplay.game_logs import logs_in, read_samples

TEXT = (SAMPLES / "format-1.games.txt").read_text()
SHORT = (
    "pyboard games 1 chess5d\ngame variant Standard\n? (0T1)e2e3\n-12 (0T1)f7f6\n30 (0T2)d1e2\nwon 0\nend\n"
)


def samples_of(tmp_path, content):
    (file := tmp_path / "games-0.txt").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_samples(file)


def test_a_run_is_varied_and_resumes_with_the_same_games(tmp_path):
    arguments = (
        "selfplay",
        "--compact",
        "--games",
        60,
        "--games-per-shard",
        25,
        "--nodes",
        100,
        "--out",
        tmp_path,
    )
    run(*arguments)
    files = [file.read_bytes() for file in logs_in(tmp_path)]
    logs_in(tmp_path)[1].unlink()
    assert (
        "network was null" in run(*arguments, "--network", ROOT / "networks" / "chess5d.net", status=1).stderr
    )
    run(*arguments)
    assert [file.read_bytes() for file in logs_in(tmp_path)] == files and len(files) == 3
    games = b"".join(map(gzip.decompress, files)).decode().split("\ngame ")[1:]
    # Global Warming starts in stalemate, so all its games are alike.
    played = [game for game in games if "Global Warming" not in game]
    assert (
        len(games) == 60
        and len(set(played)) == len(played)
        and len({game.split("\n")[0] for game in games}) > 15
    )
    samples = [read_samples(file) for file in logs_in(tmp_path)]
    assert max(each["board_counts"].max() for each in samples) >= 6
    assert sum(map(len, files)) < 20 * sum(len(each["scores"]) for each in samples)


def test_orthodox_chess_has_no_compact_games(tmp_path):
    assert "5D" in run("selfplay", "--compact", "--game", "chess", "--out", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()


def test_gype_games_cover_every_seating_and_give_each_seat_its_chance(tmp_path):
    run("selfplay", "--compact", "--game", "gype", "--games", 40, "--nodes", 1, "--out", tmp_path)
    (samples,) = map(read_samples, logs_in(tmp_path))
    assert set(samples["board_counts"]) == {2, 3, 4} and (samples["results"].sum(1) == 1).all()
    assert np.abs(samples["scores"].sum(1) - 1e6).max() <= 4
    last = samples["turns_left"] == 1
    assert last.sum() > 30 and (samples["scores"][last] == 1e6 * samples["results"][last]).all()


def test_a_sample_is_a_scored_turn_as_its_mover_sees_it(tmp_path):
    samples = samples_of(tmp_path, SHORT)
    columns = [samples[name].tolist() for name in ("scores", "results", "turns_left", "played_best")]
    assert columns == [[-12, 30], [0, 1], [2, 1], [1, 1]]
    own_king_on_e1, enemy_pawn_on_e6 = 1 + 64 * 10 + 4, 1 + 64 * 12 + 44
    assert all(own_king_on_e1 in rows for rows in samples["rows"]) and enemy_pawn_on_e6 in samples["rows"][0]
    assert np.isnan(samples_of(tmp_path, SHORT.replace("won 0", "unfinished"))["results"]).all()


@pytest.mark.parametrize(
    "saved",
    [gzip.compress(TEXT.encode()), "\ufeff" + TEXT.replace("\n", " \r\n"), TEXT.rstrip(), TEXT + "\n\n"],
    ids=["packed", "windows", "no last line end", "blank lines at the end"],
)
def test_a_file_as_it_may_be_saved(tmp_path, saved):
    assert samples_of(tmp_path, saved)["scores"].tolist() == samples_of(tmp_path, TEXT)["scores"].tolist()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "line 1: these are not games"),
        (SHORT.replace("games 1", "games 2"), "line 1: version 2 is unknown"),
        (SHORT.removesuffix("\nend\n"), "line 6: the file is cut short"),
        (SHORT.replace("f7f6", "f7f3"), "line 4: .* is illegal"),
        (SHORT.replace("-12 ", ""), "line 4: a score and a turn"),
        (SHORT.replace("Standard", "Standing"), "line 2: "),
        (SHORT.replace("won 0", "won 2"), "line 6: the game has no such seat"),
        (SHORT + SHORT, "line 8: there is text after 'end'"),
        (gzip.compress(SHORT.encode())[:-9], "is not whole"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, content, cause):
    with pytest.raises(pyboard.InputError, match=rf"games-0\.txt.*{cause}"):
        samples_of(tmp_path, content)
