// The keys that move about the grid and that begin or end typing, as in a spreadsheet.

import { ROW } from "./geometry.js";

/** @import { Grid } from "./grid.js" */

/**
 * Ctrl, or Command on a Mac. Windows reports AltGr, which types letters, as Ctrl with Alt.
 * @param {KeyboardEvent} event
 */
export const isCommand = (event) => (event.ctrlKey || event.metaKey) && !event.altKey;

/** Safari sends the key that ends a composition just after it, known only by this code. @param {KeyboardEvent} event */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** @param {Grid} grid */
export function listenToKeys(grid) {
  const { field } = grid;
  let escaped = false;
  /** Where a run of Tabs began and has got to. Enter then returns to its first column, one row down. */
  let run = { column: 0, end: grid.selection };

  field.input.addEventListener("keydown", (event) => {
    if (isComposing(event) || event.key === "Shift") return;
    const tabLeaves = escaped;
    escaped = event.key === "Escape" && !field.isOpen;
    if (event.key === "Tab" ? !tabLeaves && tab(event.shiftKey) : edit(event) || move(event)) event.preventDefault();
  });

  const firstOfRun = () => (run.end === grid.selection ? run.column : grid.selection.chosen.column);

  /** False at either end of the grid, where the focus moves on. @param {boolean} back */
  function tab(back) {
    const first = firstOfRun();
    field.finish();
    const { row, column } = grid.selection.chosen;
    const width = grid.source.headings.length;
    const next = row * width + column + (back ? -1 : 1);
    if (next < 0 || next >= width * grid.source.height) return false;
    grid.choose({ row: Math.floor(next / width), column: next % width });
    if (grid.selection.chosen.row === row) run = { column: first, end: grid.selection };
    return true;
  }

  /** @param {KeyboardEvent} event */
  function edit(event) {
    const enter = event.key === "Enter" && !isCommand(event);
    if (event.key === "Escape") field.cancel();
    else if (!field.isOpen && (enter || event.key === "F2")) field.open();
    else if (field.isOpen && event.key === "Enter") {
      const column = firstOfRun();
      field.finish(true);
      grid.choose({ row: grid.selection.chosen.row + (event.shiftKey ? -1 : 1), column });
    } else return false;
    return true;
  }

  /** @param {KeyboardEvent} event */
  function move(event) {
    const page = Math.floor(grid.view.clientHeight / ROW) - 2;
    const right = grid.source.rightToLeft ? -1 : 1;
    const far = isCommand(event) ? Number.MAX_SAFE_INTEGER : 1;
    const whole = isCommand(event) ? far : 0;
    /** @type {Record<string, [number, number] | undefined>} */
    const steps = {
      ArrowUp: [-far, 0],
      ArrowDown: [far, 0],
      ArrowLeft: [0, -right * far],
      ArrowRight: [0, right * far],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [-whole, -Infinity],
      End: [whole, Infinity],
    };
    const step = steps[event.key];
    const plainArrow = event.key.startsWith("Arrow") && !event.shiftKey && !isCommand(event);
    const movesCaret = field.isOpen && (field.hasCaret || !plainArrow);
    if (!step || event.altKey || movesCaret) return false;
    field.finish();
    const { chosen, corner } = grid.selection;
    const from = event.shiftKey ? corner : chosen;
    // A jump stops at the last word, and not in the empty row under it.
    const lowest = step[0] > 1 ? Math.max(from.row, grid.source.height - 2) : Infinity;
    const to = { row: Math.min(lowest, from.row + step[0]), column: from.column + step[1] };
    grid.choose(event.shiftKey ? chosen : to, to);
    return true;
  }
}
