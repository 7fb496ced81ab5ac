"""Which games the learning loop trains on, and which it deletes."""

from lab.store import Store


def filled(folder, files):
    folder.mkdir(parents=True)
    for number in range(files):
        (folder / f"games-{number:06}.txt.gz").write_bytes(bytes(1000))
    return folder


def test_the_window_has_the_latest_games_and_then_the_older_folders(tmp_path):
    store, older = Store(tmp_path / "loop"), filled(tmp_path / "older", 5)
    for generation in (2, 3, 4):
        filled(store.games(generation), 2)

    def window(games):
        return [
            f"{file.parent.name}/{file.name[11]}"
            for files in store.window(3, games, [older])
            for file in files
        ]

    assert window(401) == ["0003/0", "0003/1", "0002/1"]
    assert window(1200) == ["0003/0", "0003/1", "0002/0", "0002/1", "older/3", "older/4"]


def test_only_the_oldest_games_and_finished_work_make_room(tmp_path):
    store = Store(tmp_path)
    for generation in (1, 2, 3):
        filled(store.games(generation), 3)
        filled(store.work(generation), 0)
    mine = filled(tmp_path / "games" / "mine", 1)
    (store.games(3) / ".games-000003.txt.gz.77.tmp").write_bytes(bytes(9000))
    store.tidy(3, 6000)
    assert [len(list(store.games(each).glob("*"))) for each in (1, 2, 3)] == [0, 2, 3]
    assert [store.work(each).exists() for each in (1, 2, 3)] == [False, False, True]
    store.tidy(3, 0)
    assert len(list(mine.iterdir())) == 1 and len(list(store.games(3).iterdir())) == 3
