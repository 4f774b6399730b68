import { Refusal, report } from "./errors.js";

/** @typedef {(rule: string, error: unknown) => void} Failed */

const MOST_FAILURES = 1000;

/** @returns {Failed} reports each kind of error once, since a rule runs many times a second. A refusal is no error */
export function failOnce() {
  const reported = new Set();
  return (rule, error) => {
    if (error instanceof Refusal) return;
    const message = error instanceof Error ? error.message : "it threw something that is not an Error";
    const kind = `${rule} ${message.replace(/-?\d[\d.e+-]*/g, "")}`;
    if (reported.has(kind) || reported.size >= MOST_FAILURES) return;
    reported.add(kind);
    report(new Error(`${rule} failed: ${message}`, { cause: error }));
  };
}
