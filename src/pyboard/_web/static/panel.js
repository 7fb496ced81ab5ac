// The status and the seats.
import { showEndings } from "./clocks.js";
import { $, html } from "./dom.js";
import { hasInvitations } from "./invitations.js";
import { PERSON } from "./library.js";

const PLAYERS = [[PERSON, "Person"], [0, "Engine: beginner"], [6, "Engine: casual"], [13, "Engine: club"], [17, "Engine: expert"], [20, "Engine: strongest"]];

export function fillPlayers(select, chosen) {
  select.replaceChildren(...PLAYERS.map(([value, name]) => new Option(name, value, false, value === chosen)));
  return select;
}

function statusText(session) {
  const { view, seat, room } = session;
  const { rule, winner } = view.outcome ?? {};
  if (rule === "checkmate") return `Checkmate. ${view.seat_names[winner]} wins.`;
  if (rule === "stalemate") return "Stalemate. The game is a draw.";
  if (session.isOver) return `${view.seat_names[winner]} wins.`;
  const { ending } = session.node;
  if (ending && session.pending.length === 0) return `The game ended here: ${Object.values(ending).join(", ")}.`;
  const name = view.seat_names[seat];
  if (session.isArranging) return `${name} orders the dice before play.`;
  if (session.isInRoom && !room.standing) return `Waiting for ${view.seat_names.filter((_, each) => !room.seats[each].ready).join(", ")}.`;
  const doing = session.awaitsEngine ? "is thinking…" : session.isInRoom && session.awaitsPerson ? "to move: that is you." : "to move.";
  const doubt = rule === "unknown" ? " The engine could not tell in time whether a legal turn exists." : "";
  return `${name} ${doing}${view.check ? " Check!" : ""}${doubt}`;
}

function seatRow(session, board, seat) {
  const select = fillPlayers(html("select", { id: `player-${seat}`, class: "not-in-room" }));
  select.onchange = () => {
    const player = Number(select.value);
    const playersOf = (game) => ({ players: session.view.seat_names.map((_, each) => (each === seat ? player : (game.players[each] ?? PERSON))) });
    session.act(() => session.configure(playersOf, session.isLive || seat === session.seat));
  };
  return html("label", {}, board.seatIcon(seat), html("span"), select);
}

// The rows stay from turn to turn, since a list that is replaced would close.
function showSeats(session, board) {
  const { view, room, game } = session;
  const seating = `${game.record.game} ${view.seat_names}`;
  if ($("seats").dataset.seating !== seating) $("seats").replaceChildren(...view.seat_names.map((_, seat) => seatRow(session, board, seat)));
  $("seats").dataset.seating = seating;
  view.seat_names.forEach((name, seat) => {
    const row = $("seats").children[seat];
    const [, span, select] = row.children;
    const guest = session.isInRoom && room.seats[seat];
    const person = guest ? guest.name || PLAYERS.find(([level]) => level === guest.level)?.[1] : game.record.headers[name];
    row.className = seat === session.seat ? "to-move" : "";
    span.textContent = span.title = `${name}${person && person !== "?" ? `: ${person}` : ""}${guest && seat === room.seat ? " (you)" : ""}`;
    if (select.dataset.player !== `${game.id} ${session.playerOf(seat)}`) select.value = session.playerOf(seat);
    select.dataset.player = `${game.id} ${session.playerOf(seat)}`;
  });
}

export function showPanel(session, board) {
  const { view, room } = session;
  document.body.classList.toggle("in-room", session.isInRoom);
  $("status").textContent = $("status").title = statusText(session);
  $("status").className = session.isOver || session.node.ending ? "over" : "";
  showSeats(session, board);
  showEndings(session);
  $("rules").replaceChildren(...(view.rule_texts ?? []).map((text) => html("li", {}, text)));
  const isPaused = !session.isOver && !session.isLive && !session.isInRoom && !session.node.ending;
  $("play-on").hidden = !isPaused || (session.playerOf(session.seat) === PERSON && !session.game.clock);
  $("invite").hidden = !room || !hasInvitations(room.key);
  $("name-row").hidden = !session.isInRoom || room.seat === null;
  if (!$("name-row").hidden && document.activeElement !== $("name")) $("name").value = room.seats[room.seat].name;
}
