// Calls the admin API. The key lives in this tab's storage and goes only in a header, never in a URL or a cookie.

const STORED = "sameworld-admin-key";

export class ApiError extends Error {
  /** @param {number} status 0 if there was no answer @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Takes the key out of the link, so that it is not left in the address bar. */
export function takeKeyFromLink() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key === null) return;
  useKey(key);
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} key */
export function useKey(key) {
  sessionStorage.setItem(STORED, key.replace(/[^!-~]/g, ""));
}

/** @param {(string | number)[]} parts */
export function path(...parts) {
  return parts.map(encodeURIComponent).join("/");
}

/**
 * @param {string} method
 * @param {string} to a path under /api
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function call(method, to, body) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(STORED) ?? ""}` };
  const response = await fetch(`api/${to}`, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new ApiError(0, "the server does not answer");
  });
  const answer = await response.json();
  if (!response.ok) throw new ApiError(response.status, answer.error);
  return answer;
}

/** @param {string} to @param {Record<string, string | number | null>} [query] those that are null are left out */
export function get(to, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value === null ? [] : [[name, String(value)]]));
  return call("GET", given.length === 0 ? to : `${to}?${new URLSearchParams(given)}`);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
