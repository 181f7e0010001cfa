// The browser keeps the open file and all corrections, so neither a reload nor a restart of the server loses them.

const FILES = "files";
const OPEN = "open";

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function files(mode) {
  const opening = indexedDB.open("quartum", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  return (await settled(opening)).transaction(FILES, mode).objectStore(FILES);
}

/** A file is its `name`, its `data`, and the `reading` options. */
export const keepFile = async (file) => settled((await files("readwrite")).put(file, OPEN));
export const keptFile = async () => settled((await files("readonly")).get(OPEN));
export const forgetFile = async () => settled((await files("readwrite")).delete(OPEN));

// Corrections go to localStorage, which writes at once. They outlive the file, and come back when it is opened again.
const keyOf = (fingerprint) => `quartum-1-${fingerprint}`;

export const keptCorrections = (fingerprint) => JSON.parse(localStorage.getItem(keyOf(fingerprint)) ?? "{}");

/** Undefined text withdraws a correction. Reading first keeps what another window has corrected meanwhile. */
export function keepCorrection(fingerprint, slot, text) {
  localStorage.setItem(keyOf(fingerprint), JSON.stringify({ ...keptCorrections(fingerprint), [slot]: text }));
}
