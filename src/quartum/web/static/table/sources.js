// The ways to begin: a file, the example, a pasted block, or an empty table.

import { about, request } from "../api.js";
import { readBlock } from "./blocks.js";
import { Connection } from "./connection.js";
import { open } from "./opening.js";
import { keptFiles } from "./storage.js";

/** @import { KeptFile } from "./storage.js" */

/** The copy stays readable when the file on disk is saved again. @param {File} file */
async function read(file) {
  if (file.size > about.max_upload) {
    throw new Error(`${file.name}: the page takes ${about.max_upload >> 20} MB at most. Use quartum fill.`);
  }
  return { name: file.name, data: new Blob([await file.arrayBuffer()]), reading: {} };
}

async function readExample() {
  const data = await (await request("example")).blob();
  const credit = "From Wiktionary by way of CoNLL-SIGMORPHON 2017, CC BY-SA, with gaps and five typos put in.";
  return { name: "spanish-verbs.csv", data, reading: {}, credit };
}

/** Under a name that no kept table has. @param {string} stem @param {string} suffix @param {string} text */
async function made(stem, suffix, text) {
  const taken = new Set((await keptFiles()).map(({ name }) => name));
  let name = stem + suffix;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}${suffix}`;
  return read(new File([text], name));
}

/** @param {KeptFile} file */
async function lacksHeadings(file) {
  const connection = await Connection.open(file);
  connection.close();
  const { kind, preview, problem } = connection.opened;
  // Any other problem is that of a form a row, which has no need of headings.
  return kind === "plain" && preview.header === null && /^$|header row/.test(problem);
}

/** Cells that were copied without their headings get some, to be renamed. @param {string} text */
async function readPasted(text) {
  const file = await made("pasted", ".tsv", text);
  if (!(await lacksHeadings(file))) return file;
  const isWordList = /^[\p{L}\p{M}\r\n'’-]+$/u.test(text);
  const headings = isWordList ? ["lemma"] : readBlock(text)[0].map((_, at) => `column ${at + 1}`);
  const headed = { ...file, data: new Blob([`${headings.join("\t")}\n${text}`]) };
  return (await lacksHeadings(headed)) ? file : headed;
}

/** @param {File} file */
export const openFile = (file) => open(read(file));
export const openExample = () => open(readExample());
export const openEmpty = () => open(made("new-table", ".csv", ""));
/** @param {string} text */
export const openPasted = (text) => open(readPasted(text));
