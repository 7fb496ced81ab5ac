"""The trainer's stream of positions, and its embedding."""

from collections import Counter

import numpy as np
import pytest

from pyboard import InputError, _core
from pyboard._selfplay.game_logs import play_log
from training import corpus
from training.data import Positions
from training.schedule import Schedule
from training.targets import forecasts, look_ahead


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    for seed in range(8):
        (folder / str(seed)).write_bytes(play_log("chess5d", None, 24, ["startpos"] * 6, seed, 30))
    return sorted(folder.iterdir())


def contents(parts):
    whole = Positions.joined(parts)
    return Counter((whole.targets[row], whole.take([row]).rows.tobytes()) for row in range(len(whole)))


def test_each_epoch_has_every_position_once_in_a_new_order(files, monkeypatch):
    sources, parts = corpus.sources_of(files), list(map(Positions.read, files))
    for part in parts:
        part.targets[:] = forecasts(part, sources[0].curve)
        look_ahead(part, 0.75)
    monkeypatch.setattr(corpus, "CHUNK_BYTES", sum(part.byte_count for part in parts) // 3)
    stream = corpus.Corpus(sources, Schedule(epochs=2, batch=32), readers=2)
    batches = list(stream.batches())
    first, second = ([batch for batch in batches if batch.epoch == each] for each in (0, 1))
    trained_on = [part.where(~part.held_out) for part in parts]
    for epoch in (first, second):
        assert contents(each.positions for each in epoch) == contents(trained_on)
        shares = [each.done for each in epoch]
        assert shares == sorted(shares) and shares[0] == 0 and 0.7 < shares[-1] < 1
        # A batch mixes the files of one chunk.
        assert 1 < sum(bool(contents([epoch[0].positions]) & contents([each])) for each in trained_on) < 8
    assert contents([first[0].positions]) != contents([second[0].positions])
    assert contents([stream.held_out()]) == contents(part.where(part.held_out) for part in parts)


def test_a_damaged_file_is_named(files, tmp_path):
    (cut := tmp_path / "cut").write_bytes(files[0].read_bytes()[:-30])
    sources = [*corpus.sources_of(files), corpus.Source(cut, 200, 1)]
    with pytest.raises(InputError, match="cut is not whole"):
        list(corpus.Corpus(sources, Schedule(epochs=1), readers=1).batches())


def test_sums_of_rows_and_their_gradient_are_products_with_a_matrix_of_counts():
    draw = np.random.default_rng(1)
    bags = -np.sort(-draw.integers(0, 10, (50, 7))).astype(np.int16)
    counts = np.array([np.bincount(bag, minlength=10)[1:] for bag in bags], np.float32)
    table, sums = (draw.integers(-99, 99, (height, 96)).astype(np.float32) for height in (9, 50))
    bags = bags.astype(np.uint16)
    assert (_core.sum_rows(bags, table, 50) == counts @ table).all()
    assert (_core.spread_sums(bags, sums, 9) == counts.T @ sums).all()
    for wrong in ((table[:8], 50), (table, 51), (table[:, :40], 50)):
        with pytest.raises(InputError):
            _core.sum_rows(bags, *wrong)
