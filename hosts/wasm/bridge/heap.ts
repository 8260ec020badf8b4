// QuickJS's allocator. It bounds the memory, and remembers a refusal, which a `catch` in the engine could hide.
import { free, malloc, realloc } from "./quickjs";

/** Before each block stands its size. */
const HEADER: usize = 8;
/** 0 for none. */
const LIMIT = memory.data(4, 4);
const EXHAUSTED = memory.data(4, 4);

export const isExhausted = (): bool => load<bool>(EXHAUSTED);

export function limitTo(bytes: usize): void {
  store<usize>(LIMIT, bytes);
  store<bool>(EXHAUSTED, false);
}

function refuses(size: usize): bool {
  const limit = load<usize>(LIMIT);
  if (limit !== 0 && (size > limit || (<u64>memory.size()) << 16 > <u64>limit)) store<bool>(EXHAUSTED, true);
  return isExhausted();
}

function marked(start: usize, size: usize): usize {
  if (start === 0) {
    store<bool>(EXHAUSTED, true);
    return 0;
  }
  store<usize>(start, size);
  return start + HEADER;
}

function allocate(_: usize, size: usize): usize {
  return refuses(size) ? 0 : marked(malloc(size + HEADER), size);
}

function sizeOf(block: usize): usize {
  return block === 0 ? 0 : load<usize>(block - HEADER);
}

function release(_: usize, block: usize): void {
  if (block !== 0) free(block - HEADER);
}

function allocateZeros(_: usize, count: usize, size: usize): usize {
  const block = allocate(0, count * size);
  if (block !== 0) memory.fill(block, 0, count * size);
  return block;
}

function reallocate(_: usize, block: usize, size: usize): usize {
  if (block === 0) return allocate(0, size);
  return size > sizeOf(block) && refuses(size) ? 0 : marked(realloc(block - HEADER, size + HEADER), size);
}

/** As JS_NewRuntime2 takes it. */
export function allocator(): usize {
  const table = memory.data(20, 4);
  store<u32>(table, allocateZeros.index, 0);
  store<u32>(table, allocate.index, 4);
  store<u32>(table, release.index, 8);
  store<u32>(table, reallocate.index, 12);
  store<u32>(table, sizeOf.index, 16);
  return table;
}
