import { getHeapStatistics } from "node:v8";
import { expect, test } from "vitest";

test("these tests run in a heap of 256 MB, so that the limits are tried in one", () => {
  expect(getHeapStatistics().heap_size_limit).toBeLessThanOrEqual(256 * 2 ** 20);
});
