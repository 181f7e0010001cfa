// The line under the grid that says what is being done, and the message of an error.

import { wasCancelled } from "../api.js";
import { byId, showError } from "../dom.js";

/** @import { Stage } from "./protocol.js" */

const POLL_MILLISECONDS = 400;

/** The jobs that are running. The oldest with a name is shown. @type {Set<Stage>} */
const jobs = new Set();

function showJobs() {
  const { name = "", done = 0, total = 0 } = [...jobs].find((job) => job.name) ?? {};
  const bar = byId("progress", HTMLProgressElement);
  byId("work").textContent = name && `${name}…`;
  byId("table-tab").dataset.busy = `${jobs.size > 0}`;
  bar.hidden = !name;
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

/** @param {string} message An empty one takes the last away. */
export const showFailure = (message) => showError(byId("table-error"), message);

/**
 * Runs a job under a name, and shows its error if it fails.
 * @param {string} name "" for one that is too short to show.
 * @param {() => Promise<unknown>} job
 * @param {() => Promise<Stage | undefined>} [progress]
 */
export async function working(name, job, progress) {
  const stage = { name };
  const poll = async () => {
    const latest = await progress?.();
    if (latest?.name) Object.assign(stage, latest);
    showJobs();
  };
  const timer = progress && setInterval(poll, POLL_MILLISECONDS);
  jobs.add(stage);
  showJobs();
  try {
    await job();
  } catch (error) {
    if (!wasCancelled(error)) showFailure(error instanceof Error ? error.message : `${error}`);
  } finally {
    clearInterval(timer);
    jobs.delete(stage);
    showJobs();
  }
}

byId("table-error").addEventListener("click", () => showFailure(""));
