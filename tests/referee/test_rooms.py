"""Rooms, through their two routes."""

import asyncio
import http.client
import io
import json
import random
import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from support import PATIENCE, SAMPLES, Server, run, unix_only, wait_until

import pyboard
from pyboard._rooms import house, store
from pyboard._web.addresses import names_for_others

CHESS = {"game": "chess5d", "variant": "Standard", "levels": [None, None]}
GYPE = {"game": "gype", "rules": ["noblock"], "levels": [None] * 3}


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


def send(server, path, body):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request("POST", path, body if isinstance(body, str) else json.dumps(body))
    return connection


def post(server, path, body, status=200):
    with closing(send(server, path, body)) as connection:
        response = connection.getresponse()
        answer = json.load(response)
    assert response.status in (status if isinstance(status, tuple) else (status,)), answer
    return answer


class Room:
    def __init__(self, server, settings):
        self.server, made = server, post(server, "/api/rooms", settings)
        self.keys, self.watch = made["seats"], made["watch"]

    def look(self, key=None, **more):
        return post(self.server, "/api/room", {"key": key or self.watch, **more})

    def act(self, player, action, status=200, number=0, **fields):
        return post(
            self.server,
            "/api/room",
            {"key": self.keys[player], "action": action, "number": number, **fields},
            status,
        )

    def begin(self):
        for player, key in enumerate(self.keys):
            if key:
                self.act(player, "ready")
        return self


def game_in(state):
    return pyboard.read_game(io.StringIO(json.dumps(state["record"])))


@pytest.mark.parametrize("settings", [CHESS, GYPE], ids=["5d", "gype"])
def test_no_wrong_stale_or_repeated_turn_changes_the_game(server, settings):
    rng, room, sent = random.Random(4), Room(server, settings).begin(), []
    while (state := room.look())["standing"]["result"] is None and len(sent) < 30:
        board, ply, seat = game_in(state).end().board(), len(sent), state["standing"]["seat"]
        turn = str(board.search(player="random", seed=rng.getrandbits(32), hash_mb=1).best)
        room.act((seat + 1) % len(room.keys), "play", 400, ply=ply, turn=turn)
        room.act(seat, "play", 400, ply=ply, turn=f"{turn}=H")
        room.act(seat, "play", 409, ply=ply + rng.choice((1, 2, 10**30, -ply - 1)), turn=turn)
        room.act(seat, "play", 409, number=1, ply=ply, turn=turn)
        post(
            server,
            "/api/room",
            {"key": room.watch, "action": "play", "number": 0, "ply": ply, "turn": turn},
            403,
        )
        if sent:
            who, when, what = rng.choice(sent)
            room.act(who, "play", ply=when, turn=what)
            room.act((who + 1) % len(room.keys), "play", 409, ply=when, turn=what)
        assert room.look() | {"age": 0} == state | {"age": 0}
        with ThreadPoolExecutor() as threads:
            for each in [threads.submit(room.act, seat, "play", ply=ply, turn=turn) for _ in range(2)]:
                assert each.result()["standing"]["ply"] == ply + 1
        sent.append((seat, ply, turn))
    assert len(sent) > 10


def test_seats_order_their_dice_unseen_and_play_starts_with_the_last(server):
    room = Room(server, GYPE)
    usual = room.look()["record"]
    room.act(0, "ready", 400, order="FFFFFFFF")
    assert "sFsFsBsBsSsSsTsT" in room.act(0, "ready", order="FFBBSSTT")["start"]
    room.act(0, "ready", 409, order="TTFFBBSS")
    room.act(0, "play", 400, ply=0, turn="d1@")
    other = room.act(2, "ready")
    assert other["record"] == usual and "sFsFsBsB" not in json.dumps(other) and other["standing"] is None
    assert game_in(room.act(1, "ready")).board().order("s") == "FFBBSSTT"


