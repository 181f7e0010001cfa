// The tabs beside the grid. Each panel is a module that adds itself.

import { byId, element } from "../dom.js";
import { bench } from "./bench.js";

/** @import { Child } from "../dom.js" */
/** @import { OpenTable } from "./open-table.js" */

/**
 * @typedef {object} Panel
 * @property {string} name
 * @property {HTMLElement} element
 * @property {(table: OpenTable) => void} update Called while it is in view, when the table or the selection changes.
 * @property {(table: OpenTable) => boolean} [fits] Whether it is offered.
 * @property {(table: OpenTable) => boolean} [prefers] Whether it is the one to show as the table opens.
 * @property {(table: OpenTable) => number} [count] Of things in it that need a look.
 */

/** Each with its tab. @type {Map<Panel, HTMLElement>} */
const panels = new Map();
/** @type {Panel | undefined} */
let current;

/** @param {Panel} panel */
export function addPanel(panel) {
  const tab = element("button", { role: "tab", onclick: () => showPanel(panel) }, panel.name);
  Object.assign(panel.element, { role: "tabpanel", ariaLabel: panel.name, hidden: true });
  byId("panel-tabs").append(tab);
  byId("panels").append(panel.element);
  panels.set(panel, tab);
}

/**
 * A button that hands the focus back to the grid.
 * @param {string} name @param {() => void} act @param {Child[]} label
 */
export function button(name, act, ...label) {
  const onclick = () => {
    bench.grid.focus();
    act();
  };
  return element(name, { onclick }, ...label);
}

/** @param {Panel | undefined} panel */
export function showPanel(panel) {
  current = panel;
  update();
}

/** @param {OpenTable} table */
const offered = (table) => [...panels.keys()].filter((panel) => panel.fits?.(table) ?? true);

function update() {
  const { table } = bench;
  if (!table) return;
  const fitting = offered(table);
  const shown = current && fitting.includes(current) ? current : fitting[0];
  for (const [panel, tab] of panels) {
    Object.assign(tab, { hidden: !fitting.includes(panel), ariaSelected: `${panel === shown}` });
    tab.dataset.count = `${panel.count?.(table) || ""}`;
    panel.element.hidden = panel !== shown;
  }
  shown.update(table);
}

bench.addEventListener("select", update);
bench.addEventListener("open", () => {
  const { table } = bench;
  showPanel(table && offered(table).find((panel) => panel.prefers?.(table)));
});
