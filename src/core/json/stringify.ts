import { type Span, spansIn } from "./span.ts";
import { BigInteger, type Json } from "./value.ts";

/** Stands for a span. JSON text never holds it. */
export const HOLE = "\0";

/**
 * Compact JSON with keys in their own order. Unlike JSON.stringify it writes a BigInteger as its digits.
 * With `spans`, what is still in bytes is added there, and leaves a `HOLE`.
 */
export const stringify = (value: Json, spans?: Span[]): string =>
  isPlain(value) ? JSON.stringify(value) : write(value, false, spans);

/** The canonical form. ECMAScript's own strings, numbers and sort order are the ones that RFC 8785 asks for. */
export const canonicalText = (value: Json): string => write(value, true);

function isPlain(value: Json | undefined): boolean {
  if (typeof value !== "object" || value === null) return true;
  return !(value instanceof BigInteger || spansIn(value)) && Object.values(value).every(isPlain);
}

function write(value: Json, sorted: boolean, spans?: Span[]): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (value instanceof BigInteger) return value.digits;
  if (Array.isArray(value)) return `[${value.map((item) => write(item, sorted, spans)).join(",")}]`;
  const keys = Object.keys(value);
  const own = spans && spansIn(value);
  let members = "";
  for (const key of sorted ? keys.sort() : keys) {
    const span = own?.get(key);
    if (span) spans?.push(span);
    const member = span ? null : value[key];
    if (member !== undefined)
      members += `${members && ","}${JSON.stringify(key)}:${span ? HOLE : write(member, sorted, spans)}`;
  }
  return `{${members}}`;
}
