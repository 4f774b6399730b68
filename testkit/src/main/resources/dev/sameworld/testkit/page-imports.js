// A hook that has Node import modules as a page would.

/** @typedef {{ url: string, format?: string }} Resolved */

const CLIENT = "/sameworld/";

/**
 * @param {string} specifier
 * @param {unknown} context
 * @param {(specifier: string, context: unknown) => Promise<Resolved>} next
 * @returns {Promise<Resolved>}
 */
export async function resolve(specifier, context, next) {
  const path = specifier === "sameworld" ? `${CLIENT}index.js` : specifier;
  const wanted = path.startsWith(CLIENT) ? new URL(`../web/${path.slice(CLIENT.length)}`, import.meta.url).href : path;
  const resolved = await next(wanted, context);
  // A page's files have no package.json to say what they are.
  const ofPage = resolved.url.endsWith(".js") && !resolved.url.includes("/node_modules/");
  return ofPage ? { ...resolved, format: "module" } : resolved;
}
