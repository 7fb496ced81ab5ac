// The status, the seats and the list of moves.
import { $, html } from "./dom.js";
import { PERSON } from "./session.js";

const PLAYERS = [[PERSON, "Person"], [0, "Engine: beginner"], [6, "Engine: casual"], [13, "Engine: club"], [17, "Engine: expert"], [20, "Engine: strongest"]];

export function fillPlayers(select, chosen) {
  select.replaceChildren(...PLAYERS.map(([value, name]) => new Option(name, value, false, value === chosen)));
  return select;
}

function statusText(session) {
  const { view, state, seat } = session;
  const { rule, winner } = view.outcome ?? {};
  if (rule === "checkmate") return `Checkmate. ${view.seat_names[winner]} wins.`;
  if (rule === "stalemate") return "Stalemate. The game is a draw.";
  if (session.isOver) return `${view.seat_names[winner]} wins.`;
  const name = view.seat_names[seat];
  if (state.arranging.length > 0) return `${name} orders the dice before play.`;
  const thinking = session.playerOf(seat) !== PERSON && session.atEnd;
  const doubt = rule === "unknown" ? " The engine could not tell in time whether a legal turn exists." : "";
  return `${name} ${thinking ? "is thinking…" : "to move."}${view.check ? " Check!" : ""}${doubt}`;
}

function seatRow(session, board, name, seat) {
  const select = fillPlayers(html("select", { id: `player-${seat}` }), session.playerOf(seat));
  select.onchange = () => session.change(() => ({
    players: session.view.seat_names.map((_, each) => (each === seat ? Number(select.value) : session.playerOf(each))),
  }));
  const person = session.state.headers[name];
  const text = person && person !== "?" ? `${name}: ${person}` : name;
  return html("label", { class: seat === session.seat ? "to-move" : "" }, board.seatIcon(seat), html("span", {}, text), select);
}

export function showPanel(session, board) {
  const { view, state, turns } = session;
  const focused = document.activeElement.id;
  $("status").textContent = statusText(session);
  $("status").className = session.isOver ? "over" : "";
  $("seats").replaceChildren(...view.seat_names.map((name, seat) => seatRow(session, board, name, seat)));

  let round = 0;
  $("moves").replaceChildren(...turns.map(({ seat, text, end }, index) => {
    const opensRound = seat === 0 || index === 0;
    const attributes = { id: `turn-${index}`, "aria-current": end === session.turnStart, onclick: () => session.change(() => ({ cursor: end })) };
    return html("li", { class: opensRound ? "round" : "" }, opensRound ? `${++round}. ` : "", html("button", attributes, text));
  }));
  const current = turns.findIndex(({ end }) => end === session.turnStart);
  $("moves").scrollTop = ($(`turn-${current}`)?.offsetTop ?? 0) - $("moves").clientHeight / 2;
  $("comment").textContent = state.comments[current] ?? "";
  $("hint").disabled = !session.awaitsPerson || state.arranging.length > 0;
  for (const id of ["take-back", "first", "back"]) $(id).disabled = state.cursor === 0;
  for (const id of ["forward", "last"]) $(id).disabled = session.atEnd;
  $(focused)?.focus({ preventScroll: true });
}

export function showAnalysis(session, report) {
  const { seat_names: names, seat } = session.view;
  $("analysis").hidden = !report;
  if (!report) return;
  $("score").value = 1 / (1 + Math.exp(-(report.lines[0]?.score ?? 0) / 450));
  $("score-note").textContent = report.lines.length > 0 ? `For ${names[names.length === 2 ? 0 : seat]}, at depth ${report.depth}` : "This turn cannot be finished: undo a move.";
  $("lines").replaceChildren(...report.lines.map((line) => html("li", { title: line.text }, html("b", {}, line.label), ` ${line.text}`)));
}
