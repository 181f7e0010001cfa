// The server's copy of the open file. If the server has forgotten it, it is sent again.

import { ApiError, about, call, request } from "../api.js";

const POLL_MILLISECONDS = 400;

export class Connection {
  #id;

  constructor(file) {
    this.file = file;
  }

  async upload() {
    const { name, data, reading } = this.file;
    const grid = await call("tables", { method: "POST", query: { name, ...reading }, body: data });
    this.#id = grid.id;
    return grid;
  }

  /** Posts to a route of this table, and reports its stage while it waits. */
  async ask(route, json, onProgress, signal) {
    let waiting = true;
    const poll = setInterval(async () => {
      const stage = await call(`tables/${this.#id}/progress`).catch(() => null);
      if (stage && waiting) onProgress(stage);
    }, POLL_MILLISECONDS);
    const send = () => request(`tables/${this.#id}/${route}`, { json, signal });
    try {
      return await send().catch((error) => (error.status === 404 ? this.upload().then(send) : Promise.reject(error)));
    } finally {
      waiting = false;
      clearInterval(poll);
    }
  }

  close() {
    request(`tables/${this.#id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  }
}

export async function readFile(chosen) {
  if (chosen.size > about.max_upload) {
    throw new ApiError(`${chosen.name} has more than ${about.max_upload >> 20} MB. For it, use quartum fill.`, 413);
  }
  return { name: chosen.name, data: await chosen.arrayBuffer(), reading: {} };
}

export async function readExample() {
  const data = await (await request("example")).arrayBuffer();
  const credit = "From Wiktionary by way of CoNLL-SIGMORPHON 2017, CC BY-SA, with gaps and five typos put in.";
  return { name: "spanish-verbs.csv", data, reading: {}, credit };
}
