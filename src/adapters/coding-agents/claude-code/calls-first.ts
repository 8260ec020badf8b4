// The host sometimes writes the result of a quick call a line or two before the call itself.
import { asObject, type Json } from "../../../core/json/value.ts";
import type { SideRecord } from "../side-files.ts";
import { blocksOf, isCall, isResult } from "./records.ts";

const LOOKAHEAD = 32;

/** Passes records on in file order, but for such a result, which it moves behind its call. */
export class CallsFirst {
  private readonly calls = new Set<Json | undefined>();
  /** A result that lacks its call, and the records after it. */
  private readonly held: SideRecord[] = [];

  constructor(private readonly reader: { take(item: SideRecord): void }) {}

  push(item: SideRecord): void {
    if (this.held.length === 0 && !this.lacksCall(item)) this.release(item);
    else {
      this.held.push(item);
      this.flush(LOOKAHEAD);
    }
  }

  end(): void {
    this.flush(0);
  }

  private flush(lookahead: number): void {
    for (let first = this.held[0]; first; first = this.held[0]) {
      const missing = this.lacksCall(first);
      const at = missing ? this.held.findIndex((item) => item !== first && makes(item, missing)) : -1;
      if (missing && at === -1 && this.held.length <= lookahead) return;
      if (at === -1) {
        this.held.shift();
        this.release(first);
        continue;
      }
      const passed = this.held.splice(0, at + 1);
      const early = passed.filter((item, index) => index < at && this.lacksCall(item));
      for (const item of passed) if (!early.includes(item)) this.release(item);
      this.held.unshift(...early);
    }
  }

  private release(item: SideRecord): void {
    for (const block of blocks(item)) if (isCall(asObject(block))) this.calls.add(asObject(block).id);
    this.reader.take(item);
  }

  /** The id of a call that the record answers and that has not been seen. */
  private lacksCall(item: SideRecord): Json | undefined {
    if (item.record?.type !== "user") return undefined;
    for (const value of blocks(item)) {
      const block = asObject(value);
      if (isResult(block) && !this.calls.has(block.tool_use_id)) return block.tool_use_id;
    }
    return undefined;
  }
}

export function* callsFirst(records: Iterable<SideRecord>): Generator<SideRecord, undefined> {
  const ready: SideRecord[] = [];
  const order = new CallsFirst({ take: (item) => ready.push(item) });
  for (const item of records) {
    order.push(item);
    yield* ready.splice(0);
  }
  order.end();
  yield* ready;
}

const blocks = ({ record }: SideRecord): readonly Json[] => (record ? blocksOf(record) : []);

const makes = (item: SideRecord, id: Json): boolean =>
  blocks(item).some((block) => asObject(block).id === id && isCall(asObject(block)));
