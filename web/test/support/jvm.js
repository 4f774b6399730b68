import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));
export const JAVA = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin/java") : "java";

/**
 * For JVMs that live for seconds, which is too short for the optimising compiler to repay its work, or the quick one for
 * code that only starts them. One that cannot use the archive of classes starts without it, and must not say so in the
 * output that tests read.
 */
export const SHORT_LIVED = [
  "-XX:TieredStopAtLevel=1",
  "-XX:CompileThresholdScaling=5",
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-Xlog:cds*=off",
];

/** The command and arguments that run another of the JDK's programs. */
export const jdkTool = (name, args) => [
  JAVA.replace(/java$/, name),
  [...SHORT_LIVED.map((flag) => `-J${flag}`), ...args],
];
