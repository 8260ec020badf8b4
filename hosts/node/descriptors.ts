// Blocking reads and writes. They spare the start of Node's streams, and nothing else waits to run meanwhile.
import { readSync, writeSync } from "node:fs";
import { attempt, codeOf } from "./errors.ts";

const CHUNK_BYTES = 256 * 1024;
/** One buffer serves file after file, unless two are read at once. */
let spare: Uint8Array | undefined;

/** Without `from` it reads on from where the descriptor stands, which pipes need. */
export function* readChunks(descriptor: number, name: string, from?: number): Iterable<Uint8Array> {
  // A Buffer finds a byte many times faster than a plain array does.
  const buffer = spare ?? Buffer.alloc(CHUNK_BYTES);
  spare = undefined;
  try {
    for (let at = from ?? null; ; ) {
      const length = attempt("read", name, () => patiently(() => readSync(descriptor, buffer, 0, CHUNK_BYTES, at)));
      if (length === 0) return;
      if (at !== null) at += length;
      yield buffer.subarray(0, length);
    }
  } finally {
    spare = buffer;
  }
}

export function writeAll(descriptor: number, name: string, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    done += attempt("write", name, () => patiently(() => writeSync(descriptor, bytes, done, bytes.length - done)));
  }
}

/** A pipe that its other end made non-blocking says EAGAIN instead of waiting. Windows ends one with EOF. */
function patiently(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
