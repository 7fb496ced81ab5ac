// Starting, opening and saving games.
import { ask, load } from "./api.js";
import { $, html } from "./dom.js";
import { fillPlayers } from "./panel.js";
import { freshGame, PERSON, randomSeed } from "./session.js";

export const DEFAULT_SKILL = 6;

async function attachNew(session) {
  const form = $("new-dialog").querySelector("form");
  form.variant.append(...(await ask("variants")).variants.map((name) => new Option(name)));
  fillPlayers(form.opponent, DEFAULT_SKILL);
  form.onchange = () => {
    for (const game of ["chess5d", "gype"]) $(`${game}-settings`).hidden = form.game.value !== game;
  };
  form.onchange();
  form.onsubmit = (event) => {
    if (event.submitter.value !== "start") return;
    const game = form.game.value;
    const seats = [...Array(game === "gype" ? Number(form.players.value) : 2).keys()];
    const request = { game, variant: form.variant.value, players: seats.length, rules: new FormData(form).getAll("rules"), seed: randomSeed() };
    const players = seats.map((seat) => (seat === 0 ? PERSON : Number(form.opponent.value)));
    session.change(async () => freshGame(await ask("new", request), players, game === "gype" ? seats : []));
  };
  $("new").onclick = () => $("new-dialog").showModal();
}

function attachOpen(session) {
  const open = (content) => session.change(async () => {
    const opened = await load(content).catch((error) => ({ error: error.message }));
    $("file-error").hidden = !opened.error;
    if (opened.error) {
      $("file-error").textContent = opened.line ? `Line ${opened.line}, column ${opened.column}: ${opened.error}\n${opened.excerpt}` : opened.error;
      if (!$("open-dialog").open) $("open-dialog").showModal();
      return null;
    }
    $("open-dialog").close();
    return freshGame(opened, []);
  });
  $("open").onclick = () => $("open-dialog").showModal();
  $("load").onclick = () => open($("pasted").value);
  $("file").onchange = async ({ target }) => {
    if (target.files[0]) await open(target.files[0]);
    target.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0] ?? event.dataTransfer.getData("text"));
  };
  document.onpaste = (event) => event.target === $("pasted") || open(event.clipboardData.getData("text"));
}

async function download(state) {
  const { text } = await ask("record", state);
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: state.game === "gype" ? "game.gype" : "game.5dpgn" }).click();
  URL.revokeObjectURL(href);
}

export async function attachDialogs(session) {
  attachOpen(session);
  $("download").onclick = () => session.change(download);
  await attachNew(session);
}
