// A block of cells as the tab-separated text that spreadsheets put on the clipboard.

// As in the files that Quartum writes, an apostrophe keeps a spreadsheet from running a text as a formula.
const FORMULA = /^\s*[=+\-@]/;
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n?|\n|$)/gy;

/** @param {string[][]} block */
export const writeBlock = (block) => block.map((row) => row.map(writeCell).join("\t")).join("\n");

/** @param {string} text */
function writeCell(text) {
  const guarded = FORMULA.test(text) && text !== "-" ? `'${text}` : text;
  return /^"|[\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** At least one cell. A quote that does not enclose its cell is text. @param {string} text @returns {string[][]} */
export function readBlock(text) {
  /** @type {string[][]} */
  const block = [[]];
  for (const [, quoted, plain, end] of text.replace(/(\r\n?|\n)$/, "").matchAll(CELL)) {
    const cell = quoted?.replaceAll('""', '"') ?? plain;
    block[block.length - 1].push(cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell);
    if (!end) break;
    if (end !== "\t") block.push([]);
  }
  return block;
}
