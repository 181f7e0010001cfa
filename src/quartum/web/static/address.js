// The address holds the tab and what was typed in it: #solve?a=walk&b=walked&c=talk

/** How long a result must stand for Back to return to it. What is replaced sooner was only on the way to another. */
const READING_MILLISECONDS = 2000;
/** Far above any text that the server takes, and below the length at which browsers throw. */
const LONGEST_ADDRESS = 500_000;

/** The time from which typing leaves the present address in the history. */
let keptFrom = Infinity;

/** @param {string} tab @param {Record<string, string>} values */
export const addressOf = (tab, values) => `#${tab}?${new URLSearchParams(values)}`;

export function readAddress() {
  const [, tab = "", query = ""] = location.hash.match(/^#(\w*)\??(.*)/) ?? [];
  return { tab, values: new URLSearchParams(query) };
}

/** For an address that a link or the history led to. @param {string} tab */
export function arriveAt(tab) {
  keptFrom = Infinity;
  remember(tab);
}

/** Back will return to the present address. */
export function keepAddress() {
  keptFrom = 0;
}

/** Back will return to the present address if its result, which has just come, stays long enough to be read. */
export function keepAddressIfRead() {
  keptFrom = Math.min(keptFrom, performance.now() + READING_MILLISECONDS);
}

/**
 * Records typing. It makes a step in the history only after an address that is kept.
 * @param {string} tab @param {Record<string, string>} values
 */
export function writeAddress(tab, values) {
  const address = addressOf(tab, values);
  if (address === location.hash || address.length > LONGEST_ADDRESS) return;
  if (performance.now() >= keptFrom) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
  arriveAt(tab);
}

/** Makes the tab's link lead back to what it shows now, and names that in the title. @param {string} tab */
function remember(tab) {
  const link = document.querySelector(`#tabs [data-tab=${tab}]`);
  link?.setAttribute("href", location.hash || "#");
  const { values } = readAddress();
  const subject = values.get("c")
    ? `${values.get("a")} : ${values.get("b")} :: ${values.get("c")}`
    : values.get("word");
  document.title = `${subject || link?.textContent} – Quartum`;
}
