// Parses canonical text around one long string.
import { textOf, utf8 } from "../bytes.ts";
import { putSpan, Span, type SpanPath } from "../json/span.ts";
import type { Json } from "../json/value.ts";

/** A shorter string is parsed in less time than it takes to set it aside. */
const SHORTEST = 2048;
/** So far into a record the path must begin. */
const SEARCHED = 128;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;

type Members = Record<string | number, unknown> | undefined;

/** Its parser gives nothing for a value that has no long string at the path. */
export function parserAround(path: SpanPath): (canonical: Uint8Array) => Json | undefined {
  const opener = utf8(`${path.map((step, at) => (step === 0 ? "[" : `${at ? "{" : ""}"${step}":`)).join("")}"`);
  const [way, key] = [path.slice(0, -1), path.at(-1) as string];
  return (bytes) => {
    const start = bytes.length > SHORTEST ? lastByteOf(opener, bytes) : -1;
    const end = start < 0 ? start : endOfString(bytes, start);
    if (end - start < SHORTEST) return undefined;
    // No canonical number is -0, so only this one can be found at the path.
    const value = JSON.parse(`${textOf(bytes.subarray(0, start))}-0${textOf(bytes.subarray(end))}`);
    const holder = way.reduce((outer: Members, step) => outer?.[step] as Members, value);
    if (!holder || !Object.is(holder[key], -0)) return undefined;
    putSpan(holder, key, new Span(bytes.slice(start, end)));
    return value;
  };
}

function lastByteOf(opener: Uint8Array, bytes: Uint8Array): number {
  for (let start = 0; start < SEARCHED; start++) {
    let same = 0;
    while (same < opener.length && bytes[start + same] === opener[same]) same++;
    if (same === opener.length) return start + same - 1;
  }
  return -1;
}

function endOfString(bytes: Uint8Array, start: number): number {
  for (let at = bytes.indexOf(QUOTE, start + 1); ; at = bytes.indexOf(QUOTE, at + 1)) {
    let escapes = 0;
    while (bytes[at - escapes - 1] === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return at + 1;
  }
}
