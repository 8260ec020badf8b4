// How the pinned QuickJS lays out its values. The numbers are offsets in bytes.
import * as original from "./originals";
import { Value } from "./quickjs";

/** Values from this one on point to something that has a count of references in front of it. */
export const FIRST_COUNTED: u64 = 0xfffffff700000000;
const STRING_TAG: i32 = -7;
const OBJECT_TAG: i32 = -1;

export const OBJECT_FLAGS: usize = 8;
export const OBJECT_CLASS: usize = 10;
export const OBJECT_SHAPE: usize = 12;
export const OBJECT_VALUES: usize = 16;
export const ARRAY_CLASS: u16 = 2;

export function isObject(value: Value): bool {
  return <i32>(value >> 32) === OBJECT_TAG;
}

/** A rope, which a concatenation may give, is not. */
export function isFlatString(value: Value): bool {
  return <i32>(value >> 32) === STRING_TAG;
}

export function stringValue(string: usize): Value {
  return ((<i64>STRING_TAG) << 32) | <u32>string;
}

export function retained(value: Value): Value {
  if (<u64>value >= FIRST_COUNTED) {
    const counter = <usize>value - 4;
    store<i32>(counter, load<i32>(counter) + 1);
  }
  return value;
}

export function lengthOf(string: usize): u32 {
  return load<u32>(string) & 0x7fffffff;
}

/** 1 if each character takes two bytes, else 0. */
export function widthOf(string: usize): u32 {
  return load<u32>(string) >> 31;
}

/** strv. Only a slice of another string has its characters elsewhere. */
export function charactersOf(string: usize): usize {
  return load<u32>(string, 4) & 0x30000000 ? original.charactersOf(string) : string + 24;
}
