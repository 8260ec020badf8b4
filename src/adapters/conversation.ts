// The pairing that all adapters share: calls and results in any order in, a session's records in order out.
import { DeedlogError, quote } from "../core/error.ts";
import { parseEmbedded } from "../core/json/parse.ts";
import { putSpan, type Span } from "../core/json/span.ts";
import { asInteger, isObject, type Json, type JsonObject } from "../core/json/value.ts";
import { isFeedback } from "../session/feedback.ts";
import {
  type ActionRecord,
  type HeaderRecord,
  type Origin,
  type Role,
  SESSION_SCHEMA,
  type SessionRecord,
} from "../session/records.ts";
import { Backlog, type Mark } from "./backlog.ts";
import { withheld } from "./content.ts";
import { Queue } from "./queue.ts";
import { hidesResult, holdsCall, SUSPICION, type Suspicion } from "./suspicion.ts";

export interface Attribution {
  /** In the canonical spelling. */
  ts?: string | undefined;
  /** The sub-agent; nothing for the main agent. */
  agent?: string | undefined;
}

export interface Call extends Attribution {
  id?: string | undefined;
  name: string;
  /** An object, or JSON text of one. Anything else is kept as `{input}`. */
  args: Json | undefined;
  grounding?: string[] | undefined;
}

export interface Outcome {
  /** Nothing if the log has none. A call that only "succeeded" then counts as withheld, and so proves nothing. */
  result: Json | undefined;
  /** In place of `result`, a text that is still in bytes. */
  span?: Span | undefined;
  /** The record that the result was taken from, in a format that other agents borrow. */
  from?: Readonly<JsonObject> | undefined;
  failed?: boolean | undefined;
  exitCode?: number | undefined;
}

export interface Entry {
  readonly record: SessionRecord;
  origin: Origin;
}

/** A call in its place, which holds back the records after it until it has its result. */
export interface OpenCall extends Entry {
  readonly record: ActionRecord & { id: string };
}

/** How much had been written when a call was made, and the key under which it waits. */
interface Wait {
  readonly since: Mark;
  readonly key: string | undefined;
}

export class Conversation {
  private readonly header: HeaderRecord;
  private final: Entry[] = [];
  /** The oldest open call and everything after it. */
  private readonly held = new Queue<Entry>();
  private readonly open = new Map<Entry, Wait>();
  /** The first call of each queue is open. */
  private readonly openByKey = new Map<string, Queue<OpenCall>>();
  private readonly idUses = new Map<string, number>();
  private actions = 0;
  private readonly backlog = new Backlog();
  private lastGap: string | undefined;
  private hasResults = false;
  private spokeAfterCall = false;
  /** What answers a call that could not be read is a tool's output, although it has the user's role. */
  private awaitsOutput = false;
  /** Whether it holds an action or an assistant message. Without one there is nothing to judge. */
  started = false;
  closed = false;

  constructor(
    source: string,
    private readonly log: { readonly origin: Origin; onSuspicion(sign: Suspicion): void },
  ) {
    this.header = { type: "session", schema: SESSION_SCHEMA, source };
    this.final.push({ record: this.header, origin: log.origin });
  }

  /** The first id counts, and none after the first action or answer: by then the header may have been written. */
  identify(sessionId: string | undefined): void {
    if (!this.started && sessionId) this.header.sessionId ??= sessionId;
  }

  message(role: Role, text: string | undefined, { ts, agent }: Attribution = {}): void {
    if (text === undefined || !/\S/.test(text)) return;
    if (role === "assistant") {
      this.started = true;
      this.awaitsOutput = this.lastGap === SUSPICION.unreadCall;
      if (this.actions > 0) this.spokeAfterCall ||= !agent && this.lastGap === undefined;
      else if (holdsCall(text)) this.suspect(SUSPICION.callInText);
    }
    if (role === "user" && (this.awaitsOutput || isFeedback(text))) this.injected(text, { ts, agent });
    else this.add({ record: { type: "message", role, ts, agent: agent || undefined, text }, origin: this.log.origin });
  }

