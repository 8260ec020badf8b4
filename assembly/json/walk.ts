// Finding things in text that is known to be canonical.
import { CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, OPEN_ARRAY, OPEN_OBJECT, QUOTE, startsWith } from "./ascii";
import { skipString } from "./string";

/** The address of a member's value in an object, or 0. `label` is the key with its quotes and colon. */
export function findMember(object: usize, label: string): usize {
  for (let at = object; load<u8>(at) !== CLOSE_OBJECT && load<u8>(at, 1) === QUOTE; at = skipMember(at + 1)) {
    if (startsWith(at + 1, label)) return at + 1 + label.length;
  }
  return 0;
}

/** The address of the comma or brace after a member. */
function skipMember(at: usize): usize {
  for (let depth = 0; ; ) {
    const char = load<u8>(at);
    if (depth === 0 && (char === COMMA || char === CLOSE_OBJECT)) break;
    if (char === OPEN_OBJECT || char === OPEN_ARRAY) depth++;
    else if (char === CLOSE_OBJECT || char === CLOSE_ARRAY) depth--;
    at = char === QUOTE ? skipString(at) : at + 1;
  }
  return at;
}

/** The address of the next member's value that is a string of at least that many bytes, or 0. `at` is in no string. */
export function findLongString(at: usize, end: usize, shortest: usize): usize {
  while (end - at >= shortest) {
    const next = load<u8>(at) === QUOTE ? skipString(at) : at + 1;
    if (next - at >= shortest && load<u8>(at - 1) === COLON) return at;
    at = next;
  }
  return 0;
}

export function isArrayOfStrings(at: usize): bool {
  if (load<u8>(at) !== OPEN_ARRAY) return false;
  if (load<u8>(at, 1) === CLOSE_ARRAY) return true;
  do {
    if (load<u8>(at, 1) !== QUOTE) return false;
    at = skipString(at + 1);
  } while (load<u8>(at) === COMMA);
  return true;
}
