// A pasted text, analysed with the language of the open table.

import { about, latestOnly, pause } from "../api.js";
import { byId, element, quiet } from "../dom.js";
import { fill, refusalOf, showResult } from "../results.js";
import { callOnOpenTable, openTableName } from "../table/tab.js";
import { drawInterlinear } from "./interlinear.js";

/** @import { Piece } from "./interlinear.js" */

const TYPING_MILLISECONDS = 300;
const KEY = "quartum-analysed";

const [field, place] = [byId("analysed", HTMLTextAreaElement), byId("analysis")];
const newText = latestOnly();

/** Also for the same text, since the table may have been edited. */
export function showAnalysis() {
  const signal = newText();
  const text = field.value;
  const refusal = refusalOf("The text", text, about.max_analysed);
  field.ariaInvalid = String(Boolean(refusal));
  if (refusal)
    return showResult(place, element("p.error", { role: "alert" }, `${refusal} For more, use quartum analyze.`));
  sessionStorage.setItem(KEY, text);
  if (!text.trim()) return showResult(place);
  fill(place, async () => {
    await pause(TYPING_MILLISECONDS, signal);
    const name = await openTableName();
    signal.throwIfAborted();
    if (name === null)
      return [quiet("First ", element("a", { href: "#table" }, "open a table"), " of this language's forms.")];
    /** @type {{ pieces: Piece[] }} */
    const { pieces } = await callOnOpenTable("analyses", { text }, signal);
    signal.throwIfAborted();
    return drawInterlinear(pieces, name);
  });
}

field.value = sessionStorage.getItem(KEY) ?? "";
field.addEventListener("input", showAnalysis);
