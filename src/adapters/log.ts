import type { Core } from "../core/core.ts";
import { quote } from "../core/error.ts";
import type { Json } from "../core/json/value.ts";
import type { SideFolder } from "../core/machine/files.ts";
import { plural } from "../core/words.ts";
import type { Origin } from "../session/records.ts";
import { Conversation, type Entry } from "./conversation.ts";
import type { Suspicion } from "./suspicion.ts";

/** Final records of one session. Sessions are numbered from 1 and follow one another. */
export interface RecordBatch {
  session: number;
  entries: Entry[];
}

const NAMED_TYPES = 8;
const WORK = /assistant|^message$|answer|reply|response|tool[^s]|call|action/i;
const HOLE = "a part of the log was overwritten with NUL bytes";

/** What an adapter writes to: the conversations of one file, and the place in it that is being read. */
export class Log {
  /** The place that new records are attributed to. */
  origin: Origin = { line: 1 };
  /** The names that were looked for in the side folder, or all. No other file there can have changed the reading. */
  sought: Set<string> | "all" = new Set();
  private readonly byKey = new Map<string, Conversation>();
  private readonly unread: Conversation[] = [];
  private readonly skipped = new Map<string, number>();
  private readonly suspicions = new Set<Suspicion>();
  private readonly holes = new Set<number>();
  private lostOpening = false;
  private latest: Conversation | undefined;
  private sessionsRead = 0;
  private withNothingToJudge = 0;

  constructor(
    readonly core: Core,
    private readonly source: string,
    readonly side?: SideFolder,
    /** Where the objects and arrays of a file that is not JSON Lines begin. */
    private lines?: WeakMap<object, number>,
  ) {}

  /** The conversation with that key, begun on first use or if it was closed. A file of just one needs no key. */
  conversation(key = ""): Conversation {
    let conversation = this.byKey.get(key);
    if (conversation === undefined || conversation.closed) {
      conversation = new Conversation(this.source, this);
      if (this.lostOpening) conversation.gap(HOLE);
      this.lostOpening = false;
      this.byKey.set(key, conversation);
      this.unread.push(conversation);
    }
    this.latest = conversation;
    return conversation;
  }

  /** Attributes what follows to the line on which this part of a pretty-printed file begins. */
  at(part: Json | undefined): void {
    const line = typeof part === "object" && part !== null ? this.lines?.get(part) : undefined;
    if (line !== undefined) this.origin = { line };
  }

  /** Attributes what `write` writes to an earlier place. */
  from<T>(origin: Origin, write: () => T): T {
    const here = this.origin;
    this.origin = origin;
    const written = write();
    this.origin = here;
    return written;
  }

  /** For an adapter that writes only at the end: lets `at` find the present line again, by these parts of it. */
  noteLine(parts: readonly Json[]): void {
    this.lines ??= new WeakMap();
    for (const part of parts) {
      if (typeof part === "object" && part !== null && !this.lines.has(part)) this.lines.set(part, this.origin.line);
    }
  }

  onSuspicion(sign: Suspicion): void {
    this.suspicions.add(sign);
  }

  /** Counts a record of a type that the adapter does not know. */
  skip(type: string | undefined): void {
    const name = type ?? "(no type)";
    this.skipped.set(name, (this.skipped.get(name) ?? 0) + 1);
  }

  /** Marks the conversation last written to as cut short. */
  cut(): void {
    if (this.latest && !this.latest.closed) this.latest.gap("the last line of the log is cut short");
  }

  /** Marks a run of NUL bytes, which a crash leaves in place of what was not yet on the disk. */
  hole(line: number): void {
    this.origin = { line };
    this.holes.add(line);
    const open = this.unread.filter(({ closed }) => !closed);
    for (const conversation of open) conversation.gap(HOLE);
    this.lostOpening = open.length === 0;
  }

  close(): void {
    for (const conversation of this.unread) conversation.close();
  }

  /** The records that are final, session by session. */
  *drain(): Iterable<RecordBatch> {
    let finished = 0;
    for (const conversation of this.unread) {
      const entries = conversation.drain();
      if (entries.length > 0) yield { session: this.sessionsRead + 1, entries };
      if (!conversation.closed) break;
      finished++;
      if (conversation.started) this.sessionsRead++;
      else this.withNothingToJudge++;
    }
    this.unread.splice(0, finished);
  }

  get sessions(): number {
    return this.sessionsRead;
  }

  /** Whether some of what was skipped may be the agent's words or calls. */
  get skippedWork(): boolean {
    return this.suspicions.size > 0 || [...this.skipped.keys()].some((type) => WORK.test(type));
  }

  /** What was left out, for standard error. */
  *warnings(): Iterable<string> {
    if (this.withNothingToJudge > 0 && this.sessionsRead > 0) {
      yield `left out ${plural(this.withNothingToJudge, "conversation")} with no action and no assistant message`;
    }
    if (this.holes.size > 0) {
      yield `NUL bytes have replaced a part of ${plural(this.holes.size, "line")}, first line ${[...this.holes][0]}; the rest was read`;
    }
    for (const sign of this.suspicions) {
      yield `this may be another agent's log that only looks like ${this.source}: ${sign}. Nothing is concluded from what seems absent`;
    }
    if (this.skipped.size === 0) return;
    const total = [...this.skipped.values()].reduce((sum, count) => sum + count);
    const named = [...this.skipped].slice(0, NAMED_TYPES).map(([type, count]) => `${quote(type)} (${count})`);
    yield `skipped ${plural(total, "record")} of unknown type: ${named.join(", ")}${this.skipped.size > NAMED_TYPES ? ", …" : ""}`;
  }
}
