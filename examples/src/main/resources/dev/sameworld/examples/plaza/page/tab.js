/**
 * A value that outlives a reload of this tab, and that a duplicate of the tab does not get.
 *
 * Duplicating a tab copies its sessionStorage, and two tabs with one credential would put each other out of the room.
 * So the value is in storage only between one page and the next.
 * @param {string} key
 * @returns {{ value: string | undefined }}
 */
export function tabMemory(key) {
  const memory = { value: take(key) };
  addEventListener("pagehide", () => {
    if (memory.value) storage()?.setItem(key, memory.value);
  });
  // The Back button can revive this very page.
  addEventListener("pageshow", () => take(key));
  return memory;
}

/** @param {string} key */
function take(key) {
  const value = storage()?.getItem(key) ?? undefined;
  storage()?.removeItem(key);
  return value;
}

/** A browser that blocks cookies throws here. Each reload is then a new player. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}
