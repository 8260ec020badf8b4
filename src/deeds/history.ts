// The part of a session that lies before a statement, kept within a budget of memory and of time.
import { GAP } from "../adapters/gaps.ts";
import type { Abridged } from "../core/frozen.ts";
import { isFeedback } from "../session/feedback.ts";
import type { Action, Message } from "../session/records.ts";
import { Call } from "./call.ts";
import { condense, SMALL } from "./condense.ts";
import type { Deed } from "./deed.ts";
import { fromFolder } from "./paths.ts";
import type { Commands } from "./programs/step.ts";
import { Recorder } from "./recorder.ts";
import { roleOf, type ToolRole } from "./tools.ts";

/** Bytes of actions and characters of messages that are kept in full. */
export const MEMORY_BUDGET = 32 * 2 ** 20;
/** Only this many of the latest calls are kept and searched. */
export const REACH = 10_000;
/** Searches may together cost this many passes over the session, so that time stays linear. */
const PASSES = 40;
const FIRST_ALLOWANCE = 200_000;
/** Compaction shortens what the model sees. A log that holds this many calls before one has kept what the model lost. */
const FILLS_A_CONTEXT = 20;
const cost = (size: number): number => 1 + (size >> 10);

interface Remark {
  /** The number of calls before it. */
  readonly position: number;
  text: string;
}

export interface Gap {
  /** The number of calls before it. */
  readonly position: number;
  readonly reason: string;
  /** It lacks only the calls of a sub-agent. */
  readonly isDelegated?: boolean;
  /** For such a gap, the latest one in the agent's own calls. */
  readonly own?: Gap | undefined;
}

/** The latest gap in the agent's own calls. */
export const ownGap = (gap: Gap | undefined): Gap | undefined => (gap?.isDelegated ? gap.own : gap);

/** A fixed question about a call. Its answers are remembered by the function's identity. */
export type Sieve = (call: Call) => boolean;

export class History implements Abridged {
  /** The number of calls before the current turn. */
  turnStart = 0;
  /** The latest gap in the log. */
  gap: Gap | undefined;
  /** Whether old content or old calls were let go. */
  condensed = false;
  /** Whether a search has ended early for lack of time. The judge resets it for each statement. */
  gaveUp = false;
  private readonly calls: (Call | undefined)[] = [];
  private readonly prompts: Remark[] = [];
  private readonly large = new Set<Call | Remark>();
  private readonly roles = new Map<string, ToolRole>();
  private readonly skips = new Map<Sieve, Map<number, number>>();
  private held = 0;
  private allowance = FIRST_ALLOWANCE;
  private readonly recorder = new Recorder();
  private readonly commands: Commands | undefined;

  constructor({ commands }: { commands?: Commands | undefined } = {}) {
    this.commands = commands;
  }

  /** Between its stops the hook keeps the deeds, but not the calls and prompts, which are most of a log. */
  abridged(absent: never): object {
    const [calls, prompts] = [this.calls.map(() => absent), this.prompts.map(() => absent)];
    return { calls, prompts, large: new Set(this.large.size > 0 ? [absent] : []), skips: new Map() };
  }

  /** What the session has done so far, in order. A run that is shown more of later is superseded in its place. */
  get deeds(): readonly Deed[] {
    return this.recorder.placing.deeds;
  }

  /** How often that has happened. */
  get supersessions(): number {
    return this.recorder.placing.supersessions;
  }

  /** The project's folder, as far as the calls show it. The paths of deeds start there. */
  get folder(): string | undefined {
    return this.recorder.placing.base;
  }

  /** The files that were opened, from the project's folder, each with the number of calls before its first reading. */
  get filesRead(): { path: string; position: number }[] {
    const { folder } = this;
    return [...this.recorder.filesRead].map(([path, position]) => ({ path: fromFolder(path, folder), position }));
  }

  get length(): number {
    return this.calls.length;
  }

