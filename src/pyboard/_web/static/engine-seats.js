// @ts-check
// The turns of the seats that the engine plays.
import { showError } from "./notices.js";
import { pause, searchToEnd } from "./retry.js";

const MOVE_MILLISECONDS = 1000;
// Long enough to see one move before the next.
const PAUSE_MILLISECONDS = 500;

/**
 * @param {import("./study.js").Study} study
 * @param {AbortSignal} signal It is aborted when the position changes.
 */
export async function playForEngine(study, signal) {
  const { seat } = study;
  const act = (/** @type {() => unknown} */ action) => study.act(() => signal.aborted || action());
  if (study.isArranging) return act(() => study.reorder().then(() => study.finishOrdering(seat)));
  try {
    const request = { ...study.request, skill: study.playerOf(seat), milliseconds: MOVE_MILLISECONDS };
    const [{ lines }] = await Promise.all([searchToEnd(request, signal), pause(PAUSE_MILLISECONDS)]);
    // A person may have handed over a turn that cannot be finished.
    await act(() => (lines.length > 0 ? study.play([lines[0].pv[0]]) : study.goTo(study.node, { isLive: study.pending.length > 0, draft: null })));
  } catch (error) {
    await act(() => study.configure({}, false).then(() => showError(error)));
  }
}
