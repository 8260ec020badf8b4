// A deterministic automaton for each regular expression, built as texts are met. It tells where no match can start.
// It takes a lookaround to hold and a counted loop to have any count, and rules nothing out past a step it does not know.
import { malloc } from "./quickjs";
import { consumingLength, EDGE, kindOf, mayConsume, mayHold, Op, OTHER } from "./steps";

// A state is an address in one pool. It begins with a row of the states that follow it, by character.
export const UNKNOWN: usize = 0;
export const NO_MATCH: usize = 1;
export const MAYBE: usize = 2;
const NEXT_IN_BUCKET: usize = 4 * (<usize>EDGE + 1);
// From here on a state is its own key: its expression's root, the kind of the last character, and the steps to take.
const ROOT: usize = NEXT_IN_BUCKET + 4;
const BEFORE: usize = ROOT + 4;
const COUNT: usize = BEFORE + 2;
const STEPS: usize = COUNT + 2;

/** The loop over the text, with which an expression begins unless it is sticky. */
const PREFIX: usize = 11;
/** So that a step's place fits in 16 bits. */
export const MOST_CODE_BYTES: usize = 0xffff;
const MOST_STEPS: usize = 2048;
/** Stands for a character that every step consumes. */
const ANY: u32 = EDGE + 1;

// The pool begins with a mark for each step that has been visited, the ways yet to follow, and a hash table's buckets.
const MARKS_BYTES: usize = 0x10000;
const FORKS_BYTES: usize = 0x8000;
const BUCKETS: usize = 8192;
const POOL_BYTES: usize = 4 * 1024 * 1024;
const POOL = memory.data(4, 4);
const FREE = memory.data(4, 4);
const MARK = memory.data(1);
/** Counts the times that the pool was emptied, from 1. */
const ERA = memory.data(4, 4);

function empty(): void {
  const tables = MARKS_BYTES + FORKS_BYTES + 4 * BUCKETS;
  memory.fill(load<usize>(POOL), 0, tables);
  store<usize>(FREE, load<usize>(POOL) + tables);
  store<u32>(ERA, load<u32>(ERA) + 1);
}

export function reservePool(): void {
  store<usize>(POOL, malloc(POOL_BYTES));
  empty();
}

/** Whether a new state, and the root and first state that it may need after that, would not fit. */
export function isFull(): bool {
  return load<usize>(FREE) + 3 * (STEPS + 2 * MOST_STEPS) > load<usize>(POOL) + POOL_BYTES;
}

/** Adds to the draft of a state the steps that a character leads to. False if a match may end before it. */
function follow(draft: usize, code: usize, at: usize, before: u32, char: u32): bool {
  const marks = load<usize>(POOL);
  const mark = load<u8>(MARK);
  const forks = marks + MARKS_BYTES;
  // A way ends by staying at a step that it has marked.
  for (let fork = forks; fork > forks || load<u8>(marks + at) !== mark; ) {
    if (load<u8>(marks + at) === mark) {
      fork -= 2;
      at = load<u16>(fork);
      continue;
    }
    store<u8>(marks + at, mark);
    const step = code + at;
    const op = <i32>load<u8>(step);
    const length = consumingLength(step);
    if (length > 0) {
      if (char !== ANY && !mayConsume(step, char)) continue;
      const count = <usize>load<u16>(draft, COUNT);
      if (count === MOST_STEPS) return false;
      store<u16>(draft + 2 * count, at + length, STEPS);
      store<u16>(draft, count + 1, COUNT);
    } else if ((op >= Op.TextStart && op <= Op.LineEnd) || (op >= Op.FirstBoundary && op <= Op.LastBoundary)) {
      if (mayHold(op, before, char === ANY ? OTHER : char)) at++;
    } else if (op === Op.SaveStart || op === Op.SaveEnd || op === Op.SetPosition || op === Op.CheckAdvance) at += 2;
    else if (op === Op.SaveReset) at += 3;
    else if (op === Op.SetCounter) at += 6;
    else if (op === Op.Goto || op === Op.Lookahead || op === Op.NegativeLookahead) at += 5 + load<usize>(step, 1);
    else if (op === Op.SplitGotoFirst || op === Op.SplitNextFirst || (op >= Op.Loop && op <= Op.LastSplittingLoop)) {
      at += op < Op.Loop ? 5 : op === Op.Loop ? 6 : 10;
      store<u16>(fork, at + load<usize>(code + at - 4));
      fork += 2;
    } else return false;
  }
  return true;
}

