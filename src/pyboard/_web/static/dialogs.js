// Starting a game.
import { begin, DEFAULT_SKILL } from "./addresses.js";
import { hasRooms } from "./api.js";
import { $, html } from "./dom.js";
import { makeRoom, showInvitations } from "./invitations.js";
import { emptyRecord, freshGame, PERSON, randomSeed } from "./library.js";
import { fillPlayers } from "./panel.js";
import { answerTo } from "./retry.js";

const SEAT_NAMES = { chess5d: ["White", "Black"], 2: ["South", "North"], 3: ["South", "West", "North"], 4: ["South", "West", "North", "East"] };

export async function attachNew(session) {
  const form = $("new-dialog").querySelector("form");
  const seatNames = () => SEAT_NAMES[form.game.value === "gype" ? form.players.value : "chess5d"];
  const isRoom = () => form.screens.value === "each";
  const { variants, descriptions } = await answerTo("variants");
  form.variant.append(...variants.map((name) => new Option(name)));
  fillPlayers(form.opponent, DEFAULT_SKILL);
  $("screens").hidden = !hasRooms;
  form.onchange = () => {
    for (const game of ["chess5d", "gype"]) $(`${game}-settings`).hidden = form.game.value !== game;
    const chosen = form.seat.selectedOptions[0]?.text;
    form.seat.replaceChildren(...seatNames().map((name, seat) => new Option(name, seat, false, name === chosen)));
    if ($("room-seats").children.length !== seatNames().length || !$("room-seats").textContent.startsWith(seatNames()[0])) {
      $("room-seats").replaceChildren(...seatNames().map((name, seat) => html("label", {}, `${name} `, fillPlayers(html("select", { name: `level${seat}` }), PERSON))));
    }
    [$("room-seats").hidden, $("opponent-row").hidden] = [!isRoom(), isRoom()];
    $("variant-text").textContent = descriptions[form.variant.selectedIndex];
  };
  form.onchange();
  form.onsubmit = (event) => {
    if (event.submitter.value !== "start") return;
    const [game, names, own, clock] = [form.game.value, seatNames(), Number(form.seat.value), form.clock.value.trim() || null];
    const seats = [...names.keys()];
    const request = { game, variant: form.variant.value, players: seats.length, rules: new FormData(form).getAll("rules"), seed: randomSeed() };
    const levels = seats.map((seat) => Number(form[`level${seat}`].value)).map((level) => (level === PERSON ? null : level));
    if (isRoom()) return void session.act(() => makeRoom(session, { ...request, clock, levels }, names, own));
    const players = seats.map((seat) => (seat === own ? PERSON : Number(form.opponent.value)));
    const settings = game === "gype" ? { title: `${seats.length} seats`, arranging: seats } : { title: request.variant, flipped: own === 1 };
    session.act(async () => {
      const empty = emptyRecord(game, (await answerTo("new", request)).start);
      // A clock that the referee refuses must not be saved.
      const { record } = clock ? await answerTo("referee", { record: empty, clock }) : { record: empty };
      if (record.headers.Result) throw new Error("A clock needs more than 0 seconds.");
      await begin(session, freshGame(record, { players, clock, ...settings }));
    });
  };
  $("new").onclick = () => $("new-dialog").showModal();
  $("invite").onclick = () => showInvitations(session.room.key);
  $("name").onchange = () => session.act(() => session.isInRoom && session.room.rename($("name").value));
}
