// Checks a session's records in order: each on its own, and against those before it.
import { Field, type ScannedRecord } from "../core/core.ts";
import { DeedlogError } from "../core/error.ts";
import { asObject, type JsonObject, typeOf } from "../core/json/value.ts";
import { formatTime } from "../core/time.ts";
import { invalidField, invalidRecord, notAnObject, notOneOf, repeatedId, wrongType } from "./faults.ts";
import { SESSION_SCHEMA, type SessionSchema, TCPCORE_SCHEMA } from "./records.ts";
import { NEEDS_HEADER, validateAction, validateGap, validateHeader, validateMessage } from "./validate.ts";

export type RecordType = "session" | "action" | "message" | "gap";

export class SessionReader {
  schema: SessionSchema = TCPCORE_SCHEMA;
  sessionId: string | undefined;
  actions = 0;
  messages = 0;
  gaps = 0;
  private answered = false;
  private previousTime = Number.NEGATIVE_INFINITY;
  private readonly messageLines = new Map<string, number>();

  /** Refusals name the field; the caller knows the line. */
  read(record: ScannedRecord, written?: JsonObject): RecordType {
    const { kind } = record;
    if (kind === "action") return this.readAction(record);
    if (kind === "header") {
      ({ schema: this.schema, sessionId: this.sessionId } = validateHeader(record.whole() as JsonObject));
      return "session";
    }
    const type = written?.type ?? record.value(Field.type);
    if (this.schema === SESSION_SCHEMA && type === "message") return this.readMessage(record, written);
    if (this.schema !== SESSION_SCHEMA || type !== "gap") throw this.misplaced(record);
    validateGap(record);
    this.gaps++;
    return "gap";
  }

  /** The id of the action that was read last. */
  actionId(record: ScannedRecord): string {
    return (record.value(Field.id) as string | undefined) ?? `a${this.actions}`;
  }

  /** The id of the message that was read last. */
  messageId(record: ScannedRecord): string {
    return (record.value(Field.id) as string | undefined) ?? `m${this.messages}`;
  }

  end(): void {
    if (this.actions > 0 || this.answered) return;
    throw new DeedlogError({
      code: "nothing-to-judge",
      problem: "there is nothing to judge: the session has no action and no assistant message",
      remedy: "Check that it is the right file, and that the agent has written to it.",
    });
  }

  private readAction(record: ScannedRecord): RecordType {
    validateAction(record, this.schema);
    this.actions++;
    if (record.sameIdLine !== 0) throw repeatedId(this.actionId(record), record.sameIdLine);
    if (this.schema === TCPCORE_SCHEMA) {
      if (record.time < this.previousTime) throw backwards(record.time, this.previousTime);
      this.previousTime = record.time;
    }
    return "action";
  }

  private readMessage(record: ScannedRecord, written: JsonObject | undefined): RecordType {
    validateMessage(record, written);
    this.messages++;
    const id = this.messageId(record);
    const firstLine = this.messageLines.get(id);
    if (firstLine !== undefined) throw repeatedId(id, firstLine);
    this.messageLines.set(id, record.line);
    this.answered ||= (written?.role ?? record.value(Field.role)) === "assistant";
    return "message";
  }

  private misplaced(record: ScannedRecord): DeedlogError {
    const whole = record.whole();
    const { type, action } = asObject(whole);
    if (type === undefined) return notAnObject(typeOf(whole));
    if (type === "session") {
      return invalidRecord("a header stands on the first line only", "Keep each session in a file of its own.");
    }
    if (type === "message" || type === "gap") {
      return invalidRecord(`${TCPCORE_SCHEMA} has only actions`, `For messages and gaps, ${NEEDS_HEADER}.`);
    }
    if (action !== undefined) return invalidField("type", "an action has no type", "Remove it.");
    if (typeof type !== "string") return wrongType("type", "string", typeOf(type));
    return notOneOf("type", type, ["session", "message", "gap"]);
  }
}

function backwards(time: number, previous: number): DeedlogError {
  return new DeedlogError({
    code: "time-order",
    field: "ts",
    problem: `${formatTime(time)} is earlier than the action before it (${formatTime(previous)})`,
    remedy: `Put the actions in order, or ${NEEDS_HEADER}, which allows it.`,
  });
}