def test_a_killed_server_loses_no_turn_and_no_time_and_keeps_no_link(tmp_path):
    file = tmp_path / "rooms.sqlite"
    with Server(0, "--rooms", file) as first:
        room = Room(first, {**CHESS, "clock": "3600"}).begin()
        room.act(0, "name", name='<b>Zoë</b> ]"')
        before = room.act(0, "play", ply=0, turn="e3")
        first.process.kill()
    time.sleep(1)
    with Server(0, "--rooms", file) as room.server:
        after = room.look(room.keys[1])
        assert after["record"] == before["record"] and game_in(after).headers["White"] == '<b>Zoë</b> ]"'
        assert after["standing"]["clocks"] == pytest.approx(before["standing"]["clocks"], abs=0.5)
        room.act(1, "play", ply=1, turn="e6")
        stored = b"".join(each.read_bytes() for each in tmp_path.iterdir())
    assert b"e7e6" in stored and not any(key.encode() in stored for key in (*room.keys, room.watch))
    assert not any(
        key in json.dumps(after) for key in (*room.keys, room.watch)
    ) and '"key"' not in json.dumps(after)


def test_a_turn_that_cannot_be_stored_is_not_played(tmp_path):
    with (
        Server(0, "--rooms", tmp_path / "rooms") as server,
        closing(sqlite3.connect(tmp_path / "rooms")) as file,
    ):
        room = Room(server, CHESS)
        file.execute(
            "CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT RAISE(FAIL, 'the disk is full'); END"
        )
        room.act(0, "play", 503, ply=0, turn="e3")
        assert room.look()["standing"]["ply"] == 0
        file.execute("DROP TRIGGER full")
        assert room.act(0, "play", ply=0, turn="d3")["standing"]["ply"] == 1


def test_a_clock_waits_for_both_and_then_runs_out_for_all_to_see(server):
    room = Room(server, {**CHESS, "clock": "1"})
    assert room.act(0, "ready")["standing"] is None
    state = room.act(1, "ready")
    standing = room.look(seen=state["revision"])["standing"]
    assert (standing["result"], standing["termination"]) == ("0-1", "time forfeit")


def test_a_rematch_needs_both_and_swaps_the_seats(server):
    room = Room(server, CHESS)
    room.act(0, "rematch", 400)
    first = room.act(0, "resign")
    assert room.act(0, "resign")["standing"]["result"] == "0-1" and room.act(0, "rematch")["number"] == 0
    second = room.act(1, "rematch")
    assert (second["number"], second["seat"], second["standing"]["result"]) == (1, 0, None) and second[
        "id"
    ] != first["id"]
    room.act(1, "rematch")
    room.act(0, "resign", 409)
    assert room.act(1, "play", number=1, ply=0, turn="e3")["standing"]["seat"] == 1


def test_an_engine_takes_its_seat_and_declines_a_draw_when_level(server):
    room = Room(server, {**CHESS, "levels": [0, None]})
    assert room.keys[0] is None
    wait_until(lambda: room.look()["standing"]["ply"] == 1)
    assert (
        room.act(1, "offer_draw")["standing"] == room.look()["standing"]
        and room.look()["standing"]["offers"] == []
    )


@pytest.mark.parametrize(
    "request_",
    [
        "[",
        "[]",
        {},
        {**CHESS, "game": "chess"},
        {**CHESS, "levels": [None]},
        {**GYPE, "levels": [None] * 5},
        {**CHESS, "levels": [21, True]},
        {**CHESS, "variant": "none"},
        {**CHESS, "variant": 5},
        {**CHESS, "clock": "0"},
        {**CHESS, "clock": 5},
        {**CHESS, "clock": "99999"},
        {**GYPE, "rules": "x"},
    ],
    ids=str,
)
def test_a_bad_room_is_refused(server, request_):
    assert post(server, "/api/rooms", request_, 400)["error"]


