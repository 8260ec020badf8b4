// RegExp's methods, for a plain expression and a plain string. The standard's way looks up a dozen properties each time.
import {
  ARRAY_CLASS,
  charactersOf,
  isFlatString,
  isObject,
  lengthOf,
  OBJECT_SHAPE,
  OBJECT_VALUES,
  retained,
  widthOf,
} from "./layout";
import * as original from "./originals";
import * as js from "./quickjs";
import { Value } from "./quickjs";
import { search } from "./search";
import { freeValue } from "./values";

const CONTEXT_PATTERN_SHAPE: usize = 40;
const CONTEXT_MATCH_SHAPE: usize = 44;
const PATTERN_BYTECODE: usize = 28;
const ARRAY_ROOM: usize = 24;
const ARRAY_ITEMS: usize = 28;
const ARRAY_COUNT: usize = 32;
const GLOBAL: u16 = 1;
const STICKY: u16 = 32;
const UNICODE: u16 = 16 | 256;
const INDICES_OR_NAMES: u16 = 64 | 128;
const HALVES: u32 = 0xfc00fc00;
const PAIR: u32 = 0xdc00d800;

/** The addresses at which each group starts and ends, and then the expression's registers. */
const FOUND = memory.data(4 * 3 * 256, 4);
/** A match's length, index, input and groups. */
const MATCH = memory.data(8 * 4, 8);
const FLAGS = memory.data(8 * 512, 8);

/** 0 unless it is an expression as it was made, with a small whole number as its `lastIndex`. */
function bytecodeOf(context: usize, pattern: Value): usize {
  if (!isObject(pattern)) return 0;
  const object = <usize>pattern;
  if (load<usize>(object, OBJECT_SHAPE) !== load<usize>(context, CONTEXT_PATTERN_SHAPE)) return 0;
  return load<u64>(lastIndexOf(pattern)) >> 31 ? 0 : charactersOf(load<usize>(object, PATTERN_BYTECODE));
}

function lastIndexOf(pattern: Value): usize {
  return load<usize>(<usize>pattern, OBJECT_VALUES);
}

/** 1 for a match, which is then in FOUND, 0 for none, and less for a failure. */
function find(context: usize, bytecode: usize, text: usize, from: u32): i32 {
  const length = lengthOf(text);
  return from > length ? 0 : search(FOUND, bytecode, charactersOf(text), from, length, widthOf(text), context);
}

function placeOf(text: usize, bound: usize): u32 {
  return <u32>(load<usize>(4 * bound, FOUND) - charactersOf(text)) >> widthOf(text);
}

function findNext(context: usize, pattern: Value, bytecode: usize, text: usize): i32 {
  if (!(load<u16>(bytecode) & (GLOBAL | STICKY))) return find(context, bytecode, text, 0);
  const result = find(context, bytecode, text, load<u32>(lastIndexOf(pattern)));
  if (result >= 0) store<u32>(lastIndexOf(pattern), result === 1 ? placeOf(text, 1) : 0);
  return result;
}

function groupOf(context: usize, text: usize, group: usize): Value {
  if (load<usize>(8 * group, FOUND) === 0 || load<usize>(8 * group, FOUND + 4) === 0) return js.UNDEFINED;
  return original.substring(context, text, placeOf(text, 2 * group), placeOf(text, 2 * group + 1));
}

function matchOf(context: usize, bytecode: usize, text: Value): Value {
  const count = <usize>load<u8>(bytecode, 2);
  const items = js.js_malloc(context, 8 * count);
  if (items === 0) return js.EXCEPTION;
  store<Value>(MATCH, count);
  store<Value>(MATCH, placeOf(<usize>text, 0), 8);
  store<Value>(MATCH, retained(text), 16);
  store<Value>(MATCH, js.UNDEFINED, 24);
  const shape = load<usize>(context, CONTEXT_MATCH_SHAPE);
  store<i32>(shape - 4, load<i32>(shape - 4) + 1);
  const match = original.objectOfShape(context, shape, ARRAY_CLASS, MATCH);
  if (js.isException(match)) {
    js.js_free(context, items);
    return match;
  }
  store<usize>(<usize>match, count, ARRAY_ROOM);
  store<usize>(<usize>match, items, ARRAY_ITEMS);
  for (let group: usize = 0; group < count; group++) {
    const item = groupOf(context, <usize>text, group);
    if (js.isException(item)) {
      freeValue(context, match);
      return item;
    }
    store<Value>(items + 8 * group, item);
    store<usize>(<usize>match, group + 1, ARRAY_COUNT);
  }
  return match;
}

