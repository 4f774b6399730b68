import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { LONG } from "./long.js";
import { PATIENCE_MS } from "./programs.js";

/** Painting with no graphics card is most of what a page costs, so only the long run has a screen's rate and pixels. */
const FRAME_GAP_MS = LONG ? 0 : 100;
const DEVICE_SCALE = LONG ? 1 : 0.25;

/**
 * Runs Chromium for a file's tests. The function that it returns opens a window, which closes with the test, and which
 * fails the test if a page throws or asks another server for anything but content.
 */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    if (!process.env.CHROMIUM) throw new Error("set CHROMIUM to the path of a browser, or run scripts/test");
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  });
  afterAll(() => browser?.close());

  return async (address, options = {}) => {
    const context = await browser.newContext({
      baseURL: address.href,
      viewport: { width: 640, height: 480 },
      deviceScaleFactor: DEVICE_SCALE,
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const problems = [];
    context.on("weberror", (error) => problems.push(String(error.error())));
    context.on("request", (request) => {
      const { origin, hostname, pathname } = new URL(request.url());
      const isContent = hostname === address.hostname && /^\/(packages|files)\//.test(pathname);
      if (origin !== address.origin && !isContent) problems.push(`a request for ${request.url()}`);
    });
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    await context.addInitScript(watchDrawing, FRAME_GAP_MS);
    return context;
  };
}

/** Runs in the page. Keeps what recent frames drew, and lets a test withhold frames as a browser does from a hidden tab. */
function watchDrawing(frameGapMs) {
  const drawing = { frames: [], withheld: undefined };
  globalThis.drawing = drawing;
  let shapes = [];
  for (const method of ["fillText", "fillRect"]) {
    const draw = CanvasRenderingContext2D.prototype[method];
    CanvasRenderingContext2D.prototype[method] = function (...args) {
      shapes.push(method === "fillText" ? { text: args[0], x: args[1], y: args[2] } : { x: args[0], y: args[1] });
      draw.apply(this, args);
    };
  }
  const request = requestAnimationFrame;
  let lastFrameMs = -Infinity;
  globalThis.requestAnimationFrame = (callback) => {
    const frame = (nowMs) => {
      lastFrameMs = nowMs;
      if (drawing.withheld) drawing.withheld.push(callback);
      else drawing.run(callback, nowMs);
    };
    setTimeout(() => request(frame), lastFrameMs + frameGapMs - performance.now());
  };
  drawing.run = (callback, nowMs) => {
    shapes = [];
    const startMs = performance.now();
    callback(nowMs);
    drawing.frames = [...drawing.frames.slice(-999), { startMs, endMs: performance.now(), shapes }];
  };
}

/** What the last frame drew: each text and rectangle, with its place. */
export function drawn(page) {
  return page.evaluate(() => drawing.frames.at(-1)?.shapes ?? []);
}

export function withholdFrames(page) {
  return page.evaluate(() => {
    drawing.withheld = [];
  });
}

export function resumeFrames(page) {
  return page.evaluate(() => {
    const callbacks = drawing.withheld;
    drawing.withheld = undefined;
    for (const callback of callbacks) requestAnimationFrame(callback);
  });
}
