"""The core of a chat bot that referees games. Try it by typing lines such as `ann: !new gype bob`."""

import json
import sys
from pathlib import Path

import pyboard
from pyboard import chess5d, gype


class Bot:
    """One game for each channel. Every change is saved before it is answered, so a restart loses none."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._games: dict[int, tuple[list[str], pyboard.Referee]] = {}
        for file in folder.glob("*.json"):
            players, stored = json.loads(file.read_text())
            self._games[int(file.stem)] = players, pyboard.Referee.from_dict(stored)

    def hear(self, channel: int, user: str, message: str) -> str:
        try:
            self._obey(channel, user, *message.split(maxsplit=1))
        except pyboard.InputError as error:
            return f"{user}: {error}"
        players, referee = self._games[channel]
        # The file holds the key of the dice, so it is for the bot alone.
        (draft := self._folder / f"{channel}.new").write_text(json.dumps([players, referee.to_dict()]))
        draft.replace(draft.with_suffix(".json"))
        if (seat := referee.seat) is None:
            return f"{referee.result} by {referee.termination}\n{referee.game}"
        return f"{referee.game.end().san() or 'A new game'}. {players[seat]} is to move."

    def _obey(self, channel: int, user: str, command: str = "", rest: str = "") -> None:
        players, referee = self._games.get(channel, ([], None))
        if command == "!new" and rest and (referee is None or referee.result):
            players = [user, *rest.split()[1:]]
            board = gype.Board(len(players)) if rest.startswith("gype") else chess5d.Board("turn_zero")
            if len(names := board.to_dict()["seat_names"]) != len(set(players)):
                raise pyboard.InputError(f"this game needs {len(names)} different players")
            headers = dict(zip(names, players, strict=False))
            self._games[channel] = players, pyboard.Referee(board, clock="300t3", headers=headers)
        elif referee is None or user not in players:
            raise pyboard.InputError("you have no game here. Say !new 5d NAME or !new gype NAME...")
        elif command == "!play":
            referee.play(players.index(user), rest)
        elif command in ("!resign", "!draw"):
            (referee.resign if command == "!resign" else referee.offer_draw)(players.index(user))
        elif command != "!status":
            raise pyboard.InputError("say !play TURN, !resign, !draw or !status")


if __name__ == "__main__":
    bot = Bot(Path(sys.argv[1] if sys.argv[1:] else "."))
    for line in sys.stdin:
        print(bot.hear(1, *line.partition(":")[::2]))
