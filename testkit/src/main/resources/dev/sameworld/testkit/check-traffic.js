// Started by NodeRunner.java. It says where the first replica differs, and exits with 1 if one does.

import { readFileSync, writeSync } from "node:fs";
import { register } from "node:module";
import process from "node:process";

register("./page-imports.js", import.meta.url);

const STDOUT = 1;

// Only now can "/sameworld/" be imported.
const { replay } = await import("./traffic.js");
const problem = await replay(readFileSync(new URL("../trace", import.meta.url)));
writeSync(STDOUT, problem ?? "");
process.exit(problem ? 1 : 0);
