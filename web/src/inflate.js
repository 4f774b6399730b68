import { Disconnected, malformed } from "./errors.js";
import { Writer } from "./writer.js";

// A browser inflates all of a chunk before anyone can object, and Deflate can grow a thousandfold.
const SLICE_BYTES = 4096;

/**
 * Inflates raw Deflate, giving up as soon as it passes the length that was declared for it.
 * @param {Uint8Array} bytes
 * @param {number} length
 * @returns {Promise<Uint8Array>}
 */
export async function inflate(bytes, length) {
  let start = 0;
  const slices = new ReadableStream({
    pull(controller) {
      if (start >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(start, start + SLICE_BYTES));
      start += SLICE_BYTES;
    },
  });
  const chunks = slices.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const output = new Writer();
  try {
    for (let next = await chunks.read(); !next.done; next = await chunks.read()) {
      if (output.length + next.value.length > length) throw malformed("DEFLATE holds more than it declared");
      output.raw(next.value);
    }
  } catch (error) {
    chunks.cancel().catch(() => {});
    throw error instanceof Disconnected ? error : malformed("DEFLATE does not hold valid Deflate");
  }
  if (output.length < length) throw malformed("DEFLATE holds less than it declared");
  return output.finish();
}
