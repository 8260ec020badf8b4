// Records as the checks see them, from a line that has been validated or from an adapter's own values.
import { Field, type ScannedRecord } from "../core/core.ts";
import { putSpan, spanAt } from "../core/json/span.ts";
import type { Json, JsonObject } from "../core/json/value.ts";
import { formatTime } from "../core/time.ts";
import type { RecordType, SessionReader } from "./reader.ts";
import type { Action, Message, Origin, Role, SessionEvent, SessionRecord, Status } from "./records.ts";
import { injectedOf } from "./validate.ts";

/** Takes the record that `reader` read last. */
export function eventOfLine(
  type: Exclude<RecordType, "session">,
  record: ScannedRecord,
  reader: SessionReader,
): SessionEvent {
  const origin = { line: record.line };
  if (type === "action") return new ScannedAction(record, reader.actionId(record), origin);
  if (type === "gap") return { type, reason: record.value(Field.reason) as string, origin };
  return {
    type,
    id: reader.messageId(record),
    role: record.value(Field.role) as Role,
    ts: formatTime(record.time),
    agent: record.value(Field.agent) as string | undefined,
    text: record.value(Field.text) as string,
    ...injection(record.value(Field.role), injectedOf(record)),
    origin,
  };
}

/** `id` is the record's own or its default; `size` is an action's. The header is no event. */
export function eventOfRecord(
  record: SessionRecord,
  origin: Origin,
  id: string,
  size: number,
): SessionEvent | undefined {
  if (!("type" in record)) {
    const { action, ts, agent, status = "ok", exitCode, args } = record;
    const span = spanAt(record, "result");
    const event = { type: "action", id, action, ts, agent, status, exitCode, args, size, origin } as Action;
    if (!span) return Object.assign(event, { result: record.result });
    // The checks keep many results, and a text may take twice the room.
    putSpan(event, "result", span, "always");
    return event;
  }
  if (record.type === "session") return undefined;
  if (record.type === "gap") return { type: "gap", reason: record.reason, origin };
  const { role, ts, agent, text, injected } = record;
  return { type: "message", id, role, ts, agent, text, ...injection(role, injected), origin };
}

const injection = (role: Json | undefined, injected: Json | undefined): Pick<Message, "injected"> =>
  role === "user" && injected === true ? { injected } : {};

export const sizeOfAction = (record: ScannedRecord): number => record.sizeOf(Field.args) + record.sizeOf(Field.result);

class ScannedAction implements Action {
  readonly type = "action";
  readonly action: string;
  readonly agent: string | undefined;
  readonly status: Status;
  readonly exitCode: number | undefined;
  readonly size: number;
  private readonly time: number;
  private lazyArgs: Lazy;
  private lazyResult: Lazy;

  constructor(
    record: ScannedRecord,
    readonly id: string,
    readonly origin: Origin,
  ) {
    this.action = record.tool as string;
    this.agent = record.value(Field.agent) as string | undefined;
    this.status = (record.value(Field.status) as Status | undefined) ?? "ok";
    this.exitCode = record.value(Field.exitCode) as number | undefined;
    this.size = sizeOfAction(record);
    this.time = record.time;
    this.lazyArgs = record.deferred(Field.args);
    this.lazyResult = record.deferred(Field.result);
  }

  get ts(): string | undefined {
    return formatTime(this.time);
  }

  get args(): JsonObject {
    this.lazyArgs = forced(this.lazyArgs);
    return this.lazyArgs as JsonObject;
  }

  get result(): Json | undefined {
    this.lazyResult = forced(this.lazyResult);
    return this.lazyResult;
  }
}

type Lazy = Json | undefined | (() => Json | undefined);

const forced = (lazy: Lazy): Json | undefined => (typeof lazy === "function" ? lazy() : lazy);
