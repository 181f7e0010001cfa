// The files that were dropped or chosen, with those inside folders.

/** @typedef {{ name: string, read: () => Promise<File> }} Found `name` is the path from what was dropped. */

/**
 * What a folder holds beside its documents: hidden files, an editor's locks, installed packages.
 * @param {string} name
 */
const isClutter = (name) =>
  /^(\.|~\$)|^(node_modules|site-packages|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini)$/.test(name);

/** @param {File} file @returns {Found} */
const found = (file) => ({ name: file.webkitRelativePath || file.name, read: async () => file });

/** @param {FileList} files Of an input, which gives the files of a folder with their paths. */
export const chosenFiles = (files) =>
  [...files].map(found).filter(({ name }) => !name.split("/").slice(1).some(isClutter));

/**
 * Call it during the drop, after which a browser forgets what was dropped.
 * @param {DataTransfer} dropped @returns {AsyncIterable<Found>}
 */
export function droppedFiles({ items }) {
  const given = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  return (async function* () {
    for (const { entry, file } of given) {
      if (entry?.isDirectory) yield* filesIn(entry);
      else if (file) yield found(file);
    }
  })();
}

/** @param {FileSystemEntry} folder @returns {AsyncIterable<Found>} */
async function* filesIn(folder) {
  const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} A part of the listing; an empty one ends it. */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return;
    for (const entry of entries.filter(({ name }) => !isClutter(name))) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      if (entry.isDirectory) yield* filesIn(entry);
      else
        yield {
          name: entry.fullPath.slice(1),
          read: () => new Promise((resolve, reject) => file.file(resolve, reject)),
        };
    }
  }
}
