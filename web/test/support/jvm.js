import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));
export const JAVA = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin/java") : "java";

/**
 * For JVMs that live for seconds, which is too short for the optimising compiler to repay its work. One that cannot use
 * the archive of classes starts without it, and must not say so in the output that tests read.
 */
export const SHORT_LIVED = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xlog:cds*=off"];
