"""`pyboard analyse` on one position: its best lines, or its mates."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

from pyboard import _core, _names
from pyboard._files import write_whole

_MOST_PRINTED_DUALS = 20
# That of a search with no limit.
_USUAL_SECONDS = 1


class Analysis(NamedTuple):
    fields: dict[str, Any]  # of --json
    remarks: list[str]

    def text(self) -> str:
        if not self.fields["lines"] and self.fields["status"] not in ("none", "check"):
            return f"The game is over: {self.fields['status']}.\n"
        effort = "depth {depth}, {nodes:,} nodes, {seconds:.2f} s".format(**self.fields)
        whose = "opponent's" if self.fields.get("threat") else "mover's"
        return "\n".join(
            [*map(_line_text, self.fields["lines"]), *self.remarks, f"{effort}; scores are the {whose}\n"]
        )


def _line_text(line: dict[str, Any]) -> str:
    chances = "".join(f"{seat} {chance:<6.1%} " for seat, chance in (line["chances"] or {}).items())
    return f"{_core.score_text(line['score'], line['mate'] or 0):>8}  {chances}{' / '.join(line['san'])}"


def _dual_text(dual: dict[str, Any]) -> str:
    more = f", and {dual['count'] - len(dual['san'])} more" if dual["count"] > len(dual["san"]) else ""
    line, turns = " / ".join(dual["after_san"]), ", ".join(dual["san"])
    return f"Dual after {line}: mate in {dual['mate']} by {turns}{more}."


def _add_duals(analysis: Analysis, game: _core.Game, limits: dict[str, Any], engine: _core.Engine) -> None:
    keys = [line["pv"][0] for line in analysis.fields["lines"]]
    usual = {"movetime": _USUAL_SECONDS} if limits["movetime"] is None and limits["nodes"] is None else {}
    found = _core.find_duals(game, keys, limits["mate"], limits | usual, engine)
    duals = found["duals"]
    analysis.fields.update(duals=duals, duals_complete=found["complete"])
    analysis.remarks.extend(map(_dual_text, duals[:_MOST_PRINTED_DUALS]))
    if len(duals) > _MOST_PRINTED_DUALS:
        analysis.remarks.append(f"--json lists {len(duals) - _MOST_PRINTED_DUALS} more duals.")
    if not found["complete"]:
        analysis.remarks.append("Not every defence was looked at for duals.")
    elif not duals and limits["mate"] > 1:
        analysis.remarks.append("There is no dual.")


def _add_proof(analysis: Analysis, game: _core.Game, found: _core.Report, file: Path) -> None:
    if steps := found["proof"]:
        write_whole(file, _core.proof_record(game, steps).pgn(False))
    analysis.fields["proof"] = "written" if steps else "too large" if found["verdict"] == "proved" else None
    if analysis.fields["proof"]:
        analysis.remarks.append(f"The proof is in {file}." if steps else "The proof is too large to write.")


def analysis_of(
    game: _core.Game, engine: _core.Engine, limits: dict[str, Any], is_threat: bool, proof: Path | None
) -> Analysis:
    if is_threat:
        game = game.after_pass()
    found = engine.search(game, limits | {"proof": proof is not None})
    lines = [
        {**line, "wdl": line["wdl"] and list(line["wdl"].values()), "san": _core.spell_line(game, line["pv"])}
        for line in found["lines"]
    ]
    effort = {"depth": found["depth"], "nodes": found["nodes"], "seconds": found["seconds"]}
    analysis = Analysis({"status": game.verdict()[0], **effort, "lines": lines}, [])
    if is_threat:
        analysis.fields["threat"] = True
        analysis.remarks.append(
            f"That is what {game.seat_names()[game.seat_to_move()]} would play after a pass."
        )
    if not limits["mate"]:
        return analysis
    analysis.fields.update(verdict=found["verdict"], complete=found["complete"], shortest=found["shortest"])
    analysis.remarks.append(_names.mate_verdict(found, limits["mate"]).capitalize() + ".")
    if limits["all"] and found["verdict"] == "proved":
        _add_duals(analysis, game, limits, engine)
        analysis.remarks.append(
            "No other first turn mates." if found["complete"] else "Other first turns may mate too."
        )
    if proof:
        _add_proof(analysis, game, found, proof)
    return analysis
