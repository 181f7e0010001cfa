// Tells the workbench's other windows that what the browser keeps of a table has changed.

/** @typedef {"journal" | "file"} Part */

const channel = new BroadcastChannel("quartum-tables");

/** @param {Part} part @param {string} name */
export const announce = (part, name) => channel.postMessage({ part, name });

/** @param {Part} part @param {(name: string) => void} listener @param {AbortSignal} [signal] Ends the listening. */
export function onAnnounced(part, listener, signal) {
  channel.addEventListener("message", ({ data }) => data.part === part && listener(data.name), { signal });
}
