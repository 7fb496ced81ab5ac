"""Between a record's headers and its start: which game it is, and from what position."""

from __future__ import annotations

import re
from itertools import pairwise

from pyboard import _core, _names
from pyboard._errors import InputError, quoted
from pyboard._records.tokens import GameText
from pyboard._records.tree import Game, Headers

GYPE_FORMAT_HEADER = "GypeFormat"
GYPE_FORMAT = "1"

_GAME_NAMES = {
    "gype": "gype",
    "tablegype": "gype",
    "chess": "chess",
    "chess5d": "chess5d",
    "5dchess": "chess5d",
}
_5D_HEADERS = ("Size", "Timeline", "Promotions", "InitialMultiverses")
# The headers that give each part of a start, by the part's name in an error's origin.
_HEADERS_OF_PART = {
    "variant": ("board", "variant"),
    "board_header": ("board",),
    "variant_header": ("variant",),
    "size": ("size",),
    "parity": ("timeline",),
    "promotions": ("promotions",),
    "initial_timelines": ("initialmultiverses",),
    "format": (GYPE_FORMAT_HEADER.lower(),),
    "": ("position", "fen"),
}
_ORTHODOX_VARIANTS = ("", "standard", "chess", "normal", "fromposition")


def _folded(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _looks_5d(text: GameText, headers: Headers) -> bool:
    # In orthodox PGN, Board is the number of a table in a team match.
    if (
        text.blocks
        or re.search("[A-Za-z]", headers.get("Board", ""))
        or _folded(headers.get("Mode", "")) == "5d"
    ):
        return True
    return any(key in headers for key in _5D_HEADERS) or any(
        (kind == "mark" and not set(word).isdisjoint("/wbWB"))
        or (kind == "word" and not set(word).isdisjoint("(>"))
        for kind, word, _ in text.tokens
    )


def guess_game(text: GameText, headers: Headers) -> str:
    if named := _GAME_NAMES.get(_folded(headers.get("Game", ""))):
        return named
    if _looks_5d(text, headers):
        return "chess5d"
    plain = [token for token in text.tokens if token[0] in ("word", "mark")]
    shares_number = any(
        first[0] == "word" and (second[0] == "word" or ".." in second[1]) for first, second in pairwise(plain)
    )
    return "chess" if shares_number or "FEN" in headers else "chess5d"


def _variant(headers: Headers) -> str:
    names = [headers[key].strip() for key in ("Board", "Variant") if headers.get(key, "").strip()]
    return names[0] if names else ""


def _name_in(headers: Headers, key: str) -> str:
    try:
        return _core.variant_name(headers[key].strip())
    except InputError as error:
        raise error._within(f"{key}_header") from None


def _open_5d(headers: Headers, blocks: str, turn_zero_pass: bool) -> _core.Chess5d:
    board, variant = headers.get("Board", "").strip(), headers.get("Variant", "").strip()
    if board and variant and not blocks and _name_in(headers, "board") != _name_in(headers, "variant"):
        raise InputError(
            f"the Board header says {quoted(board)}, but the Variant header says {quoted(variant)}"
        )._within("variant")
    size, parity, promotions, initial = (
        " ".join(headers.get(key, "").replace("×", "x").split()) for key in _5D_HEADERS
    )
    return _core.open_chess5d(board or variant, blocks, size, parity, initial, promotions, turn_zero_pass)


def open_start(kind: str, headers: Headers, blocks: str, turn_zero_pass: bool = False) -> _core.Game:
    if kind == "chess5d":
        return _open_5d(headers, blocks, turn_zero_pass)
    if blocks:
        raise InputError(f"5DFEN blocks do not belong in a record of {kind}")._within("blocks")
    if kind == "gype" and (version := headers.pop(GYPE_FORMAT_HEADER, GYPE_FORMAT)) != GYPE_FORMAT:
        raise InputError(
            f"the {GYPE_FORMAT_HEADER} {quoted(version)} is unknown to this version: upgrade pyboard"
        )._within("format")
    if kind == "chess" and _folded(headers.get("Variant", "")) not in _ORTHODOX_VARIANTS:
        raise InputError(f"the variant {quoted(headers['Variant'])} is not orthodox chess")._within(
            "variant_header"
        )
    fen = " ".join(headers.get("Position" if kind == "gype" else "FEN", "").split())
    game = _core.open_game(kind, f"fen {fen}" if fen else "startpos")
    if game.mid_turn() or game.history():
        raise InputError(f"the position {quoted(fen)} is not the start of a turn")
    return game


def place_of_fault(text: GameText, error: InputError) -> int:
    """Where the header or the block stands that `open_start` has refused."""
    part, index = error._origin
    keys = _HEADERS_OF_PART.get(part, ())
    places = [at for key, value, at in text.headers if key.lower() in keys and value.strip()]
    if places:
        return places[0]
    return text.blocks[min(index, len(text.blocks) - 1)][2] if text.blocks else text.start


def _describes(headers: Headers, blocks: str, start: _core.Game) -> bool:
    try:
        return open_start(start.name(), Headers(headers), blocks).start() == start.start()
    except InputError:
        return False


def _headers_5d(headers: Headers, start: _core.Chess5d, full: bool) -> list[str]:
    fen = start.file_fen()
    if start.promotions() != "".join(re.findall("[A-Z]", headers.get("Promotions", "Q").upper())):
        headers["Promotions"] = ",".join(start.promotions())
    if not _variant(headers):
        names = [name for name, _, blocks, _ in _core.variants() if blocks.replace("][", "] [") == fen]
        headers["Board"] = names[0] if names else "custom"
    # Other programs know few variants by name.
    if _describes(headers, "", start) and (not full or _variant(headers) == "Standard"):
        return []
    if not _describes(headers, fen, start):
        for key in ("Size", "Timeline", "InitialMultiverses"):
            headers.pop(key, None)
    if start.size() != (8, 8):
        headers.setdefault("Size", "{}x{}".format(*start.size()))
    if start.is_even():
        headers.setdefault("Timeline", "even")
    return fen.split()


def spelled_start(game: Game, full: bool) -> tuple[Headers, list[str]]:
    """The game's headers and 5DFEN blocks, with whatever else a reader needs to find its start."""
    headers, start = Headers(game.headers), game._start
    if isinstance(start, _core.Chess5d):
        return headers, _headers_5d(headers, start, full)
    if isinstance(start, _core.Gype):
        headers = Headers({"Game": "Gype", GYPE_FORMAT_HEADER: GYPE_FORMAT, **headers})
        headers.update({"Game": "Gype", "Position": start.fen()})
        for name in _names.seat_names(start):
            headers.setdefault(name, "?")
    elif not _describes(headers, "", start):
        headers.update(SetUp="1", FEN=start.fen())
    elif "FEN" not in headers and len(list(game.mainline())) < 2:
        # Too short for the moves to show which game it is.
        headers["Game"] = "Chess"
    return headers, []
