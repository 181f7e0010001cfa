// The line under the grid that says what the server is doing, and the one above it for errors.

import { wasCancelled } from "../api.js";
import { byId, showError } from "../dom.js";

let latest;

export function showStage({ name, done, total } = {}) {
  byId("work").textContent = name ? `${name}…` : "";
  byId("table-tab").dataset.busy = Boolean(name);
  byId("progress").hidden = !name;
  if (total) byId("progress").value = done / total;
  else byId("progress").removeAttribute("value");
}

export function showFailure(error) {
  if (!wasCancelled(error)) showError(byId("table-error"), error.message);
}

/** Runs a job under a name, and shows its error if it fails. */
export async function working(name, job) {
  const mine = (latest = Symbol());
  showError(byId("table-error"), "");
  showStage({ name });
  try {
    await job();
  } catch (error) {
    showFailure(error);
  } finally {
    if (latest === mine) showStage();
  }
}
