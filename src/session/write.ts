import { grown } from "../core/bytes.ts";
import { stringify } from "../core/json/stringify.ts";
import type { ActionRecord, SessionRecord } from "./records.ts";

const NEWLINE = 0x0a;
const MOST_BYTES_A_UNIT = 3;
const encoder = new TextEncoder();

/** Writes records as the lines of a session file, into one buffer that it uses again. */
export class SessionWriter {
  private buffer: Uint8Array = new Uint8Array(0);

  /** What `args` and `result` take in their canonical form, in bytes. Only the order of keys differs here. */
  sizeOf({ args, result }: ActionRecord): number {
    return this.write(stringify(args), 0) + (result === undefined ? 0 : this.write(stringify(result), 0));
  }

  /** Valid until the next call. Each line is encoded alone: joined, one wide character would slow them all. */
  lines(entries: readonly { readonly record: SessionRecord }[]): Uint8Array {
    let end = 0;
    for (const { record } of entries) {
      end = this.write(stringify(record), end);
      this.buffer[end++] = NEWLINE;
    }
    return this.buffer.subarray(0, end);
  }

  /** Gives where the text ends, and leaves room for one more byte. */
  private write(text: string, at: number): number {
    this.buffer = grown(this.buffer, at, at + MOST_BYTES_A_UNIT * text.length + 1);
    return at + encoder.encodeInto(text, this.buffer.subarray(at)).written;
  }
}
