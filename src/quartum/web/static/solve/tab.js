// The Solve tab: the equation, and the requests that each change to it sets off.

import { keepAddress, keepAddressIfRead, writeAddress } from "../address.js";
import { about, call, latestOnly, pause, wasCancelled } from "../api.js";
import { byId, element, isRightToLeft, showError } from "../dom.js";
import { fill, messageOf, refusalOf } from "../results.js";
import { awaitAnswer, showAnswer } from "./answer.js";
import { FIRST_EXAMPLE, showExamples } from "./examples.js";
import { drawMatrices } from "./heat-map.js";
import { METHOD_NAMES, showMethods } from "./methods.js";

/** @import { Solution } from "./answer.js" */

const TYPING_MILLISECONDS = 120;
/** In characters. Four longer terms do not fit in a row. */
const LONGEST_IN_A_ROW = 13;
const WHOLE_EQUATION = /^(.+?)\s+:\s+(.+?)\s+::\s+(.+?)(?:\s+:\s*\??)?$/;

const form = byId("equation", HTMLFormElement);
const fields = [...form.querySelectorAll("input")];
const method = byId("method", HTMLSelectElement);
const newEquation = latestOnly();

const typedTerms = () => Object.fromEntries(fields.map((field) => [field.name, field.value]));
/** @returns {Record<string, string>} */
const chosenMethod = () => (method.value === about.default_method ? {} : { method: method.value });
/** One term may be the empty string, but C is most often empty because it is yet to be typed. */
const isComplete = ({ a, b, c } = typedTerms()) => Boolean(c.trim() && (a + b).trim());

/** @param {URLSearchParams} values */
export function showSolve(values) {
  const terms = location.hash ? values : new URLSearchParams(FIRST_EXAMPLE);
  for (const field of fields) field.value = terms.get(field.name) ?? "";
  method.value = about.methods.find((name) => name === values.get("method")) ?? about.default_method;
  if (isComplete()) keepAddress();
  solve();
}

function change() {
  writeAddress("solve", { ...typedTerms(), ...chosenMethod() });
  solve();
}

/** @param {string} name */
function chooseMethod(name) {
  method.value = name;
  change();
}

async function solve() {
  const signal = newEquation();
  const terms = typedTerms();
  const refusal = refuseLongTerms();
  const isSolvable = isComplete() && !refusal;
  form.dir = isRightToLeft(terms.a || terms.b || terms.c) ? "rtl" : "ltr";
  form.classList.toggle(
    "long",
    fields.some(({ value }) => value.length > LONGEST_IN_A_ROW),
  );
  showExamples(chosenMethod());
  showError(byId("solve-error"), refusal);
  awaitAnswer(isSolvable);
  byId("solution").hidden = !isSolvable;
  byId("solve-hint").hidden = isComplete() || Boolean(refusal);
  if (!isSolvable) return;

  /** @param {string} name @returns {Promise<Solution>} */
  const ask = (name) => call("solve", { query: { ...terms, method: name }, signal });
  const solution = ask(method.value);
  // The rest waits for the answer, and sits out a burst of typing.
  const afterwards = Promise.allSettled([solution]).then(() => pause(TYPING_MILLISECONDS, signal));
  const solutionBy = (/** @type {string} */ name) =>
    name === method.value ? solution : afterwards.then(() => ask(name));
  showMethods(method.value, solutionBy, chooseMethod);
  fill(byId("matrices"), async () => {
    await afterwards;
    return drawMatrices(await call("matrices", { query: terms, signal }));
  });
  try {
    showAnswer(await solution);
    keepAddressIfRead();
  } catch (error) {
    if (wasCancelled(error)) return;
    awaitAnswer(false);
    showError(byId("solve-error"), messageOf(error));
  }
}

/** Marks the terms that are too long, and says why. */
function refuseLongTerms() {
  const refusals = fields.map((field) => refusalOf(field.name.toUpperCase(), field.value, about.max_term));
  fields.forEach((field, at) => (field.ariaInvalid = String(Boolean(refusals[at]))));
  return refusals.filter(Boolean).join(" ");
}

/** A pasted "walk : walked :: talk : ?" fills all three fields. @param {ClipboardEvent} event */
function pasteEquation(event) {
  const terms = event.clipboardData?.getData("text").trim().match(WHOLE_EQUATION)?.slice(1);
  if (!terms) return;
  event.preventDefault();
  if (isComplete()) keepAddress();
  fields.forEach((field, at) => (field.value = terms[at]));
  change();
}

method.append(...about.methods.map((value) => element("option", { value }, METHOD_NAMES[value])));
method.addEventListener("change", change);
form.addEventListener("input", change);
form.addEventListener("paste", pasteEquation);
form.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && keepAddress());
