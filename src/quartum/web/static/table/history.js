// What a table's journal comes to: the edits in force, what can be undone and redone, and the settings.

/** @import { Edit } from "./protocol.js" */

/**
 * @typedef {object} Step What one Undo takes back.
 * @property {Edit[]} edits
 * @property {string} sheet Of the workbook, or "".
 * @property {Record<string, Edit | null>} [amends] Earlier edits, by name, that it replaces or withdraws.
 * @property {boolean} [earliest] It was made before the journal began.
 */

/** @typedef {{ minConfidence: number }} Settings */
/**
 * @typedef {{ step?: Step, undo?: string, redo?: string, settings?: Settings }} Action Undo and redo name a step's id.
 */
/** @typedef {Action & { id: string }} Entry */

export class History {
  /** The steps in force, by id, the oldest first. @type {[string, Step][]} */
  done = [];
  /** @type {[string, Step][]} */
  undone = [];
  /** @type {Settings} */
  settings = { minConfidence: 0 };
  /** @type {Edit[]} */
  edits = [];
  /** The name of each of the edits, the same in every window. @type {string[]} */
  names = [];

  /** @param {Entry[]} entries @param {(step: Step) => boolean} [counts] */
  constructor(entries, counts = () => true) {
    for (const { id, step, undo, redo, settings } of entries) {
      if (settings) this.settings = settings;
      if (undo) move(undo, this.done, this.undone);
      if (redo) move(redo, this.undone, this.done);
      if (!step || !counts(step)) continue;
      if (step.earliest) this.done.unshift([id, step]);
      else this.done.push([id, step]);
      this.undone = [];
    }
    const amended = new Map(this.done.flatMap(([, step]) => Object.entries(step.amends ?? {})));
    for (const [id, step] of this.done) {
      for (const [at, made] of step.edits.entries()) {
        const name = `${id}/${at}`;
        const edit = amended.size && amended.has(name) ? amended.get(name) : made;
        if (!edit) continue;
        this.edits.push(edit);
        this.names.push(name);
      }
    }
  }
}

/**
 * Two windows may undo the same step; the second finds nothing to move.
 * @param {string} id @param {[string, Step][]} from @param {[string, Step][]} to
 */
function move(id, from, to) {
  const at = from.findLastIndex(([other]) => other === id);
  if (at >= 0) to.push(...from.splice(at, 1));
}
