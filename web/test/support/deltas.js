// The server's half of DELTAS. Like wire.js, it shares no code with the client and gives strings of "0" and "1".

/** A range coder whose interval is one big integer, so that it has no carries to handle. */
export class Answers {
  #low = 2n ** 31n;
  #range = 2 ** 31;
  #turns = 0;
  #learned;

  /** @param learned odds by name, which it adds to */
  constructor(learned = new Map()) {
    this.#learned = learned;
  }

  answer(chance, yes) {
    const bound = Math.floor(this.#range / 4096) * chance;
    if (!yes) this.#low += BigInt(bound);
    this.#range = yes ? bound : this.#range - bound;
    for (; this.#range < 2 ** 24; this.#turns++) {
      this.#range *= 256;
      this.#low *= 256n;
    }
    return this;
  }

  learn(name, yes) {
    const { chance, n } = this.#learned.get(name) ?? { chance: 2048, n: 1 };
    const s = Math.min(n, 16).toString(2).length;
    this.#learned.set(name, { chance: yes ? chance + ((4096 - chance) >> s) : chance - (chance >> s), n: n + 1 });
    return this.answer(chance, yes);
  }

  number(table, value) {
    const digits = (BigInt(value) + 1n).toString(2).slice(1);
    for (let i = 0; i <= digits.length; i++) this.learn(`${table} length ${Math.min(i, 15)}`, i < digits.length);
    for (const [i, digit] of [...digits].entries()) {
      if (digits.length > 6) this.answer(2048, digit === "1");
      else this.learn(`${table} of ${digits.length} after ${digits.slice(0, i)}`, digit === "1");
    }
    return this;
  }

  bits() {
    const last = this.#range < 2 ** 25 ? 2 : 1;
    const unit = 256n ** BigInt(4 - last);
    return ((this.#low + unit - 1n) / unit).toString(2).padStart(8 * (this.#turns + last), "0");
  }
}

/** One of a connection's two streams. */
export class Stream {
  #isPrivate;
  #learned = new Map();
  /** By component: the pasts of last time's entities, by id. */
  #pasts = new Map();

  constructor({ isPrivate = false } = {}) {
    this.#isPrivate = isPrivate;
  }

  /**
   * @param changes `{ [component]: { [id]: residuals } }`. A leaf with no count that changed has its delta's bits in
   *   place of a residual.
   * @param placeOf gives a newcomer's place
   */
  section(changes, placeOf, { afresh = false } = {}) {
    if (afresh) [this.#learned, this.#pasts] = [new Map(), new Map()];
    const out = new Answers(this.#learned).answer(1024, this.#isPrivate).answer(64, afresh);
    let previous = -1;
    let deltas = "";
    for (const [component, byId] of ascending(changes)) {
      out.number("stream", component - previous);
      previous = component;
      const rows = new Map(ascending(byId));
      const last = this.#pasts.get(component) ?? new Map();
      writeMembers(out, component, last, rows, placeOf);
      const pasts = Array.from(rows, ([id, row]) => [id, writeRow(out, component, row, last.get(id))]);
      this.#pasts.set(component, new Map(pasts));
      for (const row of rows.values()) deltas += row.filter((leaf) => typeof leaf === "string").join("");
    }
    return out.number("stream", 0).bits() + deltas;
  }
}

/** A section that starts its stream afresh, from `{ [component]: { [place]: residuals } }`. */
export const deltas = (changes, options) => new Stream(options).section(changes, (place) => place, { afresh: true });

const ascending = (object) =>
  Object.entries(object)
    .map(([key, value]) => [Number(key), value])
    .sort(([a], [b]) => a - b);

function writeMembers(out, component, last, rows, placeOf) {
  const newcomers = [...rows.keys()].filter((id) => !last.has(id));
  const same = newcomers.length === 0 && rows.size === last.size;
  out.learn(`${component} same`, same);
  if (same) return;
  for (const id of last.keys()) out.learn(`${component} again`, rows.has(id));
  out.number(`${component} newcomers`, newcomers.length);
  let next = 0;
  for (const place of newcomers.map((id) => placeOf(id))) {
    out.number(`${component} gap`, place - next);
    next = place + 1;
  }
}

/** Returns the new pasts. */
function writeRow(out, component, row, pasts = row.map(() => 15)) {
  let large = false;
  return row.map((given, index) => {
    const residual = typeof given === "string" ? 1 : given;
    const leaf = `${component} leaf ${Math.min(index, 15)}`;
    const context = `${leaf} context ${pasts[index] + (large ? 16 : 0)}`;
    const size = Math.abs(residual);
    out.learn(`${context} 0`, size > 0);
    if (size > 0) out.learn(`${context} 1`, residual < 0).learn(`${context} ${residual < 0 ? 3 : 2}`, size > 1);
    if (size > 1) out.number(`${leaf} excess`, size - 2);
    large ||= size > 2;
    return (4 * pasts[index] + (size > 1 ? 3 : residual < 0 ? 2 : size)) % 16;
  });
}
