"""How 5DUCI, UGI and UCI differ."""

from __future__ import annotations


class Dialect:
    handshake = ""
    game = ""
    no_move = "bestmove 0000"
    lists_options = True
    # 5DUCI answers `isready` only after a search, and knows no `ponder MOVE`.
    follows_uci = True
    farewell: str | None = None

    def turn_token(self, turn: str) -> str:
        return ",".join(turn.split()) or "submit"

    def line_text(self, turns: list[str]) -> str:
        return " ".join(map(self.turn_token, turns))

    def core_moves(self, game: str, words: list[str]) -> list[str]:
        """The words after `moves`, as the core takes them."""
        if game != "chess5d" or "submit" in words:
            return words
        return [move for turn in words for move in (*turn.split(","), "submit")]

    def root_turns(self, words: list[str]) -> list[str]:
        """The words after `searchmoves`, as turns."""
        return words


class Uci(Dialect):
    handshake = "uci"
    game = "chess"


class Ugi(Dialect):
    handshake = "ugi"
    game = "gype"


class FiveDuci(Dialect):
    handshake = "5duci"
    game = "chess5d"
    no_move = "nobestmove"
    lists_options = False
    follows_uci = False
    farewell = "bye"

    def turn_token(self, turn: str) -> str:
        return turn

    def line_text(self, turns: list[str]) -> str:
        return " ".join(f"{turn} submit".lstrip() for turn in turns)

    def core_moves(self, game: str, words: list[str]) -> list[str]:
        return words

    def root_turns(self, words: list[str]) -> list[str]:
        if "submit" in words:
            return [turn for turn in " ".join(words).split("submit") if turn.strip()]
        # No two moves of one turn start on the same board, so words that do are separate turns.
        boards = {word.partition(")")[0] for word in words}
        return [" ".join(words)] if len(boards) == len(words) > 1 else words


DIALECTS = {dialect.handshake: dialect for dialect in (FiveDuci(), Ugi(), Uci())}
