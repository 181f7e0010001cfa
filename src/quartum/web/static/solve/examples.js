// Equations to try.

import { addressOf } from "../address.js";
import { byId, element, word } from "../dom.js";

export const FIRST_EXAMPLE = { a: "singen", b: "sang", c: "klingen" };
const EXAMPLES = [
  FIRST_EXAMPLE,
  { a: "orang", b: "orang-orang", c: "anak" },
  { a: "كتب", b: "مكتوب", c: "درس" },
  { a: "man", b: "king", c: "woman" },
  { a: "abc", b: "abd", c: "ijk" },
];

const links = EXAMPLES.map(({ a, b, c }) => element("a", {}, word(`${a} : ${b} :: ${c}`)));
byId("examples").append(...links);

/** @param {Record<string, string>} settings What an example leaves as it is. */
export function showExamples(settings) {
  links.forEach((link, at) => (link.href = addressOf("solve", { ...EXAMPLES[at], ...settings })));
}
