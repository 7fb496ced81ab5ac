// The status and the seats.
import { $, html } from "./dom.js";
import { PERSON } from "./library.js";

const PLAYERS = [[PERSON, "Person"], [0, "Engine: beginner"], [6, "Engine: casual"], [13, "Engine: club"], [17, "Engine: expert"], [20, "Engine: strongest"]];

export function fillPlayers(select, chosen) {
  select.replaceChildren(...PLAYERS.map(([value, name]) => new Option(name, value, false, value === chosen)));
  return select;
}

function statusText(session) {
  const { view, seat } = session;
  const { rule, winner } = view.outcome ?? {};
  if (rule === "checkmate") return `Checkmate. ${view.seat_names[winner]} wins.`;
  if (rule === "stalemate") return "Stalemate. The game is a draw.";
  if (session.isOver) return `${view.seat_names[winner]} wins.`;
  const { ending } = session.node;
  if (ending && session.pending.length === 0) return `The game ended here: ${Object.values(ending).join(", ")}.`;
  const name = view.seat_names[seat];
  if (session.isArranging) return `${name} orders the dice before play.`;
  const thinking = session.awaitsEngine;
  const doubt = rule === "unknown" ? " The engine could not tell in time whether a legal turn exists." : "";
  return `${name} ${thinking ? "is thinking…" : "to move."}${view.check ? " Check!" : ""}${doubt}`;
}

function seatRow(session, board, name, seat) {
  const select = fillPlayers(html("select", { id: `player-${seat}` }), session.playerOf(seat));
  select.onchange = () => session.act(() => session.configure({
    players: session.view.seat_names.map((_, each) => (each === seat ? Number(select.value) : session.playerOf(each))),
  }, session.isLive || seat === session.seat));
  const person = session.game.record.headers[name];
  const text = person && person !== "?" ? `${name}: ${person}` : name;
  return html("label", { class: seat === session.seat ? "to-move" : "" }, board.seatIcon(seat), html("span", { title: text }, text), select);
}

export function showPanel(session, board) {
  const { view } = session;
  const focused = document.activeElement.id;
  $("status").textContent = $("status").title = statusText(session);
  $("status").className = session.isOver ? "over" : "";
  $("seats").replaceChildren(...view.seat_names.map((name, seat) => seatRow(session, board, name, seat)));
  $("rules").replaceChildren(...(view.rule_texts ?? []).map((text) => html("li", {}, text)));
  $("play-on").hidden = session.isOver || session.isLive || session.playerOf(session.seat) === PERSON;
  $(focused)?.focus({ preventScroll: true });
}
