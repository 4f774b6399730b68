/** @typedef {{ path: string, size: number, sha256: string }} Entry */

export const MAX_MANIFEST_BYTES = 16 << 20;
export const LABEL = /^[A-Za-z0-9][A-Za-z0-9._+-]{0,63}$/;
export const SHA256 = /^[0-9a-f]{64}$/i;

const FORMAT = 1;
const MAX_FILES = 65_536;
const MAX_NESTING = 32;
/** Four times what the most files take. */
const MAX_VALUES = 2 ** 20;
const MAX_FILE_BYTES = 2 ** 40;
const MAX_PATH_BYTES = 1024;
const MAX_PATH_DEPTH = 32;
const MAX_NAME_BYTES = 255;
const utf8 = new TextEncoder();

/**
 * Quotes enough of a stranger's value to find it by.
 * @param {unknown} value
 */
export const brief = (value) => String(JSON.stringify(value)).slice(0, 80);

/**
 * @param {Uint8Array} bytes
 * @param {{ name: string, version: string }} wanted
 * @returns {Map<string, Entry>} by path. Throws an error that says what is wrong
 */
export function parseManifest(bytes, { name, version }) {
  const text = savedText(bytes);
  checkShape(text);
  const manifest = JSON.parse(text);
  if (manifest?.format !== FORMAT) {
    throw new Error(`it has format ${brief(manifest?.format)}, and this version of Sameworld reads format ${FORMAT}`);
  }
  if (manifest.name !== name || manifest.version !== version) {
    throw new Error(`it is of ${brief(manifest.name)} ${brief(manifest.version)}`);
  }
  if (!Array.isArray(manifest.files) || manifest.files.length > MAX_FILES) {
    throw new Error(`"files" must be a list of up to ${MAX_FILES}`);
  }
  const entries = new Map();
  const sizes = new Map();
  for (const file of manifest.files) {
    const entry = checkEntry(file ?? {});
    if (entries.has(entry.path)) throw new Error(`it lists ${brief(entry.path)} twice`);
    if ((sizes.get(entry.sha256) ?? entry.size) !== entry.size) throw new Error("it gives two sizes for one SHA-256");
    entries.set(entry.path, entry);
    sizes.set(entry.sha256, entry.size);
  }
  return entries;
}

/**
 * Takes UTF-8 or UTF-16, with or without a byte order mark, as the Java client does.
 * @param {Uint8Array} bytes
 */
function savedText(bytes) {
  const [first, second] = bytes;
  const bigEndian = first === 0 || (first === 0xfe && second === 0xff);
  const littleEndian = second === 0 || (first === 0xff && second === 0xfe);
  const encoding = bigEndian ? "UTF-16BE" : littleEndian ? "UTF-16LE" : "UTF-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`the text is not ${encoding}; save it as UTF-8`, { cause });
  }
}

/**
 * `JSON.parse` follows any depth, and a value can take twenty times its bytes.
 * @param {string} json
 */
function checkShape(json) {
  for (let i = 0, depth = 0, values = 1, quoted = false; i < json.length; i++) {
    const character = json[i];
    if (character === "\\") i++;
    else if (character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (character === "[" || character === "{") [depth, values] = [depth + 1, values + 1];
    else if (character === ",") values++;
    else if (character === "]" || character === "}") depth--;
    if (depth > MAX_NESTING) throw new Error(`it nests more than ${MAX_NESTING} deep`);
    if (values > MAX_VALUES) throw new Error(`it has more than ${MAX_VALUES} values`);
  }
}

/**
 * The store goes by hash and never sees a path, but a game may write the files out.
 * @param {Record<string, any>} file
 * @returns {Entry}
 */
function checkEntry({ path, size, sha256 }) {
  checkPath(path);
  if (!Number.isInteger(size) || size < 0 || size > MAX_FILE_BYTES)
    throw new Error(`${brief(path)} has the size ${brief(size)}`);
  if (typeof sha256 !== "string" || !SHA256.test(sha256)) throw new Error(`${brief(sha256)} is not a SHA-256`);
  return { path, size, sha256: sha256.toLowerCase() };
}

/** @param {unknown} path */
function checkPath(path) {
  if (typeof path !== "string" || /[\\\p{Cc}\p{Cs}]|(^|\/)\.{0,2}(\/|$)/u.test(path)) {
    throw new Error(`the path ${brief(path)} is not one inside the package`);
  }
  /** @param {string} problem */
  const invalid = (problem) => new Error(`the path ${brief(path)} ${problem}`);
  if (isLonger(path, MAX_PATH_BYTES)) throw invalid(`is over ${MAX_PATH_BYTES} bytes long`);
  const names = path.split("/");
  if (names.length > MAX_PATH_DEPTH) throw invalid(`is over ${MAX_PATH_DEPTH} names deep`);
  if (names.some((name) => isLonger(name, MAX_NAME_BYTES))) throw invalid(`has a name of over ${MAX_NAME_BYTES} bytes`);
}

/**
 * Few need encoding to tell, since no UTF-16 unit takes more than three bytes.
 * @param {string} text
 * @param {number} bytes of UTF-8
 */
function isLonger(text, bytes) {
  return 3 * text.length > bytes && utf8.encode(text).length > bytes;
}