export function patternTest(context: usize, pattern: Value, count: i32, values: usize): Value {
  const bytecode: usize = isFlatString(load<Value>(values)) ? bytecodeOf(context, pattern) : 0;
  const result = bytecode === 0 ? -1 : findNext(context, pattern, bytecode, load<usize>(values));
  return result < 0 ? original.patternTest(context, pattern, count, values) : js.FALSE | result;
}

export function patternExec(context: usize, pattern: Value, count: i32, values: usize): Value {
  const text = load<Value>(values);
  const bytecode: usize = isFlatString(text) ? bytecodeOf(context, pattern) : 0;
  const isPlain = bytecode !== 0 && !(load<u16>(bytecode) & INDICES_OR_NAMES);
  const result = isPlain ? findNext(context, pattern, bytecode, <usize>text) : -1;
  if (result < 0) return original.patternExec(context, pattern, count, values);
  return result === 0 ? js.NULL : matchOf(context, bytecode, text);
}

/** Most replacements find nothing. */
export function patternReplace(context: usize, pattern: Value, count: i32, values: usize): Value {
  const text = load<Value>(values);
  const bytecode: usize = isFlatString(text) ? bytecodeOf(context, pattern) : 0;
  if (bytecode === 0 || load<u16>(bytecode) & STICKY || find(context, bytecode, <usize>text, 0) !== 0) {
    return original.patternReplace(context, pattern, count, values);
  }
  if (load<u16>(bytecode) & GLOBAL) store<u32>(lastIndexOf(pattern), 0);
  return retained(text);
}

export function patternFlags(context: usize, pattern: Value): Value {
  const bytecode = bytecodeOf(context, pattern);
  if (bytecode === 0) return original.patternFlags(context, pattern);
  const cell = FLAGS + 8 * <usize>(load<u16>(bytecode) & 511);
  if (!isFlatString(load<Value>(cell))) store<Value>(cell, original.patternFlags(context, pattern));
  return retained(load<Value>(cell));
}

function append(context: usize, parts: Value, most: u32, part: Value): bool {
  const count = load<u32>(<usize>parts, ARRAY_COUNT);
  if (js.isException(part)) return false;
  if (count < most) return js.JS_SetPropertyUint32(context, parts, count, part) >= 0;
  freeValue(context, part);
  return true;
}

function appendParts(context: usize, parts: Value, most: u32, bytecode: usize, text: usize): bool {
  const length = lengthOf(text);
  const hasPairs = widthOf(text) === 1 && (load<u16>(bytecode) & UNICODE) !== 0;
  let from: u32 = 0;
  for (let at = from; load<u32>(<usize>parts, ARRAY_COUNT) < most; ) {
    const result = find(context, bytecode, text, at);
    if (result < 0) {
      js.JS_ThrowOutOfMemory(context);
      return false;
    }
    if (result === 1 && length === 0) return true;
    if (result === 0 || placeOf(text, 0) === length) break;
    if (placeOf(text, 1) === from) {
      const isPair = at + 1 < length && hasPairs && (load<u32>(charactersOf(text) + 2 * at) & HALVES) === PAIR;
      at += isPair ? 2 : 1;
      continue;
    }
    if (!append(context, parts, most, original.substring(context, text, from, placeOf(text, 0)))) return false;
    for (let group: usize = 1; group < <usize>load<u8>(bytecode, 2); group++) {
      if (!append(context, parts, most, groupOf(context, text, group))) return false;
    }
    at = from = placeOf(text, 1);
  }
  return append(context, parts, most, original.substring(context, text, from, length));
}

/** QuickJS compiles the expression anew for each `split`, and tries it a character at a time. */
export function patternSplit(context: usize, pattern: Value, count: i32, values: usize): Value {
  const bytecode = bytecodeOf(context, pattern);
  const limit = load<Value>(values, 8);
  if (bytecode === 0 || load<u16>(bytecode) & STICKY || (limit !== js.UNDEFINED && limit >> 32 !== 0)) {
    return original.patternSplit(context, pattern, count, values);
  }
  const text = js.JS_ToString(context, load<Value>(values));
  const parts = js.isException(text) ? text : js.JS_NewArray(context);
  const most = limit === js.UNDEFINED ? u32.MAX_VALUE : <u32>limit;
  const isWhole = !js.isException(parts) && appendParts(context, parts, most, bytecode, <usize>text);
  freeValue(context, text);
  if (!isWhole) freeValue(context, parts);
  return isWhole ? parts : js.EXCEPTION;
}
