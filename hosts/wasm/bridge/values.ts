// The usual cases of QuickJS's most frequent calls.
import {
  ARRAY_CLASS,
  FIRST_COUNTED,
  isFlatString,
  isObject,
  lengthOf,
  OBJECT_CLASS,
  OBJECT_FLAGS,
  OBJECT_SHAPE,
  OBJECT_VALUES,
  retained,
} from "./layout";
import * as original from "./originals";
import { UNDEFINED, Value } from "./quickjs";

const CONTEXT_RUNTIME: usize = 8;
const CONTEXT_PROTOTYPES: usize = 48;
const SHAPE_MASK: usize = 16;
const SHAPE_PROTOTYPE: usize = 36;
const SHAPE_BUCKETS: usize = 40;
const STRING_CLASS: usize = 5;
const EXOTIC: u16 = 8;
const LENGTH_ATOM = 51;

/** JS_FreeValue. */
export function freeValue(context: usize, value: Value): void {
  if (<u64>value < FIRST_COUNTED) return;
  const counter = <usize>value - 4;
  const count = load<i32>(counter);
  if (count > 1) store<i32>(counter, count - 1);
  else original.freeRuntimeValue(load<usize>(context, CONTEXT_RUNTIME), value);
}

/** JS_FreeValueRT. */
export function freeRuntimeValue(runtime: usize, value: Value): void {
  if (<u64>value < FIRST_COUNTED) return;
  const counter = <usize>value - 4;
  const count = load<i32>(counter);
  if (count > 1) store<i32>(counter, count - 1);
  else original.freeRuntimeValue(runtime, value);
}

/** JS_GetPropertyInternal, for a named value of a plain object, an array or a string. An index is a negative atom. */
export function property(context: usize, owner: Value, atom: i32, receiver: Value, isVariable: bool): Value {
  let object: usize = 0;
  if (atom >= 0 && isObject(owner)) object = <usize>owner;
  else if (atom >= 0 && isFlatString(owner)) {
    if (atom === LENGTH_ATOM) return lengthOf(<usize>owner);
    object = load<usize>(load<usize>(context, CONTEXT_PROTOTYPES), 8 * STRING_CLASS);
  }
  while (object !== 0) {
    const values = load<usize>(object, OBJECT_VALUES);
    const shape = load<usize>(object, OBJECT_SHAPE);
    const prototype = load<usize>(shape, SHAPE_PROTOTYPE);
    const mask = load<u32>(shape, SHAPE_MASK);
    // The buckets run backwards from the last. Entries count from 1, and each is a word of flags and a link, and an atom.
    const last = shape + 4 * mask;
    let place = load<usize>(last - 4 * ((<u32>atom * 0x61c88647) >> (clz(mask + 1) + 1)), SHAPE_BUCKETS);
    while (place !== 0) {
      const entry = load<u64>(last + 8 * place, SHAPE_BUCKETS - 4);
      if (<i32>(entry >> 32) === atom) {
        if (<u32>entry >> 30 === 0) return retained(load<Value>(values + 8 * place - 8));
        return original.property(context, owner, atom, receiver, isVariable);
      }
      place = <usize>entry & 0x3ffffff;
    }
    if (load<u16>(object, OBJECT_FLAGS) & EXOTIC && load<u16>(object, OBJECT_CLASS) !== ARRAY_CLASS) break;
    if (prototype === 0 && !isVariable) return UNDEFINED;
    object = prototype;
  }
  return original.property(context, owner, atom, receiver, isVariable);
}
