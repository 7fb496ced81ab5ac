"""The engine's state, and what each command does to it. Commands come one at a time."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

from pyboard import _core, _names
from pyboard._errors import Error, InputError, LimitError, StoppedError, quoted
from pyboard._networks import open_network
from pyboard._protocol.chooser import Chooser
from pyboard._protocol.dialects import DIALECTS
from pyboard._protocol.go import Go
from pyboard._protocol.options import OPTIONS, TUNABLES, chosen_book, parse_setoption
from pyboard._seeds import fresh_seed

_MOST_DIVIDED = 1000
_QUERIES = ("status", "fen", "moves", "p1turn", "gameover", "result", "softmate", "view")


def _engine_options(values: dict[str, str]) -> tuple[int, int]:
    return int(values["Threads"]), int(values["Hash"])


class Command:
    def __init__(self, words: list[str]) -> None:
        self.name, *self.arguments = words
        self.control = _core.Control()
        self.is_search = self.name == "go" and not {"perft", "setup"} & set(words)
        self.is_infinite = self.is_search and "infinite" in words
        self.is_pondering = self.is_search and "ponder" in words
        self.stopped = False
        # An infinite or pondering search keeps its answer until this is set.
        self.may_answer = threading.Event()
        self.control.set_pondering(self.is_pondering)
        if not (self.is_infinite or self.is_pondering):
            self.may_answer.set()

    def stop(self) -> None:
        self.stopped = True
        self.control.stop()
        self.may_answer.set()

    def ponderhit(self) -> None:
        self.control.set_pondering(False)
        if not self.is_infinite:
            self.may_answer.set()


class Session:
    def __init__(self, say: Callable[[str], None], chooser: Chooser | None = None) -> None:
        self._chooser = chooser
        self.dialect = DIALECTS["5duci"]
        self._say = say
        self._values = {option.name: option.default for option in OPTIONS}
        self._engine = _core.Engine(*_engine_options(self._values))
        self._network: _core.Network | None = None
        self._book: _core.Book | None = None
        self._book_seed = fresh_seed()
        self._position: _core.Game | None = None
        self._position_error: Error | None = None
        self._handlers: dict[str, Callable[[Command], None]] = {
            **dict.fromkeys(DIALECTS, self._handshake),
            **dict.fromkeys((f"{name}newgame" for name in DIALECTS), self._new_game),
            "isready": lambda _: say("readyok"),
            "setoption": self._set_option,
            "position": self._set_position,
            "go": self._go,
            "query": self._query,
            "d": lambda _: say(self._game.diagram()),
        }

    def knows(self, name: str) -> bool:
        return name in self._handlers

    def run(self, command: Command) -> None:
        try:
            self._handlers[command.name](command)
        except MemoryError:
            self.report(Error("out of memory"))
        except Error as error:
            self.report(error)
        else:
            return
        if command.is_search:
            self._say(self.dialect.no_move)

    def report(self, error: Error) -> None:
        self._say("info string error: " + " ".join(str(error).split()))

    def refuse_line(self, name: str) -> None:
        error = LimitError(f"the line that starts with {quoted(name)} is past the limit of 16 MiB")
        if name == "position":
            self._position_error = error
        self.report(error)
        if name == "go":
            self._say(self.dialect.no_move)

    @property
    def _is_ugi(self) -> bool:
        return self.dialect.handshake == "ugi"

    @property
    def _game(self) -> _core.Game:
        return self._position or self._open(["startpos"])

    def _open(self, words: list[str]) -> _core.Game:
        name = self._values["Game"] if self._is_ugi else self.dialect.game
        seed = _names.as_seed(int(self._values["DiceSeed"]))
        split = words.index("moves") if "moves" in words else len(words)
        start = words[:split]
        if name == "gype" and start == ["startpos"]:
            start = [_names.gype_start(int(self._values["Seats"]), self._values["Rules"], seed).start()]
        moves = self.dialect.core_moves(name, words[split + 1 :])
        return _core.open_game(name, " ".join([*start, "moves", *moves] if moves else start), seed)

    def _handshake(self, command: Command) -> None:
        self.dialect = DIALECTS[command.name]
        self._position = self._position_error = None
        if self.dialect.lists_options:
            name = self._chooser.name if self._chooser else f"pyboard {_core.version} {_core.build_id}"
            self._say(f"id name {name}\nid author the pyboard developers")
            self._say(
                "\n".join(option.declaration() for option in OPTIONS if self._is_ugi or not option.ugi_only)
            )
        self._say(f"{command.name}ok")

    def _new_game(self, command: Command) -> None:
        self._engine.clear()
        self._book_seed = fresh_seed()
        if self._position_error is None:
            self._position = None

    def _set_option(self, command: Command) -> None:
        name, value = parse_setoption(command.arguments)
        self._engine.configure(*_engine_options(self._values | {name: value}))
        if name == "EvalFile":
            self._network = open_network(value or None)
            self._engine.use(self._network)
        if name in ("OwnBook", "BookFile"):
            self._book = chosen_book(self._values | {name: value})
        if name in TUNABLES:
            TUNABLES[name].set(int(value))
        if name == "Game" and self._is_ugi and value != self._values[name]:
            self._position = None
        self._values[name] = value

    def _set_position(self, command: Command) -> None:
        try:
            self._position, self._position_error = self._open(command.arguments), None
        except Error as error:
            self._position_error = error
            raise

    def _go(self, command: Command) -> None:
        go = Go(command.arguments)
        if go.remarks and not command.is_search:
            raise InputError(go.remarks[0])
        for remark in go.remarks:
            self._say(f"info string {remark}")
        if "perft" in go.numbers:
            self._perft(go, command.control)
        elif self._position_error is not None:
            self.report(self._position_error)
            self._say(self.dialect.no_move)
        elif "setup" not in go.flags:
            self._say(self._choose(self._chooser, command) if self._chooser else self._search(go, command))
        elif isinstance(game := self._game, _core.Gype):
            self._say(f"bestsetup {game.best_order(game.seat_to_move(), self._network)}")
        else:
            raise InputError("'go setup' orders dice, which only Gype has")

    def _perft(self, go: Go, control: _core.Control) -> None:
        threads, megabytes = int(self._values["Threads"]), int(self._values["PerftHash"])
        leaves, by_turn = self._game.perft(
            go.numbers["perft"], threads, megabytes, "rolls" in go.flags, _MOST_DIVIDED, control
        )
        rows = "".join(f"{self.dialect.turn_token(turn) or 'submit'}: {count}\n" for turn, count in by_turn)
        self._say(f"{rows}Nodes searched: {leaves}")

    def _legal_among(self, turns: list[str]) -> list[str]:
        legal = []
        for turn in turns:
            try:
                self._game.clone().push_turn(turn)
                if turn == _names.NULL_MOVE:
                    raise InputError(f"{quoted(turn)} is no move")
                legal.append(turn)
            except InputError as error:
                self._say(f"info string left out of searchmoves: {' '.join(str(error).split())}")
        return legal

    def _choose(self, chooser: Chooser, command: Command) -> str:
        turn = chooser.turn_in(self._game)
        command.may_answer.wait()
        return self.dialect.no_move if turn is None else f"bestmove {self.dialect.turn_token(turn)}".rstrip()

    def _from_book(self, game: _core.Game, limits: dict[str, Any], command: Command) -> _core.Report | None:
        if self._book is None or command.is_infinite or command.is_pondering:
            return None
        report = self._book.answer(game, limits | {"seed": limits["seed"] or self._book_seed})
        if report:
            self._say("info string from the book")
        return report

    def _search(self, go: Go, command: Command) -> str:
        """Returns the answer."""
        game = self._game
        if not command.is_pondering:
            command.control.start_clock()
        limits = go.limits(game, self._values, self._legal_among(self.dialect.root_turns(go.searchmoves)))
        if not _core.is_timed(limits):
            # Without a clock, a search must not depend on those before it.
            self._engine.clear_all_but_mate()
        try:
            report = self._from_book(game, limits, command) or self._engine.search(
                game, limits, command.control, self._inform
            )
        except StoppedError:
            return f"info string stopped before a legal turn was known\n{self.dialect.no_move}"
        command.may_answer.wait()
        if "mate" in go.numbers:
            self._say(f"info string {_names.mate_verdict(report, go.numbers['mate'])}")
        self._inform(report)
        if not report["lines"]:
            return self.dialect.no_move
        turns = [self.dialect.turn_token(turn) for turn in report["lines"][0]["pv"]]
        ponders = self.dialect.follows_uci and self._values["Ponder"] == "true" and len(turns) > 1
        return f"bestmove {turns[0]} ponder {turns[1]}" if ponders else f"bestmove {turns[0]}".rstrip()

    def _inform(self, report: _core.Report) -> None:
        nodes, seconds = report["nodes"], report["seconds"]
        effort = f"nodes {nodes} nps {int(nodes / max(seconds, 1e-6))} time {int(seconds * 1000)}"
        rows = []
        for rank, line in enumerate(report["lines"], 1):
            multipv = f" multipv {rank}" if int(self._values["MultiPV"]) > 1 else ""
            score = f"mate {line['mate']}" if line["mate"] else f"cp {line['score']}"
            for word, shares in (("wdl", line["wdl"]), ("chances", line["chances"])):
                if shares and self._values["UCI_ShowWDL"] == "true":
                    score += f" {word} {' '.join(str(round(1000 * share)) for share in shares.values())}"
            turns = self.dialect.line_text(line["pv"])
            rows.append(f"info depth {report['depth']}{multipv} score {score} {effort} pv {turns}")
        self._say("\n".join(rows) or f"info depth 0 {self._final_score()} {effort}")

    def _final_score(self) -> str:
        """A client expects a score from every search, also where no turn is left to play."""
        game = self._game
        is_lost = game.is_check() if isinstance(game, _core.Chess5d) else game.verdict()[1] >= 0
        return "score mate 0" if is_lost else "score cp 0"

    def _query(self, command: Command) -> None:
        if len(command.arguments) != 1 or command.arguments[0] not in _QUERIES:
            raise InputError(
                f"{quoted(' '.join(command.arguments))} is not a query: ask {', '.join(_QUERIES)}"
            )
        try:
            answer = self._answer(command)
        except StoppedError:
            answer = "unknown"
        self._say(f"response {str(answer).lower() if isinstance(answer, bool) else answer}".rstrip())

    def _answer(self, command: Command) -> str | bool:
        game, control = self._game, command.control
        match command.arguments[0]:
            case "status":
                return game.verdict(control)[0]
            case "view":
                return _core.view(game)
            case "fen":
                return game.fen()
            case "moves":
                return self._moves(game, command)
            case "p1turn":
                return game.seat_to_move() == 0
            case "softmate":
                return isinstance(game, _core.Chess5d) and game.is_softmate(control)
            case "gameover":
                return self._result(game, control) != "none"
        return self._result(game, control)

    def _result(self, game: _core.Game, control: _core.Control) -> str:
        _, winner, rule = game.verdict(control)
        if winner >= 0:
            return f"p{winner + 1}win"
        return "draw" if rule or 0 < int(self._values["MaxTurns"]) <= game.turns_played() else "none"

    def _moves(self, game: _core.Game, command: Command) -> str:
        if isinstance(game, _core.Chess5d) and not self._is_ugi:
            return " ".join(map(_core.move_text, game.moves()))
        stream = game.turns()
        chunks: list[str] = []
        length = 0
        while turns := stream.take(1024, command.control):
            chunks.append(self.dialect.line_text(turns))
            length += len(chunks[-1]) + 1
            if command.stopped and len(turns) == 1024:
                raise StoppedError
            if length > _names.MAX_TEXT:
                raise LimitError("the list of moves is past the limit of 16 MiB for one line")
        return " ".join(chunks)
