// A tool's long output is most of a session, and is mostly only hashed. It can stay in bytes until somebody reads it.
import { textOf } from "../bytes.ts";
import { remembered } from "../remembered.ts";

/** The way to a member. Each key is the first of its object in canonical order, but for the outermost. */
export type SpanPath = readonly [string, ...(string | 0)[], string];

/** A string in its canonical form, quotes included. */
export class Span {
  constructor(readonly bytes: Uint8Array) {}

  get text(): string {
    return JSON.parse(textOf(this.bytes));
  }

  /** For ASCII that needs no escape. */
  opensWith(word: string): boolean {
    for (let at = 0; at < word.length; at++) if (this.bytes[at + 1] !== word.charCodeAt(at)) return false;
    return true;
  }
}

const SPAN = Symbol("span");
type Holder = { [SPAN]?: Span | undefined };

/** The span behind the one member of an object that has one. */
export const spanIn = (holder: object): Span | undefined => (holder as Holder)[SPAN];

/** Objects that share their accessors also share their layout. */
const accessorsOf = remembered(
  (key): PropertyDescriptor => ({
    enumerable: true,
    configurable: true,
    get(this: Holder) {
      return this[SPAN]?.text;
    },
    set(this: Holder, value: unknown) {
      this[SPAN] = undefined;
      Object.defineProperty(this, key, { value, writable: true });
    },
  }),
);

/** Makes a member read as the span's text, which is not kept. Code that knows of no spans sees a plain string. */
export function putSpan(holder: object, key: string, span: Span): void {
  Object.defineProperty(holder, SPAN, { value: span, writable: true });
  Object.defineProperty(holder, key, accessorsOf(key));
}
