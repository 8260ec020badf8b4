import { grown } from "../core/bytes.ts";
import { type Span, spanIn } from "../core/json/span.ts";
import { stringify } from "../core/json/stringify.ts";
import type { Json, JsonObject } from "../core/json/value.ts";
import type { ActionRecord, SessionRecord } from "./records.ts";

const NEWLINE = 0x0a;
const MOST_BYTES_A_UNIT = 3;
const RESULT = '"result":';
const encoder = new TextEncoder();

/** Writes records as the lines of a session file, into one buffer that it uses again. */
export class SessionWriter {
  private buffer: Uint8Array = new Uint8Array(0);

  /** What `args` and `result` take in their canonical form, in bytes. Only the order of keys differs here. */
  sizeOf(record: ActionRecord): number {
    const sizeOf = (value: Json | undefined): number => (value === undefined ? 0 : this.write(stringify(value), 0));
    return sizeOf(record.args) + (spanIn(record)?.bytes.length ?? sizeOf(record.result));
  }

  /** Valid until the next call. Each line is encoded alone: joined, one wide character would slow them all. */
  lines(entries: readonly { readonly record: SessionRecord }[]): Uint8Array {
    let end = 0;
    for (const { record } of entries) {
      const span = spanIn(record);
      end = span ? this.splice(record, span, end) : this.write(stringify(record), end);
      this.buffer[end++] = NEWLINE;
    }
    return this.buffer.subarray(0, end);
  }

  /** Puts the bytes of a result between the rest of its record. */
  private splice(record: JsonObject, { bytes }: Span, at: number): number {
    const hollow: JsonObject = {};
    for (const key in record) hollow[key] = key === "result" ? 0 : record[key];
    const text = stringify(hollow);
    const hole = text.lastIndexOf(RESULT) + RESULT.length;
    const start = this.write(text.slice(0, hole), at);
    this.buffer = grown(this.buffer, start, start + bytes.length);
    this.buffer.set(bytes, start);
    return this.write(text.slice(hole + 1), start + bytes.length);
  }

  /** Gives where the text ends, and leaves room for one more byte. */
  private write(text: string, at: number): number {
    this.buffer = grown(this.buffer, at, at + MOST_BYTES_A_UNIT * text.length + 1);
    return at + encoder.encodeInto(text, this.buffer.subarray(at)).written;
  }
}
