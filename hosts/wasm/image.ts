// Loads the engine into the interpreter once, at build time, and keeps the memory that results as the module's data.
// So an instance is ready as soon as it exists, and a host makes a new one for each call.
import { textOf, utf8 } from "../../src/core/bytes.ts";
import {
  type Bytes,
  join,
  list,
  type Reader,
  signed,
  sized,
  unsigned,
} from "../../src/evidence/replay/sandbox/binary.ts";
import { SECTION, withSections } from "./sections.ts";

const EXPORTS = ["memory", "abiVersion", "run"];
const PAGE_BYTES = 65536;
/** QuickJS's stack, but for the bridge's data at its far end. Between calls it holds nothing. */
const STACK = [PAGE_BYTES, 16 * PAGE_BYTES] as const;
/** Runs of zeros that are this long are left out. */
const BLOCK_BYTES = 4096;
/** Free memory that is enough for a small log. wazero copies the whole memory to grow it. */
const ROOM_BYTES = 4 * 1024 * 1024;

interface Exports {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
  start(): void;
  compile(source: number, length: number): number;
  keep(bytes: number, length: number): void;
  evaluate(bytes: number, length: number): number;
  failure(): number;
}

export class Interpreter {
  readonly exports: Exports;

  constructor(module: WebAssembly.Module) {
    const refuse = (): never => {
      throw new Error("The engine asks its host while it is being loaded.");
    };
    this.exports = new WebAssembly.Instance(module, { deedlog: { ask: refuse, take: refuse } })
      .exports as unknown as Exports;
    this.exports.start();
  }

  get memory(): Buffer {
    return Buffer.from(this.exports.memory.buffer);
  }

  /** Lends the bytes, with a zero after them, and leaves no trace of them. */
  lend<T>(bytes: Uint8Array, job: (address: number, length: number) => T): T {
    const address = this.exports.malloc(bytes.length + 1);
    this.memory.set(join([bytes, [0]]), address);
    const result = job(address, bytes.length);
    this.memory.fill(0, address, address + bytes.length);
    this.exports.free(address);
    return result;
  }

  /** What was thrown last. */
  failure(): string {
    const text = this.exports.failure();
    return textOf(this.memory.subarray(text, this.memory.indexOf(0, text)));
  }

  fail(): never {
    throw new Error(`QuickJS refuses the engine: ${this.failure()}`);
  }

  compile(source: string): Uint8Array {
    return this.lend(utf8(source), (address, length) => {
      const size = this.exports.malloc(4);
      this.memory.writeUInt32LE(length, size);
      const bytecode = this.exports.compile(address, size) || this.fail();
      return Uint8Array.from(this.memory.subarray(bytecode, bytecode + this.memory.readUInt32LE(size)));
    });
  }
}

function segmentsOf(memory: Buffer): Bytes[] {
  const zeros = Buffer.alloc(BLOCK_BYTES);
  const segments: Bytes[] = [];
  for (let [start, at] = [0, 0]; at <= memory.length; at += BLOCK_BYTES) {
    if (at < memory.length && !zeros.equals(memory.subarray(at, at + BLOCK_BYTES))) continue;
    if (at > start) segments.push(join([[0, 0x41, ...signed(start), 0x0b], sized(memory.subarray(start, at))]));
    start = at + BLOCK_BYTES;
  }
  return segments;
}

function publicExports(old: Reader): Bytes {
  const all = old.list(() => ({ name: old.sized(), rest: [old.byte(), ...unsigned(old.number())] }));
  return list(
    all.filter(({ name }) => EXPORTS.includes(textOf(name))).map(({ name, rest }) => join([sized(name), rest])),
  );
}

export function withImage(binary: Uint8Array, scripts: { engine: string; sqlite: string }): Uint8Array {
  const module = new WebAssembly.Module(binary as Uint8Array<ArrayBuffer>);
  // Compiling leaves litter, so it has an interpreter of its own.
  const [compiler, loaded] = [new Interpreter(module), new Interpreter(module)];
  loaded.lend(compiler.compile(scripts.sqlite), loaded.exports.keep);
  if (!loaded.lend(compiler.compile(scripts.engine), loaded.exports.evaluate)) loaded.fail();
  loaded.exports.free(loaded.exports.malloc(ROOM_BYTES));
  const memory = loaded.memory.fill(0, ...STACK);
  return withSections(binary, {
    [SECTION.custom]: () => undefined,
    [SECTION.dataCount]: () => undefined,
    [SECTION.memory]: () => [1, 0, ...unsigned(memory.length / PAGE_BYTES)],
    [SECTION.exports]: publicExports,
    [SECTION.data]: () => list(segmentsOf(memory)),
  });
}