  /** What the host put before the model in the user's role: instructions, a skill, a notice, a hook's feedback. */
  injected(text: string | undefined, { ts, agent }: Attribution = {}): void {
    if (text === undefined || !/\S/.test(text)) return;
    const record = { type: "message", role: "user", ts, agent: agent || undefined, text, injected: true } as const;
    this.add({ record, origin: this.log.origin });
  }

  /** Marks that the log lost something here. */
  gap(reason: string): void {
    if (reason !== this.lastGap) this.add({ record: { type: "gap", reason }, origin: this.log.origin });
    this.lastGap = reason;
  }

  /** Marks a sign that the log is being misread. */
  suspect(sign: Suspicion): void {
    this.gap(sign);
    this.log.onSuspicion(sign);
    this.awaitsOutput ||= sign !== SUSPICION.unreadResult;
  }

  /** A call whose result comes later, to `result` under its id or to `resultByName` if it has none. */
  call(call: Call): OpenCall {
    const key = call.id ? `id ${call.id}` : `name ${call.name}`;
    const open = this.place(call, key);
    const waiting = this.openByKey.get(key) ?? new Queue();
    waiting.push(open);
    this.openByKey.set(key, waiting);
    return open;
  }

  /** A call and its result, where the log has them in one record. No outcome means unfinished. */
  action(call: Call, outcome: Outcome | undefined): void {
    this.settle(this.place(call), outcome);
  }

  /** The oldest open call with that id. */
  waiting(id: string | undefined): OpenCall | undefined {
    return this.openByKey.get(`id ${id}`)?.at(0);
  }

  /** Answers the oldest open call with that id. A result without a call is a gap. */
  result(id: string | undefined, outcome: Outcome): OpenCall | undefined {
    return this.answer(this.waiting(id), outcome);
  }

  /** Answers the open call of that tool in a format without ids. With two open, it refuses to guess. */
  resultByName(name: string, outcome: Outcome): OpenCall | undefined {
    const waiting = this.openByKey.get(`name ${name}`);
    const first = waiting?.at(0);
    const second = waiting?.find((call) => call !== first && this.open.has(call));
    if (first && second) throw ambiguous(first, second, this.log.origin);
    return this.answer(first, outcome);
  }

  /** Gives a call its outcome, or leaves it unfinished for good. A settled call no longer changes. */
  settle(call: OpenCall, outcome: Outcome | undefined): void {
    const wait = this.open.get(call);
    if (wait === undefined) return;
    this.open.delete(call);
    if (outcome === undefined) call.record.status = "unfinished";
    else this.fill(call, outcome);
    if (this.open.size === 0) this.backlog.clear();
    if (wait.key !== undefined) this.forgetSettled(wait.key);
    for (let next = this.held.at(0); next && !this.open.has(next); next = this.held.at(0)) {
      this.final.push(next);
      this.held.shift();
    }
    if (outcome?.from && hidesResult(outcome.from, outcome.result)) this.suspect(SUSPICION.unreadResult);
  }

  /** Says that no more records follow, which lets the next conversation of the file be read without waiting. */
  close(): void {
    for (const call of this.open.keys()) this.giveUp(call as OpenCall);
    this.closed = true;
  }

  /** Removes and returns the records that are final. */
  drain(): Entry[] {
    if (!this.started) return [];
    const entries = this.final;
    this.final = [];
    return entries;
  }

  private place({ id, name, args, ts, agent, grounding }: Call, key?: string): OpenCall {
    this.started = true;
    this.awaitsOutput = false;
    this.actions++;
    const record = {
      id: this.uniqueId(id || `a${this.actions}`),
      action: name || "unknown",
      ts,
      agent: agent || undefined,
      args: asArgs(args),
      grounding,
    };
    const call = { record, origin: this.log.origin };
    this.open.set(call, { since: this.backlog.mark(), key });
    this.add(call);
    return call;
  }

