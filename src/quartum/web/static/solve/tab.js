// The Solve tab: the equation, and the requests that each change to it sets off.

import { addressOf, writeAddress } from "../address.js";
import { about, call, latestOnly, pause, wasCancelled } from "../api.js";
import { byId, element, isRightToLeft, showError, word } from "../dom.js";
import { showCandidates, showMethods } from "./answers.js";
import { heatMap } from "./heat-map.js";

const EXAMPLES = [
  { a: "singen", b: "sang", c: "klingen" },
  { a: "orang", b: "orang-orang", c: "anak" },
  { a: "كتب", b: "مكتوب", c: "درس" },
  { a: "man", b: "king", c: "woman" },
  { a: "abc", b: "abd", c: "ijk" },
];
const TYPING_MILLISECONDS = 120;

const fields = [...byId("equation").querySelectorAll("input")];
const newEquation = latestOnly();
let method;

export function showSolve(values) {
  const firstVisit = !location.hash;
  for (const field of fields) field.value = (firstVisit ? EXAMPLES[0][field.name] : values.get(field.name)) ?? "";
  method = about.methods.find((name) => name === values.get("method"));
  solve();
}

async function solve() {
  const signal = newEquation();
  const terms = Object.fromEntries(fields.map((field) => [field.name, field.value]));
  const typed = Object.values(terms).filter(Boolean);
  writeAddress("solve", method ? { ...terms, method } : terms);
  byId("equation").dir = typed.length && isRightToLeft(typed[0]) ? "rtl" : "ltr";
  showError(byId("solve-error"), "");
  // One term may be the empty string, but C is most often empty because it is yet to be typed.
  if (typed.length < 2 || !terms.c) return showNothing();
  const ask = (name) => call("solve", { query: { ...terms, method: name }, signal });
  const chosen = method ?? about.default_method;
  for (const id of ["methods", "matrices"]) byId(id).classList.add("stale");
  try {
    const solution = await ask(chosen);
    showCandidates(solution);
    byId("solution").hidden = false;
    await pause(TYPING_MILLISECONDS, signal);
    const solutions = await Promise.all(about.methods.map((name) => (name === chosen ? solution : ask(name))));
    showMethods(solutions, chosen, chooseMethod);
    const matrices = await call("matrices", { query: terms, signal });
    byId("matrices").replaceChildren(...matrices.map(heatMap));
    byId("matrices").classList.remove("stale");
  } catch (error) {
    if (wasCancelled(error)) return;
    showNothing();
    showError(byId("solve-error"), error.message);
  }
}

function chooseMethod(name) {
  method = name;
  solve();
}

function showNothing() {
  byId("answer").replaceChildren(element("span.quiet", {}, "?"));
  byId("solution").hidden = true;
}

for (const field of fields) field.maxLength = about.max_term;
byId("equation").addEventListener("input", solve);
byId("examples").append(
  ...EXAMPLES.map((example) =>
    element("a", { href: addressOf("solve", example) }, word(`${example.a} : ${example.b} :: ${example.c}`)),
  ),
);
