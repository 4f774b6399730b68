/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`#${id} is missing, or is not a ${kind.name}`);
}

/** @type {(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings) => CanvasRenderingContext2D} */
export const penOf = (canvas, settings) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));

/** Sets text, never markup. @type {(id: string, text: string) => void} */
export function say(id, text) {
  const place = element(id, HTMLElement);
  if (place.textContent !== text) place.textContent = text;
}

/** @param {unknown} problem */
export const reasonOf = (problem) => (problem instanceof Error ? problem.message : String(problem));

/** Does something for the player, and tells them if it is refused. @type {(deed: () => unknown, noticeId?: string) => Promise<void>} */
export async function attempt(deed, noticeId = "notice") {
  try {
    await deed();
  } catch (problem) {
    say(noticeId, reasonOf(problem));
    element(noticeId, HTMLElement).animate({ opacity: [1, 1, 1, 0] }, 4000);
  }
}
