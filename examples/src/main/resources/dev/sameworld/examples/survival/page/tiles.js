// Downloads the terrain that the room has pinned, and says how that is going.

import { fetchContent } from "/sameworld/index.js";
import { Cover } from "./art/cover.js";
import { capitalised, element, setText } from "./panels.js";

/** @typedef {import("/sameworld/index.js").ContentPin} ContentPin */

const dialog = element("loading", HTMLDialogElement);
const bar = element("loaded", HTMLProgressElement);
const retry = element("retry", HTMLButtonElement);

export class Tiles {
  /**
   * Undefined until the pinned package is whole.
   * @type {Cover | undefined}
   */
  cover;
  #loading = new AbortController();
  #loadedHash = "";

  /** @param {import("/sameworld/index.js").Client} client */
  constructor(client) {
    // A rule may move the pin on, and a restarted server may give another address.
    client.onAdded("ContentPin", (_, pin) => this.#load(pin));
    client.onChanged("ContentPin", (_, pin) => this.#load(pin));
    client.onClose(() => this.#stop());
  }

  #stop() {
    this.#loading.abort();
    dialog.close();
  }

  /** @param {Required<ContentPin>} pin */
  async #load(pin) {
    if (this.cover && pin.sha256 === this.#loadedHash) return;
    this.#stop();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.cover = undefined;
    showLoading({ bytes: 0, totalBytes: 0 });
    dialog.showModal();
    try {
      const content = await fetchContent(pin, { signal, onProgress: showLoading });
      const paths = [...content.files.keys()];
      const texts = await Promise.all(paths.map((path) => content.text(path)));
      signal.throwIfAborted();
      this.cover = new Cover(new Map(paths.map((path, i) => [path, texts[i]])));
      this.#loadedHash = pin.sha256;
      dialog.close();
    } catch (why) {
      if (!signal.aborted) showMissing(why, () => this.#load(pin));
    }
  }
}

/** @param {import("/sameworld/index.js").ContentProgress} progress */
function showLoading({ bytes, totalBytes, problem }) {
  const amount = totalBytes
    ? `${bytes.toLocaleString()} of ${totalBytes.toLocaleString()} bytes`
    : "Asking for the map";
  setText("loading-title", "Loading the valley");
  setText("loading-note", problem ? `${sentence(problem)}…` : amount);
  if (totalBytes) bar.value = bytes / totalBytes;
  else bar.removeAttribute("value");
  bar.hidden = false;
  retry.hidden = true;
}

/** @type {(why: unknown, again: () => void) => void} */
function showMissing(why, again) {
  setText("loading-title", "The valley's terrain is missing");
  setText("loading-note", sentence(why instanceof Error ? why.message : String(why)));
  bar.hidden = true;
  retry.hidden = false;
  retry.onclick = again;
  retry.focus();
}

/** @param {string} text which may start with a URL */
const sentence = (text) => (text.startsWith("http") ? text : capitalised(text));
