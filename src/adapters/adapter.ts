import type { Core, Projection } from "../core/core.ts";
import type { Class } from "../core/frozen.ts";
import type { Json } from "../core/json/value.ts";
import type { Chunks } from "../core/source.ts";
import type { Entry } from "./conversation.ts";
import type { Log } from "./log.ts";

/** Turns one log format into `deedlog.session.v1` records. */
export interface Adapter {
  readonly name: string;
  /** What it reads, in a few words. */
  readonly reads: string;
  /** What the format does not record, in a few words. */
  readonly cannotExpress: string;
  readonly checkedAgainst: "real files" | "a framework run" | "documents only";
  /** The members that the adapter reads, where skipping the others saves time. It may still be given more. */
  readonly fields?: Projection;
  /** Whether the first records of a file are in this format. */
  recognises(sample: readonly Json[]): boolean;
  /** For a format that vouches for its own lines: passes them on, and refuses those that do not hold. */
  checkLines?(core: Core, runs: Chunks): Chunks;
  open(log: Log): RecordReader;
  /** The classes of its reader, if that holds no closures. The hook can then store it, and read on at its next stop. */
  madeOf?(): readonly Class[];
}

/**
 * A record is a line of JSON Lines, one of several values in a row, an item of a file that is one array,
 * or the whole of a file that is one object.
 */
export interface RecordReader {
  read(record: Json): void;
  /** Awaited between records and before the end, for a reader that puts some off until it has loaded a parser. */
  catchUp?(): Promise<void>;
  end?(): void;
  /** Adds to a final record the members that only a hand-written log has. */
  complete?(entry: Entry): void;
  /** What it assumed or left out, for standard error. */
  warnings?(): Iterable<string>;
}
