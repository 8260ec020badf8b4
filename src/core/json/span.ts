// Long arguments and outputs are most of a session, and are mostly only hashed. They stay in bytes until somebody reads them.
import { textOf } from "../bytes.ts";
import { remembered } from "../remembered.ts";

const OPENING_BYTES = 512;
const WHOLE_ESCAPES = /^(?:[^\\]|\\[^u]|\\u.{4})*/;

/** A string of more than 512 bytes in its canonical form, quotes included. */
export class Span {
  constructor(readonly bytes: Uint8Array) {}

  get text(): string {
    return JSON.parse(textOf(this.bytes));
  }

  /** Enough of the text for a host's header. Its last character may be torn. */
  get opening(): string {
    return JSON.parse(`${WHOLE_ESCAPES.exec(textOf(this.bytes.subarray(0, OPENING_BYTES)))?.[0]}"`);
  }
}

const SPANS = Symbol("spans");
type Holder = { [SPANS]?: Map<string, Span> };

/** The members of an object that are still in bytes. */
export const spansIn = (holder: object): ReadonlyMap<string, Span> | undefined => (holder as Holder)[SPANS];

export const spanAt = (holder: object, key: string): Span | undefined => spansIn(holder)?.get(key);

function makePlain<Value>(holder: Holder, key: string, value: Value): Value {
  holder[SPANS]?.delete(key);
  Object.defineProperty(holder, key, { value, writable: true });
  return value;
}

/** Objects that share their accessors also share their layout. */
const accessors = (read: (holder: Holder, key: string, text: string) => string) =>
  remembered(
    (key): PropertyDescriptor => ({
      enumerable: true,
      configurable: true,
      get(this: Holder) {
        return read(this, key, (spanAt(this, key) as Span).text);
      },
      set(this: Holder, value: unknown) {
        makePlain(this, key, value);
      },
    }),
  );

const STAYS = { "until read": accessors(makePlain), always: accessors((_, __, text) => text) };

/** Makes a member read as the span's text. Code that knows of no spans sees a plain string. */
export function putSpan(holder: Holder & object, key: string, span: Span, stays: keyof typeof STAYS): void {
  if (!holder[SPANS]) Object.defineProperty(holder, SPANS, { value: new Map() });
  holder[SPANS]?.set(key, span);
  Object.defineProperty(holder, key, STAYS[stays](key));
}
