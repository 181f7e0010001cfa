// The network's matrices as pictures.

import { element, quiet, stretch } from "../dom.js";

/** @typedef {{ name: string, predicted: boolean, rows: string[], columns: string[], values: number[][] }} Matrix */

/** Past this many symbols, four matrices in a row would have to scroll. */
const MOST_SYMBOLS_IN_A_ROW_OF_FOUR = 16;

/** @param {Matrix[]} matrices */
export function drawMatrices(matrices) {
  const longest = Math.max(1, ...matrices.flatMap(({ rows, columns }) => [rows.length, columns.length]));
  const isLong = longest > MOST_SYMBOLS_IN_A_ROW_OF_FOUR;
  const place = element("div.matrices", {}, ...matrices.map((matrix) => heatMap(matrix, isLong)));
  place.classList.toggle("long", isLong);
  place.style.setProperty("--longest", String(longest));
  const isPredicted = matrices.some(({ predicted }) => predicted);
  return isPredicted ? [place] : [place, quiet("The network has no answer, so it predicts no BD and CD.")];
}

/** @param {Matrix} matrix @param {boolean} mayScroll */
function heatMap(matrix, mayScroll) {
  const { name, predicted, rows, columns } = matrix;
  const labels = (/** @type {string[]} */ symbols) => symbols.map((symbol) => stretch(symbol.trim() || "␣"));
  const map = element(
    "div.heat-map",
    {},
    element("div.corner"),
    element("div.across", { ariaHidden: "true" }, ...labels(columns)),
    element("div.down", { ariaHidden: "true" }, ...labels(rows)),
    picture(matrix),
  );
  map.style.cssText = `--rows: ${rows.length}; --columns: ${columns.length}`;
  const caption = element("figcaption", {}, name, element("span.quiet", {}, predicted ? " predicted" : " seen"));
  return element("figure", {}, caption, element("div.matrix-view", mayScroll ? { tabIndex: 0 } : {}, map));
}

/**
 * A pixel for each cell, which the style sheet enlarges. Its strength is its opacity, to suit light and dark.
 * @param {Matrix} matrix
 */
function picture({ predicted, rows, columns, values }) {
  const canvas = element("canvas", { width: values[0].length, height: values.length, role: "img" });
  canvas.ariaLabel = `Which symbols of ${rows.join("")} match which of ${columns.join("")}`;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = predicted ? "#e0782c" : "#6577e8";
  values.forEach((row, y) =>
    row.forEach((value, x) => {
      context.globalAlpha = Math.max(0, Math.min(1, value));
      context.fillRect(x, y, 1, 1);
    }),
  );
  return canvas;
}
