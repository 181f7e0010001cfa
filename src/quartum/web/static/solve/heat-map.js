// One of the network's matrices as a picture.

import { element } from "../dom.js";

const MOST_LABELS = 24;

export function heatMap({ name, predicted, rows, columns, values }) {
  // A pixel for each cell, which the style sheet enlarges. Its strength is its opacity, to suit light and dark.
  const canvas = element("canvas", { width: values[0].length, height: values.length, role: "img" });
  canvas.ariaLabel = `Which symbols of ${rows.join("")} match which of ${columns.join("")}`;
  const context = canvas.getContext("2d");
  context.fillStyle = predicted ? "#e0782c" : "#6577e8";
  values.forEach((row, y) =>
    row.forEach((value, x) => {
      context.globalAlpha = Math.max(0, Math.min(1, value));
      context.fillRect(x, y, 1, 1);
    }),
  );
  const longest = Math.max(rows.length, columns.length, 1);
  const labels = (symbols) => (longest > MOST_LABELS ? [] : symbols.map((symbol) => element("span", {}, symbol)));
  const map = element(
    "div.heat-map",
    {},
    element("div.across", { ariaHidden: true }, ...labels(columns)),
    element("div.down", { ariaHidden: true }, ...labels(rows)),
    canvas,
  );
  map.style.cssText = `--rows: ${rows.length}; --columns: ${columns.length}; --longest: ${longest}`;
  const caption = element("figcaption", {}, name, element("span.quiet", {}, predicted ? " predicted" : " seen"));
  return element("figure", {}, caption, map);
}
