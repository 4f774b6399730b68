import { defineConfig } from "vitest/config";

// The limits must hold in so small a heap. With the young generation's three spaces, it comes to 256 MB.
const SMALL_HEAP = ["--max-old-space-size=232", "--max-semi-space-size=8"];

export default defineConfig({
  test: {
    // Live tests often wait on real clocks, so two at once keep a core busy. Many start a JVM or a browser.
    maxWorkers: 2,
    // A process for each file costs more than most files' tests, so files share one, which is reset between them.
    isolate: false,
    setupFiles: ["test/support/reset.js"],
    testTimeout: 30_000,
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: "unit", include: ["test/*.test.js"], execArgv: SMALL_HEAP } },
      {
        extends: true,
        test: {
          name: "live",
          include: ["test/live/*.test.js"],
          globalSetup: ["test/support/stage.js"],
          // Node loads the client and the examples itself, once. Vitest would make slower copies for each file.
          server: { deps: { external: [/\/web\/src\//, /\/examples\/src\//] } },
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