function draftOf(root: usize, before: u32): usize {
  const draft = load<usize>(FREE);
  store<usize>(draft, root, ROOT);
  store<u16>(draft, kindOf(before), BEFORE);
  store<u16>(draft, 0, COUNT);
  store<u8>(MARK, load<u8>(MARK) + 1);
  if (load<u8>(MARK) === 0) {
    memory.fill(load<usize>(POOL), 0, MARKS_BYTES);
    store<u8>(MARK, 1);
  }
  return draft;
}

function kept(draft: usize): usize {
  for (let at: usize = 0; at < ROOT - 4; at += 8) store<u64>(draft + at, 0);
  store<usize>(FREE, draft + ((STEPS + 2 * <usize>load<u16>(draft, COUNT) + 3) & ~3));
  return draft;
}

function interned(draft: usize): usize {
  const length = STEPS - ROOT + 2 * <usize>load<u16>(draft, COUNT);
  let hash: u32 = 0;
  for (let at: usize = 0; at < length; at += 2) hash = (hash + load<u16>(draft + at, ROOT)) * 0x9e3779b1;
  const bucket = load<usize>(POOL) + MARKS_BYTES + FORKS_BYTES + 4 * ((<usize>hash >> 16) % BUCKETS);
  for (let state = load<usize>(bucket); state !== 0; state = load<usize>(state, NEXT_IN_BUCKET)) {
    if (memory.compare(state + ROOT, draft + ROOT, length) === 0) return state;
  }
  store<usize>(draft, load<usize>(bucket), NEXT_IN_BUCKET);
  store<usize>(bucket, draft);
  return kept(draft);
}

function mayStartAfter(code: usize, before: u32): bool {
  const draft = draftOf(0, before);
  return !follow(draft, code, PREFIX, before, ANY) || load<u16>(draft, COUNT) > 0;
}

/**
 * A root is a state whose row goes by the character before a start. The first use replaces the expression's own loop by
 * a jump over it, and keeps the root in the gap.
 */
export function rootOf(code: usize): usize {
  if (isFull()) empty();
  const era = load<u32>(ERA);
  // 24 bits each.
  if (<i32>load<u8>(code) === Op.Goto && load<u32>(code, 4) >> 8 === era) {
    return load<usize>(POOL) + (load<usize>(code, 7) >> 8);
  }
  const isAnchored = !mayStartAfter(code, OTHER);
  const root = kept(draftOf(0, OTHER));
  store<usize>(root, isAnchored ? NO_MATCH : UNKNOWN, 4 * OTHER);
  store<u8>(code, Op.Goto);
  store<u64>(code, (load<u64>(code, 3) & 0xffff) | ((<u64>era) << 16) | ((<u64>(root - load<usize>(POOL))) << 40), 3);
  return root;
}

export function startsOnlyAtEdge(root: usize): bool {
  return load<usize>(root, 4 * OTHER) === NO_MATCH;
}

/** Works out an entry of a row that is still UNKNOWN. The pool must not be full. */
export function learn(code: usize, state: usize, char: u32): usize {
  const root = load<usize>(state, ROOT);
  const next = root === 0 ? firstState(code, state, char) : nextState(code, root, state, char);
  store<usize>(state + 4 * char, next);
  return next;
}

function firstState(code: usize, root: usize, before: u32): usize {
  if (kindOf(before) !== before) {
    const known = load<usize>(root + 4 * kindOf(before));
    return known === UNKNOWN ? learn(code, root, kindOf(before)) : known;
  }
  if (!mayStartAfter(code, before)) return NO_MATCH;
  const draft = draftOf(root, before);
  store<u16>(draft, 1, COUNT);
  store<u16>(draft, PREFIX, STEPS);
  return interned(draft);
}

function nextState(code: usize, root: usize, state: usize, char: u32): usize {
  const draft = draftOf(root, char);
  for (let index: usize = 0; index < <usize>load<u16>(state, COUNT); index++) {
    if (!follow(draft, code, load<u16>(state + 2 * index, STEPS), load<u16>(state, BEFORE), char)) return MAYBE;
  }
  return load<u16>(draft, COUNT) === 0 ? NO_MATCH : interned(draft);
}
