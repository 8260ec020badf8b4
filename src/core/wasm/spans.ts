// Parses canonical text around its long strings, whose places the module has noted in the row.
import { textOf } from "../bytes.ts";
import { putSpan, Span } from "../json/span.ts";
import type { Json } from "../json/value.ts";
import { END, FIELD_SPANS, LONG_STRINGS, START } from "./abi.ts";
import type { Instance } from "./instance.ts";

export function parseAroundSpans({ bytes, words }: Instance, row: number): Json {
  const spans: Span[] = [];
  let [text, from] = ["", words[row + START]];
  for (let index = 0; index < (words[row + LONG_STRINGS] as number); index++) {
    const start = words[row + FIELD_SPANS + 2 * index];
    // No canonical number is -0, so nothing else looks like this.
    text += `${textOf(bytes.subarray(from, start))}[-0,${index}]`;
    from = words[row + FIELD_SPANS + 2 * index + 1];
    spans.push(new Span(bytes.slice(start, from)));
  }
  const value = JSON.parse(text + textOf(bytes.subarray(from, words[row + END])));
  fill(value, spans);
  return value;
}

function fill(holder: Record<string, unknown>, spans: readonly Span[]): void {
  for (const key of Object.keys(holder)) {
    const member = holder[key];
    if (typeof member !== "object" || member === null) continue;
    if (Array.isArray(member) && Object.is(member[0], -0)) putSpan(holder, key, spans[member[1]] as Span, "until read");
    else fill(member as typeof holder, spans);
  }
}
