// The address holds the tab and what was typed in it: #solve?a=walk&b=walked&c=talk

/** @param {string} tab @param {Record<string, string>} values */
export const addressOf = (tab, values) => `#${tab}?${new URLSearchParams(values)}`;

export function readAddress() {
  const [, tab = "", query = ""] = location.hash.match(/^#(\w*)\??(.*)/) ?? [];
  return { tab, values: new URLSearchParams(query) };
}

/**
 * Records typing without adding to the history, and makes the tab's link lead back to it.
 * @param {string} tab @param {Record<string, string>} values
 */
export function writeAddress(tab, values) {
  const address = addressOf(tab, values);
  history.replaceState(null, "", address);
  document.querySelector(`nav [data-tab=${tab}]`)?.setAttribute("href", address);
}
