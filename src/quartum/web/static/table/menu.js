// A menu that pops up at a point, for the pointer or the arrow keys.

import { byId, element } from "../dom.js";
import { between } from "./grid/selection.js";

/** @typedef {{ label: string, act: () => void, hint?: string, disabled?: boolean }} Item */

const MARGIN = 6;
const menu = byId("menu");
let giveFocusBack = () => {};

/** @param {number} x @param {number} y @param {Item[][]} groups @param {() => void} refocus Called as it closes. */
export function showMenu(x, y, groups, refocus) {
  const button = (/** @type {Item} */ { label, act, hint, disabled = false }) => {
    const onclick = () => {
      close();
      act();
    };
    const aside = hint && element("small", { ariaHidden: "true" }, hint);
    return element("button", { role: "menuitem", tabIndex: -1, disabled, onclick }, element("span", {}, label), aside);
  };
  giveFocusBack = refocus;
  menu.replaceChildren(...groups.map((items) => element("div", { role: "group" }, ...items.map(button))));
  menu.hidden = false;
  menu.style.left = `${between(x, MARGIN, innerWidth - menu.offsetWidth - MARGIN)}px`;
  menu.style.top = `${between(y, MARGIN, innerHeight - menu.offsetHeight - MARGIN)}px`;
  (choices()[0] ?? menu).focus();
}

const choices = () => [...menu.querySelectorAll("button")].filter((button) => !button.disabled);

function close() {
  giveFocusBack();
  menu.hidden = true;
}

menu.addEventListener("focusout", ({ relatedTarget }) => {
  if (!(relatedTarget instanceof Node && menu.contains(relatedTarget))) menu.hidden = true;
});
// Safari gives a pressed button no focus, which would close the menu before the click.
menu.addEventListener("mousedown", (event) => event.preventDefault());
menu.addEventListener("contextmenu", (event) => event.preventDefault());
menu.addEventListener("keydown", (event) => {
  const buttons = choices();
  const at = buttons.findIndex((button) => button === document.activeElement);
  const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next !== undefined) buttons.at(next % buttons.length)?.focus();
  else if (event.key === "Escape" || event.key === "Tab") close();
  else return;
  event.preventDefault();
});
