// Keeps some small blocks at hand as they are freed. To QuickJS's own allocator and its accounts they are still in use.
import * as original from "./originals";

/** Up to 120 bytes, QuickJS has a class of blocks for each multiple of 8. */
const CLASSES: usize = 15;
const MOST_KEPT: u32 = 512;
/** For each class, the block that was freed last. A kept block holds the one before it, and how many there are. */
const KEPT = memory.data(4 * <i32>CLASSES, 4);
const NO_ARENA: u32 = 0xffff;

/** js_malloc_rt. */
export function allocateBlock(runtime: usize, size: usize): usize {
  const kind = (size - 1) >> 3;
  if (kind < CLASSES) {
    const list = kind << 2;
    const block = load<usize>(list, KEPT);
    if (block !== 0) {
      store<usize>(list, load<usize>(block), KEPT);
      return block;
    }
  }
  return original.allocateBlock(runtime, size);
}

/** js_free_rt. Eight bytes before a block stand its place in an arena, and then its class. */
export function releaseBlock(runtime: usize, block: usize): void {
  if (block === 0) return;
  const header = load<u32>(block - 8);
  const kind: usize = (header >> 16) & 0xff;
  if (kind < CLASSES && (header & 0xffff) !== NO_ARENA) {
    const list = kind << 2;
    const last = load<usize>(list, KEPT);
    const count: u32 = last === 0 ? 0 : load<u32>(last, 4);
    if (count < MOST_KEPT) {
      store<u32>(block, count + 1, 4);
      store<usize>(block, last);
      store<usize>(list, block, KEPT);
      return;
    }
  }
  original.releaseBlock(runtime, block);
}
