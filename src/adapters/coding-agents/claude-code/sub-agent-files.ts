// Reads sub-agents' own transcripts in step with their parent's. One may work in the background or be taken up again
// later, so only the times tell what it had done when the parent spoke.
import type { JsonObject } from "../../../core/json/value.ts";
import type { Conversation } from "../../conversation.ts";
import { GAP } from "../../gaps.ts";
import type { Log } from "../../log.ts";
import { isoTime } from "../../times.ts";
import type { SideFiles, SideRecord } from "../side-files.ts";
import { callsFirst } from "./calls-first.ts";
import { promptOf, TRANSCRIPT_FIELDS } from "./records.ts";

interface Cursor {
  readonly id: string;
  readonly records: Iterator<SideRecord, undefined>;
  next: SideRecord | undefined;
  busy: boolean;
}

const FILE_NAME = /^agent-(.+)\.jsonl$/;
const MAX_NESTING = 32;

const isLater = (record: JsonObject, ts: string | undefined): boolean =>
  ts !== undefined && (isoTime(record.timestamp) ?? "") > ts;

export class SubAgentFiles {
  private readonly followed = new Set<string>();
  private readonly unfinished = new Map<string, Cursor>();
  private readonly runs = new Map<string, readonly string[]>();
  private idsByPrompt: Map<string, string[]> | undefined;
  private nesting = 0;

  constructor(
    private readonly log: Log,
    private readonly conversation: Conversation,
    private readonly side: SideFiles,
    private readonly transcript: { readAs(record: JsonObject, agent: string): void },
  ) {}

  has(id: string): boolean {
    return this.pathOf(id) !== undefined;
  }

  /** The one sub-agent not yet followed that was given this prompt. The result of an interrupted call names none. */
  idWith(prompt: string | undefined): string | undefined {
    this.idsByPrompt ??= this.indexPrompts();
    const ids = this.idsByPrompt.get(prompt ?? "")?.filter((id) => !this.followed.has(id));
    return ids?.length === 1 ? ids[0] : undefined;
  }

  /** Tells whether the sub-agent has a file with anything in it. */
  follow(id: string): boolean {
    if (this.followed.has(id)) return true;
    const path = this.pathOf(id);
    if (path === undefined || this.nesting >= MAX_NESTING) return false;
    const records = callsFirst(this.side.records(path, TRANSCRIPT_FIELDS));
    const next = records.next().value;
    if (next === undefined) return false;
    this.followed.add(id);
    this.unfinished.set(id, { id, records, next, busy: false });
    return true;
  }

  /** Follows the agents of a workflow, and gives their ids in the order in which they began. */
  followRun(run: string): readonly string[] {
    const known = this.runs.get(run);
    if (known) return known;
    const agents = [...this.side.byName].flatMap(([name, path]) => {
      const id = FILE_NAME.exec(name)?.[1];
      if (id === undefined || !path.includes(`/workflows/${run}/`)) return [];
      for (const { record } of this.side.records(path, { timestamp: true })) {
        if (record?.timestamp) return { id, began: Date.parse(isoTime(record.timestamp) ?? "") };
      }
      return { id, began: 0 };
    });
    const ids = agents.sort((a, b) => a.began - b.began).flatMap(({ id }) => (this.follow(id) ? id : []));
    this.runs.set(run, ids);
    return ids;
  }

  /** Reads all that a sub-agent did for the prompts that it had been given by then. */
  finishTurn(id: string, ts: string | undefined): void {
    const cursor = this.unfinished.get(id);
    const first = cursor?.next?.origin.line === 1 ? cursor.next.record : undefined;
    if (cursor) this.advance(cursor, (record) => record !== first && isLater(record, ts) && !!promptOf(record));
  }

  /** Reads what any sub-agent had done by then. */
  catchUp(ts: string | undefined): void {
    if (this.nesting >= MAX_NESTING) return;
    for (const cursor of this.unfinished.values()) this.advance(cursor, (record) => isLater(record, ts));
  }

  end(): void {
    this.catchUp(undefined);
  }

  private advance(cursor: Cursor, stopsAt: (record: JsonObject) => boolean): void {
    if (cursor.busy) return;
    const { origin } = this.log;
    cursor.busy = true;
    this.nesting++;
    for (; cursor.next; cursor.next = cursor.records.next().value) {
      const { record } = cursor.next;
      if (record && stopsAt(record)) break;
      this.log.origin = cursor.next.origin;
      if (record) this.transcript.readAs(record, cursor.id);
      else this.conversation.gap(GAP.brokenSubAgent);
    }
    if (!cursor.next) this.unfinished.delete(cursor.id);
    this.nesting--;
    cursor.busy = false;
    this.log.origin = origin;
  }

  private pathOf(id: string): string | undefined {
    return this.side.pathOf(`agent-${id}.jsonl`);
  }

  private indexPrompts(): Map<string, string[]> {
    const index = new Map<string, string[]>();
    for (const [name, path] of this.side.byName) {
      const id = FILE_NAME.exec(name)?.[1];
      if (id === undefined) continue;
      const [first] = this.side.records(path, TRANSCRIPT_FIELDS);
      const prompt = first?.record && promptOf(first.record);
      if (prompt) index.set(prompt, [...(index.get(prompt) ?? []), id]);
    }
    return index;
  }
}
