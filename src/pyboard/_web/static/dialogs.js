// Starting a game.
import { begin, DEFAULT_SKILL } from "./addresses.js";
import { $ } from "./dom.js";
import { emptyRecord, freshGame, PERSON, randomSeed } from "./library.js";
import { fillPlayers } from "./panel.js";
import { answerTo } from "./retry.js";

const SEAT_NAMES = { chess5d: ["White", "Black"], 2: ["South", "North"], 3: ["South", "West", "North"], 4: ["South", "West", "North", "East"] };

export async function attachNew(session) {
  const form = $("new-dialog").querySelector("form");
  form.variant.append(...(await answerTo("variants")).variants.map((name) => new Option(name)));
  fillPlayers(form.opponent, DEFAULT_SKILL);
  form.onchange = () => {
    for (const game of ["chess5d", "gype"]) $(`${game}-settings`).hidden = form.game.value !== game;
    const chosen = form.seat.selectedOptions[0]?.text;
    form.seat.replaceChildren(...SEAT_NAMES[form.game.value === "gype" ? form.players.value : "chess5d"].map((name, seat) => new Option(name, seat, false, name === chosen)));
  };
  form.onchange();
  form.onsubmit = (event) => {
    if (event.submitter.value !== "start") return;
    const game = form.game.value;
    const seats = [...Array(game === "gype" ? Number(form.players.value) : 2).keys()];
    const request = { game, variant: form.variant.value, players: seats.length, rules: new FormData(form).getAll("rules"), seed: randomSeed() };
    const players = seats.map((seat) => (seat === Number(form.seat.value) ? PERSON : Number(form.opponent.value)));
    const settings = game === "gype" ? { title: `${seats.length} seats`, arranging: seats } : { title: request.variant, flipped: form.seat.value === "1" };
    session.act(async () => begin(session, freshGame(emptyRecord(game, (await answerTo("new", request)).start), { players, ...settings })));
  };
  $("new").onclick = () => $("new-dialog").showModal();
}
