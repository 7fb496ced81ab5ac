"""Whether an engine has taken an option. A match in which it has not would measure something else."""

from __future__ import annotations

import re

from pyboard._errors import InputError, quoted

_DECLARATION = re.compile(r"option name (.+?) type (\w+)(.*)")
_COMPLAINT = re.compile(
    r"\b(error|no such|unknown|invalid|illegal|unrecogni[sz]ed|unsupported|cannot|failed)\b", re.IGNORECASE
)


def _key(name: str) -> str:
    return name.replace(" ", "").lower()


def _allows(kind: str, details: str, value: str) -> bool:
    if kind == "spin" and (bounds := re.search(r" min (-?\d{1,30}) max (-?\d{1,30})", details)):
        return bool(re.fullmatch(r"[-+]?[0-9]{1,30}", value)) and int(bounds[1]) <= int(value) <= int(
            bounds[2]
        )
    choices = {"check": ["true", "false"], "combo": details.lower().split(" var ")[1:]}.get(kind)
    return not choices or value.lower() in choices


def listed_name(engine: str, greeting: list[list[str]], protocol: str, name: str, value: str) -> str:
    """As the engine spells it. A 5DUCI engine need not list its options."""
    declared = {
        _key(found[1]): found for words in greeting if (found := _DECLARATION.fullmatch(" ".join(words)))
    }
    if not declared and protocol == "5duci":
        return name
    if not (found := declared.get(_key(name))):
        others = ", ".join(each[1] for each in declared.values()) or "none"
        raise InputError(f"the engine {quoted(engine)} lists no option {quoted(name)}. It has {others}")
    # Many engines ignore a bad value in silence. Ours says so, and takes more than it can declare.
    if ["id", "author", "the", "pyboard", "developers"] not in greeting and not _allows(
        found[2], found[3], value
    ):
        raise InputError(f"the engine {quoted(engine)} does not take {quoted(value)} for its {found[0]}")
    return found[1]


def refuse_if_rejected(engine: str, replies: list[list[str]], name: str, value: str) -> None:
    for reply in map(" ".join, replies):
        if _COMPLAINT.search(reply.replace(value, "") if len(value) > 3 else reply):
            cause = reply.removeprefix("info string ").removeprefix("error: ")[:300]
            raise InputError(
                f"the engine {quoted(engine)} rejects the option {quoted(f'{name}={value}')}: {cause}"
            )
