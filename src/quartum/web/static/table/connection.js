// The server's copy of the open file. If the server has forgotten it, it is sent again.

import { ApiError, call, request } from "../api.js";

/** @import { Opened, Stage } from "./protocol.js" */
/** @import { KeptFile } from "./storage.js" */

/** @param {KeptFile} file @returns {Promise<Opened>} */
const upload = ({ name, data, reading }) => call("grids", { method: "POST", query: { name, ...reading }, body: data });

/** @param {unknown} error @param {number} status */
export const hasStatus = (error, status) => error instanceof ApiError && error.status === status;

export class Connection {
  #id;
  /** @type {Promise<void> | undefined} */
  #resending;

  /** @param {KeptFile} file @param {Opened} opened */
  constructor(file, opened) {
    this.file = file;
    this.opened = opened;
    this.#id = opened.id;
  }

  /** @param {KeptFile} file */
  static async open(file) {
    return new Connection(file, await upload(file));
  }

  /** @param {string} route @param {object} json @param {AbortSignal} [signal] */
  async post(route, json, signal) {
    const id = this.#id;
    try {
      return await request(`grids/${id}/${route}`, { json, signal });
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
      if (id === this.#id) await (this.#resending ??= this.#resend().finally(() => (this.#resending = undefined)));
      return request(`grids/${this.#id}/${route}`, { json, signal });
    }
  }

  /**
   * The JSON that a route answers.
   * @template T @param {string} route @param {object} json @param {AbortSignal} [signal] @returns {Promise<T>}
   */
  async ask(route, json, signal) {
    const answer = await (await this.post(route, json, signal)).json();
    signal?.throwIfAborted();
    return answer;
  }

  /** @returns {Promise<Stage | undefined>} */
  progress() {
    return call(`grids/${this.#id}/progress`).catch(() => undefined);
  }

  close() {
    request(`grids/${this.#id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  }

  async #resend() {
    this.#id = (await upload(this.file)).id;
  }
}
