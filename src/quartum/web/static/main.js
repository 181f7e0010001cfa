// Shows the tab that the address names.

import { readAddress } from "./address.js";
import { byId } from "./dom.js";
import { showExplore } from "./explore/tab.js";
import { showSolve } from "./solve/tab.js";
import { showTable } from "./table/tab.js";

const TABS = new Map([["solve", showSolve], ["table", showTable], ["explore", showExplore]]);

function route() {
  const { tab, values } = readAddress();
  const shown = TABS.has(tab) ? tab : "solve";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.dataset.tab === shown ? "page" : null;
    byId(`${link.dataset.tab}-tab`).hidden = link.dataset.tab !== shown;
  }
  TABS.get(shown)(values);
}

addEventListener("hashchange", route);
route();
