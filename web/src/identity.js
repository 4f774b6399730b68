import { Disconnected } from "./errors.js";
import { callSafely } from "./listeners.js";
import { checkCredential } from "./settings.js";
import { tabCredentials } from "./tab.js";

/** @import { Address } from "./address.js" */
/** @import { Settings } from "./settings.js" */

/** Who the player is: the credential, and the place where it is kept. */
export class Identity {
  #store;
  /** The one last presented or granted. It serves when the store has none, so a store that fails loses no player. */
  credential;

  /**
   * @param {Settings} settings
   * @param {Address} address
   */
  constructor({ credential, credentials }, address) {
    this.#store = credentials ?? (credential === undefined ? tabCredentials(address.game) : undefined);
    this.credential = credential ?? "";
  }

  /**
   * Asks the store, whose token may have been renewed.
   * @returns {Promise<string> | string} what to present
   */
  load() {
    const store = this.#store;
    if (!store) return this.credential;
    return (async () => store.load())().then(
      (loaded) => checkCredential(loaded ?? "") || this.credential,
      (cause) => {
        // Renewing a token takes the network, which may be just what is down.
        throw new Disconnected("unavailable", `the credential could not be loaded: ${cause}`, { cause });
      },
    );
  }

  /**
   * @param {string} presented in JOIN
   * @param {string} granted by WELCOME
   */
  keep(presented, granted) {
    this.credential = granted || presented;
    if (this.credential !== presented) callSafely(() => this.#store?.save(granted));
  }
}
