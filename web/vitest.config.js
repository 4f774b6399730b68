import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Live tests often wait on real clocks, so two at once keep a core busy. Each starts a JVM and a browser.
    maxWorkers: 2,
    // A process for each file costs more than most files' tests, so files share one, which is reset between them.
    isolate: false,
    setupFiles: ["test/support/reset.js"],
    testTimeout: 30_000,
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: "unit", include: ["test/*.test.js"] } },
      {
        extends: true,
        test: { name: "live", include: ["test/live/*.test.js"], globalSetup: ["test/support/stage-jar.js"] },
      },
    ],
  },
});
