// Users' text only ever enters the page as text nodes, through `element`.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * The type of element that a name such as "span.quiet" makes.
 * @template {string} Name
 * @typedef {Name extends `${infer Tag}.${string}` ? Made<Tag>
 *   : Name extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Name] : HTMLElement} Made
 */

/**
 * An element of index.html. Give its class, as in `byId("file", HTMLInputElement)`, to use more than any element has.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id @param {new () => T} [kind] @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new TypeError(`the page has no such element as #${id}`);
  return /** @type {T} */ (found);
}

/**
 * `name` is a tag and its classes, as in "span.quiet". Children that are null or false are left out.
 * @template {string} Name
 * @param {Name} name @param {Partial<Made<Name>>} [properties] @param {Child[]} children
 */
export function element(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.classList.add(...classes);
  made.append(...children.filter((child) => child != null && child !== false));
  return /** @type {Made<Name>} */ (made);
}

/** A word in any script, whose direction does not disturb what is around it. @param {string} text */
export const word = (text) => element("bdi.word", {}, text);

/**
 * A part of a word. A vowel sign or an accent that starts it gets a dotted circle to sit on, or in Arabic a stroke.
 * @param {string} text
 */
export const stretch = (text) => word(text.replace(/^[\u064b-\u065f\u0670]/, "\u0640$&").replace(/^\p{M}/u, "◌$&"));

/** @param {Child[]} children */
export const quiet = (...children) => element("p.quiet", {}, ...children);

/** Rounded down, so that nothing short of certainty reads as 100%. @param {number} share */
export const percent = (share) => (share > 0 && share < 0.01 ? "<1%" : `${Math.floor(100 * share + 1e-9)}%`);

/** @param {number} number @param {string} noun */
export const plural = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/**
 * A row of a ranked list: a label, a bar for its share, and a figure.
 * @param {Child} label @param {number} share @param {string} [figure]
 */
export function ranked(label, share, figure = percent(share)) {
  const bar = element("span");
  bar.style.width = `${100 * Math.max(0, share)}%`;
  return element("li", {}, label, element("span.bar", {}, bar), element("span.figure", {}, figure));
}

/** With a capital, unless it starts with a file's name. @param {string} text */
export const sentence = (text) => text.replace(/^\p{Ll}(?![^:,]*\.\w+[:,])/u, (first) => first.toUpperCase());

/** @param {HTMLElement} place @param {string} message An empty one hides the place. */
export function showError(place, message) {
  place.textContent = sentence(message);
  place.hidden = !message;
}

/** @param {string} text */
export const isRightToLeft = (text) =>
  /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u.test(text);
