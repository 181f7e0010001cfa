// How wide the columns of a grid are.

const NARROWEST = 96;
const WIDEST = 260;
const PADDING = 26;
const HEADING_FONT = "600 11px system-ui, sans-serif";

const longer = (one, other) => (other.length > one.length ? other : one);

/** Where each column starts and the last ends. The lemmas come before the first, and get at most `room`. */
export function columnEdges(model, font, room) {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  const measure = (text, inFont) => Object.assign(canvas, { font: inFont }).measureText(text).width;
  const fit = (pixels) => Math.ceil(Math.min(WIDEST, Math.max(NARROWEST, pixels + PADDING)));

  const longest = model.cells.map(() => "");
  for (const [row, column, text] of model.slots) longest[column] = longer(longest[column], text || model.words[row]);
  const edges = [Math.min(fit(1.15 * measure(model.words.reduce(longer), font)), Math.max(NARROWEST, room))];
  model.cells.forEach((heading, column) => {
    // A heading may take two lines.
    edges.push(edges.at(-1) + fit(Math.max(measure(longest[column], font), 0.6 * measure(heading, HEADING_FONT))));
  });
  return edges;
}
