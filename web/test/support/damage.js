import { GCProfiler, getHeapStatistics } from "node:v8";
import { deflateRawSync } from "node:zlib";
import * as fc from "fast-check";
import * as w from "./wire.js";

const EDGES = [0, 1, 127, 128, 2 ** 16, 2 ** 24, 2 ** 31 - 1, 2 ** 32, 2 ** 53 - 1, 2 ** 53, 2n ** 64n - 1n];
const replace = (bytes, at, length, others) =>
  Uint8Array.from([...bytes.subarray(0, at), ...others, ...bytes.subarray(at + length)]);

/** Each turns one message into any number, given a place in it, any byte, and another message. */
const DAMAGES = {
  flip: (bytes, at, any) => [replace(bytes, at, 1, [bytes[at] ^ (1 << (any % 8))])],
  set: (bytes, at, any) => [replace(bytes, at, 1, [any])],
  nudge: (bytes, at, any) => [replace(bytes, at, 1, [bytes[at] + (any % 5) - 2])],
  number: (bytes, at, any) => [replace(bytes, at, 1, w.bytesOf(w.uint(EDGES[any % EDGES.length])))],
  insert: (bytes, at, any) => [replace(bytes, at, 0, [any])],
  remove: (bytes, at, any) => [replace(bytes, at, 1 + (any % 4), [])],
  cut: (bytes, at) => [bytes.subarray(0, at)],
  append: (bytes, _at, _any, other) => [Uint8Array.from([...bytes, ...other])],
  deflate: (bytes) => [w.bytesOf(w.deflate(bytes.length, deflateRawSync(bytes)))],
  precede: (bytes, _at, _any, other) => [other, bytes],
  repeat: (bytes) => [bytes, bytes],
  lose: () => [],
};

/** Even over the whole range, where fast-check's own numbers favour its ends. */
const anywhere = fc.noBias(fc.nat(2 ** 20));

/** A few ways to damage a run of messages. */
export const damages = fc.array(
  fc.record({
    how: fc.noBias(fc.constantFrom(...Object.keys(DAMAGES))),
    message: anywhere,
    at: anywhere,
    any: fc.noBias(fc.nat(255)),
    other: anywhere,
  }),
  { minLength: 1, maxLength: 3 },
);

/** For each message, those that come in its place. */
export function damage(messages, chosen, others = messages) {
  const result = messages.map((bytes) => [bytes]);
  for (const { how, message, at, any, other } of chosen) {
    const place = message % messages.length;
    const [bytes = new Uint8Array(), ...rest] = result[place];
    result[place] = [...DAMAGES[how](bytes, at % (bytes.length + 1), any, others[other % others.length]), ...rest];
  }
  return result;
}

/** The milliseconds of CPU that some work takes, and all the bytes that it allocates, garbage and typed arrays included. */
export async function costOf(work) {
  const inUse = () => getHeapStatistics().used_heap_size + getHeapStatistics().external_memory;
  const profiler = new GCProfiler();
  const [before, cpu] = [inUse(), process.cpuUsage()];
  profiler.start();
  let collections;
  try {
    await work();
  } finally {
    collections = profiler.stop().statistics;
  }
  const size = ({ heapStatistics }) => heapStatistics.usedHeapSize + heapStatistics.externalMemory;
  const freed = collections.reduce((sum, { beforeGC, afterGC }) => sum + size(beforeGC) - size(afterGC), 0);
  return { bytes: inUse() - before + freed, cpuMs: process.cpuUsage(cpu).user / 1000 };
}