  get last(): Call | undefined {
    return this.calls.at(-1);
  }

  addAction(action: Action): void {
    let role = this.roles.get(action.action);
    if (role === undefined) {
      role = roleOf(action.action);
      this.roles.set(action.action, role);
    }
    const call = new Call(action, this.calls.length, role, this.commands);
    if (this.calls.push(call) > REACH) {
      this.calls[call.index - REACH] = undefined;
      this.condensed = true;
    }
    this.recorder.addCall(call);
    call.release();
    this.hold(call, action.size);
  }

  addMessage(message: Message): void {
    const { role, text, agent } = message;
    this.recorder.addMessage(message, this.calls.length);
    // A sub-agent's prompt is the main agent's own words, and the hook's feedback quotes them, so neither is a source.
    if (role !== "user" || (agent !== undefined && this.calls.length > 0) || isFromDeedlog(message)) return;
    const remark = { position: this.calls.length, text };
    this.prompts.push(remark);
    this.hold(remark, text.length);
  }

  addGap(reason: string): void {
    if (reason === GAP.compacted && this.calls.length >= FILLS_A_CONTEXT) return;
    const gap = { position: this.calls.length, reason };
    this.gap = reason === GAP.subAgent ? { ...gap, isDelegated: true, own: ownGap(this.gap) } : gap;
  }

  /** The calls that pass the sieve, newest first, down to the one with index `oldest`. No call is sifted twice. */
  *latest(sieve: Sieve, oldest = 0): Generator<Call, undefined> {
    const from = Math.max(oldest, this.calls.length - REACH);
    const skips = this.skips.get(sieve) ?? new Map<number, number>();
    this.skips.set(sieve, skips);
    for (let at = this.calls.length - 1; at >= from; at--) {
      const start = at;
      while (at >= from) {
        const skip = skips.get(at);
        if (skip === undefined && sieve(this.calls[at] as Call)) break;
        at = skip ?? at - 1;
      }
      if (at < start) skips.set(start, at);
      const call = this.calls[at];
      if (at < from || !call || !this.spend(call.action.size)) return;
      yield call;
    }
  }

  /** The newest call from `from` on that passes the sieve and the further test. */
  find(sieve: Sieve, from = 0, test?: (call: Call) => boolean): Call | undefined {
    for (const call of this.latest(sieve, from)) if (!test || test(call)) return call;
    return undefined;
  }

  /** Whether the user, or context that the host injected, has said something since that many calls. */
  userSaid(test: (text: string) => boolean, from = 0): boolean {
    for (let at = this.prompts.length - 1; at >= 0; at--) {
      const { position, text } = this.prompts[at] as Remark;
      if (position < from || !this.spend(text.length)) return false;
      if (test(text)) return true;
    }
    return false;
  }

  private spend(size: number): boolean {
    this.gaveUp ||= this.allowance <= 0;
    if (!this.gaveUp) this.allowance -= cost(size);
    return !this.gaveUp;
  }

  private hold(item: Call | Remark, size: number): void {
    this.allowance += PASSES * cost(size);
    if (size <= SMALL) return;
    this.large.add(item);
    this.held += size;
    if (this.held <= MEMORY_BUDGET) return;
    // Making room for a while keeps this rare.
    for (const oldest of this.large) {
      if (oldest === item || this.held <= 0.9 * MEMORY_BUDGET) break;
      this.large.delete(oldest);
      this.condensed = true;
      this.held -= oldest instanceof Call ? oldest.action.size : oldest.text.length;
      if (oldest instanceof Call) oldest.release(condense(oldest));
      else oldest.text = "";
    }
  }
}

const isFromDeedlog = ({ text, injected }: Message): boolean =>
  isFeedback(text) || ((injected === true || text.startsWith("Stop hook")) && /^deedlog\b/m.test(text.slice(0, 2000)));

export const anyCall: Sieve = () => true;
