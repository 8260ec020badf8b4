// What QuickJS does to strings a character at a time, in the usual cases and sixteen bytes at a time.
import { charactersOf, isFlatString, lengthOf, retained, stringValue, widthOf } from "./layout";
import * as original from "./originals";
import { EXCEPTION, FALSE, Value } from "./quickjs";

const QUOTE: u32 = 34;
const BACKSLASH: u32 = 92;

function unitAt<Unit>(text: usize, at: u32): u32 {
  return <u32>load<Unit>(text + at * sizeof<Unit>());
}

/** The place of the next character that JSON may have to escape, or the length. */
function nextSpecial<Unit>(text: usize, at: u32, length: u32): u32 {
  const lanes: u32 = 16 / sizeof<Unit>();
  for (; at + lanes <= length; at += lanes) {
    const units = v128.load(text + at * sizeof<Unit>());
    let special = v128.or(v128.eq<Unit>(units, v128.splat<Unit>(34)), v128.eq<Unit>(units, v128.splat<Unit>(92)));
    special = v128.or(special, v128.lt<Unit>(units, v128.splat<Unit>(32)));
    if (sizeof<Unit>() === 2) special = v128.or(special, i16x8.eq(i16x8.shr_u(units, 11), i16x8.splat(27)));
    const found = v128.bitmask<Unit>(special);
    if (found !== 0) return at + ctz(found);
  }
  for (; at < length; at++) {
    const unit = unitAt<Unit>(text, at);
    if (unit < 32 || unit === QUOTE || unit === BACKSLASH || unit >> 11 === 27) break;
  }
  return at;
}

/** What follows the backslash, or 0 if the character has no short escape. */
function escapeOf(unit: u32): u32 {
  if (unit === QUOTE || unit === BACKSLASH) return unit;
  return unit === 10 ? 110 : unit === 9 ? 116 : unit === 13 ? 114 : 0;
}

/** How many characters get a backslash, or -1 if one needs more. */
function escapesIn<Unit>(text: usize, length: u32): i32 {
  let escapes = 0;
  for (let at = nextSpecial<Unit>(text, 0, length); at < length; at = nextSpecial<Unit>(text, at + 1, length)) {
    const unit = unitAt<Unit>(text, at);
    if (escapeOf(unit) !== 0) escapes++;
    else if (unit >> 10 !== 54 || ++at === length || unitAt<Unit>(text, at) >> 10 !== 55) return -1;
  }
  return escapes;
}

function quotedAs<Unit>(context: usize, value: Value): Value {
  const text = charactersOf(<usize>value);
  const length = lengthOf(<usize>value);
  const escapes = length < 1 << 28 ? escapesIn<Unit>(text, length) : -1;
  if (escapes < 0) return original.quoted(context, value);
  const result = original.newString(context, length + escapes + 2, sizeof<Unit>() === 2);
  if (result === 0) return EXCEPTION;
  let out = charactersOf(result);
  store<Unit>(out, QUOTE);
  out += sizeof<Unit>();
  for (let at: u32 = 0; at < length; at++) {
    const end = escapes === 0 ? length : nextSpecial<Unit>(text, at, length);
    memory.copy(out, text + at * sizeof<Unit>(), (end - at) * sizeof<Unit>());
    out += (end - at) * sizeof<Unit>();
    at = end;
    if (at === length) break;
    const unit = unitAt<Unit>(text, at);
    const escaped = escapeOf(unit);
    if (escaped !== 0) {
      store<Unit>(out, BACKSLASH);
      out += sizeof<Unit>();
    }
    store<Unit>(out, escaped || unit);
    out += sizeof<Unit>();
  }
  store<Unit>(out, QUOTE);
  if (sizeof<Unit>() === 1) store<u8>(out, 0, 1);
  return stringValue(result);
}

/** JS_ToQuotedString. */
export function quoted(context: usize, value: Value): Value {
  if (!isFlatString(value)) return original.quoted(context, value);
  return widthOf(<usize>value) ? quotedAs<u16>(context, value) : quotedAs<u8>(context, value);
}