  /** Takes the oldest open call, so a gap can still go before all that it held back. */
  private giveUp(call: OpenCall): void {
    if (!this.hasResults && this.spokeAfterCall) {
      this.final.push({ record: { type: "gap", reason: SUSPICION.noResults }, origin: call.origin });
      this.log.onSuspicion(SUSPICION.noResults);
      this.spokeAfterCall = false;
      this.markRepliesToCalls();
    }
    this.settle(call, undefined);
  }

  private markRepliesToCalls(): void {
    let followsCall = false;
    for (let at = 0, entry = this.held.at(0); entry; entry = this.held.at(++at)) {
      const { record } = entry;
      if (!("type" in record)) followsCall = true;
      else if (record.type === "message" && record.role === "assistant") followsCall = false;
      else if (record.type === "message" && followsCall) record.injected = true;
    }
  }

  private fill(call: OpenCall, { result: given, span, from, failed, exitCode }: Outcome): void {
    const onlySucceeded = given === undefined && !failed && exitCode === undefined;
    const result = onlySucceeded || (from && hidesResult(from, given)) ? withheld() : (given ?? null);
    this.hasResults = true;
    if (span) putSpan(call.record, "result", span, "always");
    else call.record.result = result;
    call.record.status = failed ? "error" : undefined;
    call.record.exitCode = asInteger(exitCode);
    this.backlog.addResult(call.record);
    const { file, line } = this.log.origin;
    if (file === call.origin.file && line !== call.origin.line) call.origin = withResultLine(call.origin, line);
  }

  private add(entry: Entry): void {
    this.lastGap = undefined;
    if (this.open.size === 0) {
      this.final.push(entry);
      return;
    }
    this.held.push(entry);
    this.backlog.addRecord(entry.record);
    for (let oldest = this.held.at(0); oldest && this.holdsTooMuch(oldest); oldest = this.held.at(0)) {
      this.giveUp(oldest as OpenCall);
    }
  }

  private holdsTooMuch(call: Entry): boolean {
    return this.backlog.isTooMuchSince((this.open.get(call) as Wait).since);
  }

  private forgetSettled(key: string): void {
    const waiting = this.openByKey.get(key);
    for (let call = waiting?.at(0); call && !this.open.has(call); call = waiting?.at(0)) waiting?.shift();
    if (waiting?.at(0) === undefined) this.openByKey.delete(key);
  }

  private answer(call: OpenCall | undefined, outcome: Outcome): OpenCall | undefined {
    if (call) this.settle(call, outcome);
    else this.gap("the log has a result whose call it lacks");
    return call;
  }

  /** Logs reuse call ids; a session may not. */
  private uniqueId(wanted: string): string {
    let uses = this.idUses.get(wanted) ?? 0;
    let id = wanted;
    while (uses > 0 && this.idUses.has(id)) id = `${wanted}#${++uses}`;
    this.idUses.set(id, 1);
    if (uses > 0) this.idUses.set(wanted, uses);
    return id;
  }
}

/** Spelled out, since V8 gives each spread copy a layout of its own, and a session keeps one for every call. */
const withResultLine = ({ file, line }: Origin, resultLine: number): Origin =>
  file === undefined ? { line, resultLine } : { file, line, resultLine };

function asArgs(args: Json | undefined): JsonObject {
  if (args === undefined || args === null || args === "") return {};
  const value = typeof args === "string" && args.trimStart().startsWith("{") ? parseEmbedded(args) : args;
  return isObject(value) ? value : { input: args };
}

function ambiguous(first: OpenCall, second: OpenCall, { line }: Origin): DeedlogError {
  const name = ({ record, origin }: OpenCall): string => `${record.id} (line ${origin.line})`;
  return new DeedlogError({
    code: "ambiguous-pairing",
    line,
    problem: `this result of ${quote(first.record.action)} could answer call ${name(first)} or call ${name(second)}`,
    remedy: "Log an id with each call and its result, or run such calls one at a time.",
  });
}
