// The panel beside the grid: what stands in the chosen cell, why, and the field that corrects it.

import { byId, element, isRightToLeft, percent, quiet, ranked, sentence, word } from "../dom.js";

export const KINDS = {
  suspect: "suspect",
  doubtful: "doubtful",
  likely: "likely",
  sure: "sure",
  gap: "empty",
  settled: "yours",
};
const MISTAKES = {
  typo: "It may be a typo.",
  "look-alike": "It has a look-alike letter from another script.",
  swapped: "Two cells may be swapped.",
  shifted: "Cells may have shifted by one.",
  pasted: "It may be pasted from another cell.",
};

export class Inspector {
  #field = byId("form");
  #proposal = "";
  #chosen;
  #onCorrect;

  constructor(onCorrect) {
    this.#onCorrect = onCorrect;
    byId("correction").addEventListener("submit", (event) => {
      event.preventDefault();
      onCorrect(this.#field.value.trim());
    });
    this.#field.addEventListener("input", () => this.#nameButton());
    this.#field.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.#field.value = this.#proposal;
      this.#nameButton();
      byId("grid").focus();
    });
  }

  edit() {
    this.#field.focus();
    this.#field.select();
  }

  show(model, row, column) {
    const slot = model.slotAt(row, column);
    const title = element("h2", {}, word(model.words[row]), element("bdi.features", {}, model.cells[column]));
    byId("correction").hidden = slot === undefined;
    if (slot === undefined) {
      byId("verdict").replaceChildren(title, quiet("The file has no place for this form."));
      byId("evidence").replaceChildren();
      return;
    }
    const { verdict, proposal, evidence } = this.#describe(model, slot);
    byId("verdict").replaceChildren(title, element("p", {}, ...verdict));
    byId("evidence").replaceChildren(...evidence, ...this.#restore(model, slot));
    // New results must not wipe out what is being typed.
    const typing = this.#chosen === slot && document.activeElement === this.#field;
    if (!typing) this.#field.value = proposal;
    [this.#chosen, this.#proposal] = [slot, proposal];
    this.#nameButton();
  }

  #describe(model, slot) {
    const [kind, given] = [model.kind(slot), model.given(slot)];
    const badge = (text) => element(`span.badge.${kind}`, {}, text);
    if (kind === "suspect") {
      const { form, suggestion, suspicion, reason, kind: mistake } = model.suspects.get(slot);
      const keep = element("button", { onclick: () => this.#onCorrect(given) }, "Keep ", word(given));
      return {
        verdict: [badge(`suspect, ${percent(suspicion)}`), " ", element("s", {}, word(form))],
        proposal: given.normalize().replace(form.normalize(), () => suggestion),
        evidence: [keep, element("p.mistake", {}, MISTAKES[mistake]), ...explain(reason)],
      };
    }
    if (given) return { verdict: [badge(KINDS[kind] ?? "given")], proposal: given, evidence: [] };
    const guess = model.guesses.get(slot);
    if (!guess) {
      const why = quiet(model.filling ? "Still at work." : "Nothing in the table supports a form here.");
      return { verdict: [badge("empty")], proposal: "", evidence: [why] };
    }
    return {
      verdict: [badge(`${kind === "gap" ? "left out" : kind}, ${percent(guess.confidence)}`)],
      proposal: guess.form,
      evidence: [...explain(guess.reason), ...this.#alternatives(guess.alternatives)],
    };
  }

  #alternatives(others) {
    const choice = (form) => element("button.link", { onclick: () => this.#onCorrect(form) }, word(form));
    const list = element("ol.ranking", {}, ...others.map(([form, confidence]) => ranked(choice(form), confidence)));
    return others.length ? [element("h3", {}, "Or else"), list] : [];
  }

  #restore(model, slot) {
    if (!(slot in model.corrections)) return [];
    const original = model.slots[slot][2];
    const label = original ? ["Back to the file's ", word(original)] : ["Back to a gap"];
    return [element("button", { onclick: () => this.#onCorrect(undefined) }, ...label)];
  }

  #nameButton() {
    byId("save").textContent = this.#field.value === this.#proposal ? "Accept" : "Save";
  }
}

/** A reason that is an analogy is set as a square, so that the like parts stand above each other. */
function explain(reason) {
  const [, analogy, remark] = reason.match(/^(.*?)(?:, (with vowel harmony|among guessed forms))?$/s);
  const terms = analogy.match(/^(.+?) : (.+?) :: (.+?) : (.+)$/)?.slice(1);
  if (!terms) {
    const [, lead, example] = reason.match(/^(.*? such as )?(.*)$/s);
    const text = lead ? [sentence(lead), element("bdi.example", {}, example)] : [sentence(reason)];
    return reason ? [element("h3", {}, "Why"), element("p", {}, ...text)] : [];
  }
  const [a, b, c, d] = terms.map(word);
  const sign = (text) => element("span.quiet", {}, text);
  const dir = isRightToLeft(terms[0]) ? "rtl" : "ltr";
  const square = element("p.analogy", { dir }, sign(""), a, sign(" : "), b, sign(" :: "), c, sign(" : "), d);
  return [element("h3", {}, remark ? `By analogy, ${remark}` : "By analogy"), square];
}
