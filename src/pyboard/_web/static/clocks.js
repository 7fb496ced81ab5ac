// @ts-check
// The clocks, and the buttons that end a game. They serve a room and a game on one screen alike.
import { control, dialog, part } from "./elements.js";

/**
 * @typedef {object} Standing As the core's referee gives it.
 * @property {string | null} result
 * @property {string | null} termination
 * @property {number} ply
 * @property {number | null} seat
 * @property {(number | null)[]} clocks
 * @property {number} delay
 * @property {number[]} offers
 * @property {number[]} left
 */

/** @typedef {import("./study.js").Study} Study */

const LOW_SECONDS = 10;

/** @type {(standing: Standing, seat: number, age: number) => number | null} The seconds on a clock, `age` seconds later. */
export function clockOf({ clocks, seat: mover, delay }, seat, age) {
  const seconds = clocks[seat];
  return seconds === null || seat !== mover ? seconds : Math.max(0, seconds - Math.max(0, age - delay));
}

/** @param {number} seconds */
function clockText(seconds) {
  if (seconds < LOW_SECONDS) return `0:0${(Math.floor(10 * seconds) / 10).toFixed(1)}`;
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return `${hours ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes}:${String(rest).padStart(2, "0")}`;
}

/** @param {Study} study */
function tick({ referee: { standing, age }, view }) {
  part("clocks").hidden = !standing?.clocks.some((each) => each !== null);
  if (!standing || part("clocks").hidden) return;
  [...part("clocks").children].forEach((face, seat) => {
    const seconds = seat < standing.clocks.length ? clockOf(standing, seat, age) : null;
    const delay = seat === standing.seat ? standing.delay - age : 0;
    const text = seconds === null ? "" : `${view.seat_names[seat]} ${clockText(seconds)}${delay > 0 ? ` +${Math.ceil(delay)}` : ""}`;
    if (face.textContent !== text) face.textContent = text;
    face.className = [seat === standing.seat && "running", seconds !== null && seconds < LOW_SECONDS && "low"].filter(Boolean).join(" ");
  });
}

/** @param {Study} study */
export function showEndings(study) {
  const { referee: { standing, ownSeats }, room, view } = study;
  const offers = standing?.offers ?? [];
  const next = ownSeats.find((seat) => !offers.includes(seat));
  const who = next !== undefined && ownSeats.length > 1 ? `${view.seat_names[next]}: ` : "";
  control("resign").disabled = ownSeats.length === 0;
  control("offer-draw").disabled = next === undefined;
  part("offer-draw").textContent = offers.length === 0 ? "Offer draw" : next === undefined ? "Draw offered" : `${who}Accept draw`;
  part("offer-draw").classList.toggle("primary", offers.length > 0);
  const notes = [
    ...(standing?.left ?? []).map((seat) => `${view.seat_names[seat]} has left, and the engine plays on for that seat.`),
    ...offers.map((seat) => `${view.seat_names[seat]} offers a draw.`),
    ...(room?.rematchSeats ?? []).map((seat) => `${view.seat_names[seat]} wants a rematch.`),
  ];
  part("offers").textContent = notes.join(" ");
  part("rematch").hidden = !room?.isOver || room.seat === null;
  control("rematch").disabled = room?.rematchSeats.includes(room.seat ?? -1) ?? true;
  for (const id of ["resign", "offer-draw"]) part(id).hidden = room !== null && (room.isOver || room.seat === null);
  tick(study);
}

/** @param {Study} study */
export function attachClocks(study) {
  setInterval(() => tick(study), 100);
  part("resign").onclick = () => {
    const [{ game }, [seat]] = [study, study.referee.ownSeats];
    part("resign-title").textContent = `Resign as ${study.view.seat_names[seat]}?`;
    part("really-resign").onclick = () => study.act(() => study.game.id === game.id && study.referee.ownSeats.includes(seat) && study.referee.resign(seat));
    dialog("resign-dialog").showModal();
  };
  part("offer-draw").onclick = () => {
    const seat = study.referee.ownSeats.find((each) => !study.referee.standing?.offers.includes(each)) ?? -1;
    study.act(() => study.referee.ownSeats.includes(seat) && study.referee.offerDraw(seat));
  };
  part("rematch").onclick = () => study.act(() => study.room?.askForRematch());
}
