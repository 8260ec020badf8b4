import { grown } from "../core/bytes.ts";
import { type Span, spanAt } from "../core/json/span.ts";
import { HOLE, stringify } from "../core/json/stringify.ts";
import type { Json } from "../core/json/value.ts";
import type { ActionRecord, SessionRecord } from "./records.ts";

const NEWLINE = 0x0a;
const MOST_BYTES_A_UNIT = 3;
const encoder = new TextEncoder();

/** Writes records as the lines of a session file, into one buffer that it uses again. */
export class SessionWriter {
  private buffer: Uint8Array = new Uint8Array(0);

  /** What `args` and `result` take in their canonical form, in bytes. Only the order of keys differs here. */
  sizeOf(record: ActionRecord): number {
    const sizeOf = (value: Json | undefined): number => (value === undefined ? 0 : this.put(value, 0));
    return sizeOf(record.args) + (spanAt(record, "result")?.bytes.length ?? sizeOf(record.result));
  }

  /** Valid until the next call. Each line is encoded alone: joined, one wide character would slow them all. */
  lines(entries: readonly { readonly record: SessionRecord }[]): Uint8Array {
    let end = 0;
    for (const { record } of entries) {
      end = this.put(record, end);
      this.buffer[end++] = NEWLINE;
    }
    return this.buffer.subarray(0, end);
  }

  /** What is still in bytes is copied between the rest. */
  private put(value: Json, at: number): number {
    const spans: Span[] = [];
    const text = stringify(value, spans);
    let [from, end] = [0, at];
    for (const { bytes } of spans) {
      const hole = text.indexOf(HOLE, from);
      const start = this.write(text.slice(from, hole), end);
      this.buffer = grown(this.buffer, start, start + bytes.length);
      this.buffer.set(bytes, start);
      [from, end] = [hole + 1, start + bytes.length];
    }
    return this.write(text.slice(from), end);
  }

  /** Gives where the text ends, and leaves room for one more byte. */
  private write(text: string, at: number): number {
    this.buffer = grown(this.buffer, at, at + MOST_BYTES_A_UNIT * text.length + 1);
    return at + encoder.encodeInto(text, this.buffer.subarray(at)).written;
  }
}
