// QuickJS runs a regular expression from every place in a text. This passes over the places that its automaton rules out.
import { isFull, learn, MAYBE, MOST_CODE_BYTES, NO_MATCH, rootOf, startsOnlyAtEdge, UNKNOWN } from "./automaton";
import * as original from "./originals";
import { EDGE, OTHER } from "./steps";

const HEADER: usize = 8;
const STICKY: u8 = 32;
/** The automaton ignores guards that keep a search linear, so it looks no further than this from one place. */
const MOST_AHEAD: u32 = 200;

function isHalf(unit: u32): bool {
  return unit >> 11 === 27;
}

/** The first place from `at` on at which a match may start, or one past the end. */
function candidate<Unit>(code: usize, text: usize, at: u32, length: u32): u32 {
  const root = rootOf(code);
  const last: u32 = startsOnlyAtEdge(root) ? 0 : length;
  let before: u32 = at === 0 ? EDGE : min<u32>(load<Unit>(text + (at - 1) * sizeof<Unit>()), OTHER);
  for (; at <= last; at++) {
    const first: u32 = at < length ? <u32>load<Unit>(text + at * sizeof<Unit>()) : 0;
    let state = load<usize>(root + 4 * before);
    if (state === UNKNOWN) state = isFull() ? MAYBE : learn(code, root, before);
    before = min(first, OTHER);
    for (let ahead = at, unit = first; state !== NO_MATCH; ) {
      // Half of a character may be consumed with the other half.
      if (state === MAYBE || ahead - at === MOST_AHEAD || (sizeof<Unit>() === 2 && isHalf(unit))) return at;
      const char = ahead < length ? min(unit, OTHER) : EDGE;
      let next = load<usize>(state + 4 * char);
      if (next === NO_MATCH) break;
      if (next === UNKNOWN) next = isFull() ? MAYBE : learn(code, state, char);
      state = next;
      unit = ++ahead < length ? <u32>load<Unit>(text + ahead * sizeof<Unit>()) : 0;
    }
  }
  return length + 1;
}

/** lre_exec. */
export function search(
  found: usize,
  bytecode: usize,
  text: usize,
  from: u32,
  length: u32,
  isWide: i32,
  context: usize,
): i32 {
  if (load<u8>(bytecode) & STICKY || load<usize>(bytecode, 4) > MOST_CODE_BYTES) {
    return original.search(found, bytecode, text, from, length, isWide, context);
  }
  const code = bytecode + HEADER;
  // A search from inside a character goes back to its start.
  const isInside = isWide && from > 0 && from < length && isHalf(load<u16>(text + 2 * from));
  let result = isInside ? original.search(found, bytecode, text, from, length, isWide, context) : 0;
  for (let at = from; result === 0 && at <= length; at++) {
    at = isWide ? candidate<u16>(code, text, at, length) : candidate<u8>(code, text, at, length);
    if (at <= length) result = original.search(found, bytecode, text, at, length, isWide, context);
  }
  return result;
}
