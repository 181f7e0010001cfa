// Shows the tab that the address names.

import { arriveAt, readAddress } from "./address.js";
import { byId } from "./dom.js";
import { showExplore } from "./explore/tab.js";
import { showSolve } from "./solve/tab.js";
import { showTable } from "./table/tab.js";

/** @type {Record<string, (values: URLSearchParams) => void>} */
const TABS = { solve: showSolve, table: showTable, explore: showExplore };

function route() {
  const { tab, values } = readAddress();
  const shown = Object.hasOwn(TABS, tab) ? tab : "solve";
  for (const link of byId("tabs").querySelectorAll("a")) {
    link.ariaCurrent = link.dataset.tab === shown ? "page" : null;
    byId(`${link.dataset.tab}-tab`).hidden = link.dataset.tab !== shown;
  }
  arriveAt(shown);
  TABS[shown](values);
}

addEventListener("hashchange", route);
route();
