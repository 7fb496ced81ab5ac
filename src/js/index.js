// An exact, fast engine for 5D chess and Table Gype.
import { Chess, Chess5d, Gype, variants } from "./boards.js";
import { start } from "./core.js";
import { Engine, review } from "./engine.js";
import * as errors from "./errors.js";
import { compileCore } from "./platform.js";
import { Game, readGames } from "./records.js";
import { Referee } from "./referee.js";
import { Setup } from "./setup.js";

export * from "./errors.js";
export { Chess, Chess5d, Engine, Game, Gype, readGames, Referee, review, Setup, variants };

/** @typedef {import("./boards.js").Board} Board */
/** @typedef {import("./records.js").GameNode} GameNode */
/** @typedef {import("./engine.js").Solution} Solution */
/** @typedef {import("./platform.js").Addresses} Addresses */
/** @typedef {import("./limits.js").Limits} Limits */
/** @typedef {import("./types.js").Line} Line */
/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./types.js").SearchResult} SearchResult */
/** @typedef {import("./types.js").SetupView} SetupView */
/** @typedef {import("./types.js").View} View */

/** @type {Promise<void> | null} */
let loading = null;

/**
 * Loads the core, the first time. Nothing else works before that.
 * @param {Addresses} [addresses] A bundler may move this module away from the package's other two files.
 */
export async function load(addresses = {}) {
  loading ??= compileCore(addresses)
    .then(start)
    .catch((error) => {
      loading = null;
      throw error;
    });
  await loading;
  return { Chess, Chess5d, Engine, Game, Gype, readGames, Referee, review, Setup, variants, ...errors };
}
