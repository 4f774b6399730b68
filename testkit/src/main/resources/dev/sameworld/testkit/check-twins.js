// Started by NodeRunner.java, with the URL of a game's twins. It says what is wrong, and exits with 1 if anything is.

import { readFileSync, writeSync } from "node:fs";
import { register } from "node:module";
import process from "node:process";

register("./page-imports.js", import.meta.url);

const STDOUT = 1;

// Only now can "/sameworld/" be imported.
const { replay } = await import("./replay.js");
const { twins } = await import(process.argv[2]);
const problems = replay(readFileSync(new URL("../trace", import.meta.url)), twins);
writeSync(STDOUT, problems.join("\n"));
// The game's module may have left a timer running.
process.exit(problems.length > 0 ? 1 : 0);
