// @ts-check
// The turns of the seats that the engine plays.
import { clockOf } from "./clocks.js";
import { showError } from "./notices.js";
import { pause, searchToEnd } from "./retry.js";

const MOVE_MILLISECONDS = 1000;
// Long enough to see one move before the next.
const PAUSE_MILLISECONDS = 500;
// An answer takes this long to reach the referee.
const OVERHEAD_SECONDS = 0.2;

/**
 * @param {import("./study.js").Study} study
 * @param {AbortSignal} signal It is aborted when the position changes.
 */
export async function playForEngine(study, signal) {
  const { seat, referee: { standing, age } } = study;
  const act = (/** @type {() => unknown} */ action) => study.act(() => signal.aborted || action());
  if (study.isArranging) return act(() => study.reorder().then(() => study.finishOrdering(seat)));
  try {
    const clock = standing && clockOf(standing, seat, age);
    const limits = { clock, delay: Math.max(0, (standing?.delay ?? 0) - age), overhead: clock === null ? 0 : OVERHEAD_SECONDS };
    const request = { ...study.request, skill: study.playerOf(seat), milliseconds: MOVE_MILLISECONDS, limits, book: true };
    const [{ lines }] = await Promise.all([searchToEnd(request, signal), pause(Math.min(PAUSE_MILLISECONDS, 10 * (clock ?? Infinity)))]);
    // A person may have handed over a turn that cannot be finished.
    await act(() => (lines.length > 0 ? study.play([lines[0].pv[0]], { isEngines: true }) : study.pending.length > 0 ? study.draft([]) : study.refresh(false)));
  } catch (error) {
    await act(() => study.refresh(false).then(() => showError(error)));
  }
}