def test_a_bad_visit_is_refused(server):
    room = Room(server, CHESS)
    post(server, "/api/room", {"key": room.keys[0][:-1]}, 404)
    post(server, "/api/room", {"key": "\ud800"}, 404)
    post(server, "/api/room", {"key": room.watch, "more": "x" * 20_000}, 413)
    for action, fields in [
        ("name", {"name": "x" * 41}),
        ("name", {"name": "a\nb"}),
        ("play", {"ply": "0", "turn": "e3"}),
        ("play", {"ply": 0}),
        ("burn", {}),
    ]:
        room.act(0, action, 400, **fields)


def test_too_many_watchers_keep_no_player_out(server):
    room = Room(server, CHESS)
    waiting = {"key": room.watch, "seen": room.look()["revision"]}
    watchers = [send(server, "/api/room", waiting) for _ in range(house.MOST_WATCHERS)]
    is_full = lambda: "error" in post(server, "/api/room", {"key": room.watch}, (200, 429))  # noqa: E731
    while not is_full():
        # The probe may have taken the place of one of them.
        watchers.append(send(server, "/api/room", waiting))
        time.sleep(0.05)
    assert room.look(room.keys[0])["seat"] == 0
    for each in watchers:
        each.close()
    wait_until(lambda: not is_full())


def test_slow_positions_hold_up_no_other_room(tmp_path, monkeypatch):
    slow_rooms, play = 50, house.Room.play
    entered, release = threading.Semaphore(0), threading.Event()

    def slowly(room, seat, ply, turn):
        if turn == "a3":
            entered.release()
            assert release.wait(PATIENCE)
        play(room, seat, ply, turn)

    async def first_turn(rooms, turn):
        key = (await rooms.create(CHESS))["seats"][0]
        state = await rooms.act(key, {"action": "play", "number": 0, "ply": 0, "turn": turn})
        return json.loads(state)["standing"]["ply"]

    async def scene():
        rooms = house.House(store.Store(tmp_path / "rooms.sqlite"))
        slow = [asyncio.create_task(first_turn(rooms, "a3")) for _ in range(slow_rooms)]
        for _ in slow:
            assert await asyncio.to_thread(entered.acquire, timeout=PATIENCE)
        assert await first_turn(rooms, "e3") == 1 and not any(each.done() for each in slow)
        release.set()
        assert await asyncio.gather(*slow) == [1] * slow_rooms
        await rooms.close()

    monkeypatch.setattr(house.Room, "play", slowly)
    asyncio.run(scene())


def test_a_stored_room_goes_on(tmp_path):
    file = shutil.copy(SAMPLES / "format-1.rooms.sqlite", tmp_path)
    with Server(0, "--rooms", file) as server:
        state = post(
            server,
            "/api/room",
            {"key": "kB_hIbIyMpeNkXzWMpLChgAc", "action": "play", "number": 0, "ply": 1, "turn": "e6"},
        )
    game = game_in(state)
    assert [node.san() for node in game.mainline()] == ["e3", "e6"] and game.headers["White"] == "Ann"


@pytest.mark.parametrize(
    ("change", "cause"),
    [("user_version = 2", "upgrade pyboard"), ("application_id = 5", "another program's")],
)
def test_another_file_is_left_alone(tmp_path, change, cause):
    file = shutil.copy(SAMPLES / "format-1.rooms.sqlite", tmp_path)
    with closing(sqlite3.connect(file)) as connection:
        connection.execute(f"PRAGMA {change}")
    assert cause in run("serve", "--port", 0, "--rooms", file, status=1).stderr


@unix_only
def test_only_its_owner_can_read_the_file(tmp_path):
    with Server(0, "--rooms", tmp_path / "new" / "rooms") as server:
        Room(server, GYPE)
        assert {each.stat().st_mode & 0o77 for each in (tmp_path / "new").iterdir()} == {0}


def test_the_names_for_other_machines():
    assert [names_for_others(host) for host in ("127.0.0.1", "localhost", "::1", "club.example")] == [
        [],
        [],
        [],
        ["club.example"],
    ]
    assert not any(name.startswith(("127.", "0.")) for name in names_for_others("0.0.0.0"))
