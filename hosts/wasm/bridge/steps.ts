// Reads the bytecode of a regular expression, as the pinned QuickJS compiles it.

// biome-ignore format: in the order of libregexp-opcode.h
export enum Op {
  Char = 1, CharAnyCase, Char32, Char32AnyCase, Dot, Any, Space, NotSpace, TextStart, LineStart, TextEnd, LineEnd,
  Goto, SplitGotoFirst, SplitNextFirst, SaveStart = 19, SaveEnd, SaveReset, Loop, FirstSplittingLoop,
  LastSplittingLoop = 26, SetCounter, FirstBoundary, LastBoundary = 31, Range = 36, RangeAnyCase, Range32,
  Range32AnyCase, Lookahead, NegativeLookahead, SetPosition, CheckAdvance,
}

/** Stands for every character past ASCII, or for one that is not known. */
export const OTHER: u32 = 128;
/** Stands before the first character of a text and after the last. */
export const EDGE: u32 = 129;

function isLetter(char: u32): bool {
  return (char | 32) - 97 < 26;
}

function isLineEnd(char: u32): bool {
  return char === 10 || char === 13;
}

function isWord(char: u32): bool {
  return isLetter(char) || char - 48 < 10 || char === 95;
}

/** One character for all those that no condition tells apart. */
export function kindOf(char: u32): u32 {
  return char >= OTHER ? char : isLineEnd(char) ? 10 : isWord(char) ? 95 : 32;
}

/** Whether a condition may hold between two characters. */
export function mayHold(op: i32, before: u32, after: u32): bool {
  if (op === Op.TextStart) return before === EDGE;
  if (op === Op.LineStart) return before >= OTHER || isLineEnd(before);
  if (op === Op.TextEnd || op === Op.LineEnd) return after >= OTHER || isLineEnd(after);
  if (before === OTHER || after === OTHER) return true;
  return (isWord(before) !== isWord(after)) === op < Op.FirstBoundary + 2;
}

/** The length of a step that consumes a character, and 0 for any other. */
export function consumingLength(step: usize): usize {
  const op = <i32>load<u8>(step);
  if (op >= Op.Char && op <= Op.NotSpace) return op < Op.Char32 ? 3 : op < Op.Dot ? 5 : 1;
  if (op < Op.Range || op > Op.Range32AnyCase) return 0;
  return 3 + (op < Op.Range32 ? 4 : 8) * <usize>load<u16>(step, 1);
}

function mayLieIn(low: u32, high: u32, char: u32, anyCase: bool): bool {
  if (char === OTHER) return anyCase || high >= OTHER;
  return char - low <= high - low || (anyCase && isLetter(char) && (char ^ 32) - low <= high - low);
}

export function mayConsume(step: usize, char: u32): bool {
  const op = <i32>load<u8>(step);
  if (char === EDGE) return false;
  if (op <= Op.Char32AnyCase) {
    const wanted: u32 = op < Op.Char32 ? load<u16>(step, 1) : load<u32>(step, 1);
    return mayLieIn(wanted, wanted, char, op % 2 === 0);
  }
  if (op <= Op.NotSpace) {
    if (char === OTHER || op === Op.Any) return true;
    return op === Op.Dot ? !isLineEnd(char) : (char === 32 || char - 9 < 5) === (op === Op.Space);
  }
  const width: usize = op < Op.Range32 ? 2 : 4;
  const mask: u32 = width === 2 ? 0xffff : u32.MAX_VALUE;
  for (let pair = step + 3, end = step + consumingLength(step); pair < end; pair += 2 * width) {
    if (mayLieIn(load<u32>(pair) & mask, load<u32>(pair + width) & mask, char, op % 2 === 1)) return true;
  }
  return false;
}
