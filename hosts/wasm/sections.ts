// Replaces whole sections of a WASM module.
import { textOf } from "../../src/core/bytes.ts";
import { type Bytes, join, list, name, Reader, sized } from "../../src/evidence/replay/sandbox/binary.ts";

export const SECTION = {
  custom: 0,
  imports: 2,
  table: 4,
  memory: 5,
  exports: 7,
  data: 11,
  dataCount: 12,
} as const;

const HEADER_BYTES = 8;

/** An edit that gives nothing drops its section. */
export function withSections(
  module: Uint8Array,
  edits: Record<number, (old: Reader) => Bytes | undefined>,
): Uint8Array<ArrayBuffer> {
  const reader = new Reader(module);
  const parts: Bytes[] = [reader.take(HEADER_BYTES)];
  while (!reader.ended) {
    const [id, old] = [reader.byte(), reader.sized()];
    const body = edits[id] ? edits[id](new Reader(old)) : old;
    if (body) parts.push([id], sized(body));
  }
  return join(parts) as Uint8Array<ArrayBuffer>;
}

const [TABLE, MEMORY] = [1, 2];

/** Takes imports of functions, tables and memories. */
export function withImportsFrom(module: Uint8Array, renamed: (from: string, field: string) => string[]): Uint8Array {
  const rename = (old: Reader): Bytes => {
    const names = renamed(textOf(old.sized()), textOf(old.sized()));
    const [start, kind] = [old.at, old.byte()];
    if (kind === TABLE) old.byte();
    const hasMaximum = (kind === TABLE || kind === MEMORY) && old.byte() === 1;
    old.number();
    if (hasMaximum) old.number();
    return join([...names.map(name), old.bytes.subarray(start, old.at)]);
  };
  return withSections(module, { [SECTION.imports]: (old) => list(old.list(() => rename(old))) });
}
