/** Runs one search at a time, shows how far it is, and says what went wrong. */
import { Forgotten, Lane, Unreachable, ask } from "./server.js";
import { state, update } from "./state.js";

const PROGRESS_MILLISECONDS = 250;

const lane = new Lane();

/**
 * For what a request threw. One that was cancelled is no fault.
 * @param {unknown} error
 */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (error instanceof Unreachable) {
    const text = "Run `inlay studio` again, and open its new link.";
    update({ problem: { title: "The studio has been closed", text } });
  } else if (error instanceof Forgotten) {
    const remedies = [{ title: "Load the rules again", run: () => dispatchEvent(new Event("forgotten")) }];
    update({ problem: { title: "The studio no longer holds this map", remedies } });
  } else {
    update({ problem: { title: "That did not work", text: String(error), isOfEdit: true } });
  }
}

/**
 * @param {number} ticket
 * @param {AbortSignal} signal
 */
async function pollProgress(ticket, signal) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PROGRESS_MILLISECONDS));
    update({ progress: await ask("progress", { of: ticket }, signal) });
  }
}

/**
 * Cancels the work before. The task passes the ticket and the signal on with each request.
 * @param {(ticket: number, signal: AbortSignal) => Promise<void>} task
 */
export async function work(task) {
  const signal = lane.restart();
  const ticket = Math.floor(Math.random() * 2 ** 30);
  update({ isBusy: true, progress: null });
  pollProgress(ticket, signal).catch(complain);
  await task(ticket, signal).catch(complain);
  if (!signal.aborted) stopWork();
}

export function stopWork() {
  lane.restart();
  update({ isBusy: false, progress: null });
  const { problem } = state;
  if (problem && problem.seeksFixes) update({ problem: { ...problem, seeksFixes: false } });
}
