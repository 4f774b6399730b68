// Writes the client's .d.ts files into a folder: node declare.js FOLDER

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";

const [folder] = process.argv.slice(2);
const here = import.meta.dirname;

execFileSync(
  process.execPath,
  [join(here, "node_modules/typescript/bin/tsc"), "--project", join(here, "tsconfig.declare.json"), "--outDir", folder],
  { stdio: "inherit" },
);
// The compiler writes nothing for a file that is a declaration already.
copyFileSync(join(here, "src/game.d.ts"), join(folder, "game.d.ts"));