/** String.prototype.toLowerCase and toUpperCase. */
export function inCase(context: usize, value: Value, count: i32, values: usize, isLower: bool): Value {
  if (!isFlatString(value) || widthOf(<usize>value)) return original.inCase(context, value, count, values, isLower);
  const text = charactersOf(<usize>value);
  const length = lengthOf(<usize>value);
  const first: u32 = isLower ? 65 : 97;
  let changes = false;
  for (let at: u32 = 0; at < length; at++) {
    const char = unitAt<u8>(text, at);
    if (char >= 128) return original.inCase(context, value, count, values, isLower);
    changes = changes || char - first < 26;
  }
  if (!changes) return retained(value);
  const result = original.newString(context, length, false);
  if (result === 0) return EXCEPTION;
  const out = charactersOf(result);
  for (let at: u32 = 0; at < length; at++) {
    const char = unitAt<u8>(text, at);
    store<u8>(out + at, char - first < 26 ? char ^ 32 : char);
  }
  store<u8>(out + length, 0);
  return stringValue(result);
}

function characterAt(string: usize, at: u32): u32 {
  return widthOf(string) ? unitAt<u16>(charactersOf(string), at) : unitAt<u8>(charactersOf(string), at);
}

/** The first place from `at` on at which a part that is not empty stands, or -1. */
function placeIn<Unit>(string: usize, part: usize, at: u32): i32 {
  const text = charactersOf(string);
  const first = characterAt(part, 0);
  const lanes: u32 = 16 / sizeof<Unit>();
  for (; at + lengthOf(part) <= lengthOf(string); at++) {
    while (at + lanes + lengthOf(part) <= lengthOf(string)) {
      const found = v128.bitmask<Unit>(
        v128.eq<Unit>(v128.load(text + at * sizeof<Unit>()), v128.splat<Unit>(<Unit>first)),
      );
      at += min<u32>(ctz(found), lanes);
      if (found !== 0) break;
    }
    let same: u32 = 0;
    while (same < lengthOf(part) && unitAt<Unit>(text, at + same) === characterAt(part, same)) same++;
    if (same === lengthOf(part)) return at;
  }
  return -1;
}

const NOT_PLAIN = -2;

function placeOfPart(value: Value, count: i32, values: usize): i32 {
  const part = load<Value>(values);
  const from: Value = count < 2 ? 0 : load<Value>(values, 8);
  if (!isFlatString(value) || !isFlatString(part) || lengthOf(<usize>part) === 0 || from >> 31 !== 0) return NOT_PLAIN;
  if (widthOf(<usize>value)) return placeIn<u16>(<usize>value, <usize>part, <u32>from);
  return placeIn<u8>(<usize>value, <usize>part, <u32>from);
}

/** String.prototype.indexOf and lastIndexOf. */
export function indexOf(context: usize, value: Value, count: i32, values: usize, isLast: bool): Value {
  const place = isLast ? NOT_PLAIN : placeOfPart(value, count, values);
  return place === NOT_PLAIN ? original.indexOf(context, value, count, values, isLast) : <u32>place;
}

/** String.prototype.includes, and with an `end` startsWith and endsWith. */
export function includes(context: usize, value: Value, count: i32, values: usize, end: i32): Value {
  const place = end === 0 ? placeOfPart(value, count, values) : NOT_PLAIN;
  return place === NOT_PLAIN ? original.includes(context, value, count, values, end) : FALSE | <Value>(place >= 0);
}

/** memcmp. */
export function compareBytes(left: usize, right: usize, length: usize): i32 {
  let at: usize = 0;
  while (at + 8 <= length && load<u64>(left + at) === load<u64>(right + at)) at += 8;
  for (; at < length; at++) {
    const difference = <i32>load<u8>(left + at) - <i32>load<u8>(right + at);
    if (difference !== 0) return difference;
  }
  return 0;
}
