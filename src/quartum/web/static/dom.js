// Users' text only ever enters the page as text nodes, through `element`.

export const byId = (id) => document.getElementById(id);

/** `name` is a tag and its classes, as in "span.quiet". Children that are null or false are left out. */
export function element(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes);
  made.append(...children.filter((child) => child != null && child !== false));
  return made;
}

/** A word in any script, whose direction does not disturb what is around it. */
export const word = (text) => element("bdi.word", {}, text);

/** A part of a word. A vowel sign or an accent that starts it gets a dotted circle to sit on, or in Arabic a stroke. */
export const stretch = (text) => word(text.replace(/^[\u064b-\u065f\u0670]/, "\u0640$&").replace(/^\p{M}/u, "◌$&"));

export const quiet = (text) => element("p.quiet", {}, text);

/** Rounded down, so that nothing short of certainty reads as 100%. */
export const percent = (share) => (share > 0 && share < 0.01 ? "<1%" : `${Math.floor(100 * share + 1e-9)}%`);

export const plural = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** A row of a ranked list: a label, a bar for its share, and a figure. */
export function ranked(label, share, figure = percent(share)) {
  const bar = element("span");
  bar.style.width = `${100 * Math.max(0, share)}%`;
  return element("li", {}, label, element("span.bar", {}, bar), element("span.figure", {}, figure));
}

/** With a capital, unless it starts with a file's name. */
export const sentence = (text) => text.replace(/^\p{Ll}(?![^:,]*\.\w+[:,])/u, (first) => first.toUpperCase());

export function showError(place, message) {
  place.textContent = message ? sentence(message) : "";
  place.hidden = !message;
}

export const isRightToLeft = (text) =>
  /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u.test(text);
