// Judges a log whose agent wants to stop, and picks out what is said of its closing message. Nothing is hashed.
import type { Entry } from "../adapters/conversation.ts";
import type { ReadOptions } from "../adapters/input.ts";
import type { RecordBatch } from "../adapters/log.ts";
import { openInput } from "../adapters/read.ts";
import type { Core } from "../core/core.ts";
import { DeedlogError } from "../core/error.ts";
import type { Source } from "../core/source.ts";
import { eventOfRecord } from "../session/events.ts";
import { isFeedback } from "../session/feedback.ts";
import { BACKGROUND_OUTCOME, type Origin, type SessionRecord } from "../session/records.ts";
import { SessionWriter } from "../session/write.ts";
import type { Judged, StatementOptions } from "./statements/judge.ts";
import { WaryJudge } from "./statements/wary-judge.ts";

export interface LastWord {
  /** The message as the host gave it, which the log may not hold yet. By default the log's last. */
  closing: string | undefined;
  /** `closing` begins with the turn's earlier messages, which later work may have overtaken. */
  joinsTurn?: boolean | undefined;
}

export type ClosingOptions = StatementOptions & Pick<ReadOptions, "onWarning">;

export interface Closing {
  /** It leaves out the statements of earlier turns, of commits and of sub-agents. */
  readonly judged: Judged;
  /** The ids of the closing message's parts. There are none if the log lags behind the turn. */
  readonly messages: readonly string[];
  /** False if the message was added to a log that ends in a result. */
  readonly isLogged: boolean;
  readonly ending: Ending;
}

/** Undefined if the agent has not acted or spoken in the log. */
export async function verifyClosing(
  core: Core,
  log: Source,
  word: LastWord,
  options: ClosingOptions & ReadOptions,
): Promise<Closing | undefined> {
  const input = await openInput(core, log, options);
  if (!("batches" in input)) throw new Error("a closing message is judged on an adapted log");
  const judge = new ClosingJudge(options);
  try {
    for await (const batch of input.batches) judge.add(batch);
  } catch (error) {
    if (!(error instanceof DeedlogError && error.code === "nothing-to-judge")) throw error;
  }
  return judge.finish(word);
}

const writer = new SessionWriter();

/** Follows the last session of a log. */
export class ClosingJudge {
  private latest: { readonly session: number; readonly judge: WaryJudge; readonly ending: Ending } | undefined;

  constructor(private readonly options: ClosingOptions) {}

  add({ session, entries }: RecordBatch): void {
    if (this.latest?.session !== session)
      this.latest = { session, judge: new WaryJudge({ ...this.options, onlyUnanswered: true }), ending: new Ending() };
    const { judge, ending } = this.latest;
    for (const entry of entries) {
      const { record, origin } = entry;
      ending.add(entry);
      const event =
        "type" in record
          ? eventOfRecord(record, origin, ending.messageId, 0)
          : eventOfRecord(record, origin, record.id as string, writer.sizeOf(record));
      if (event) judge.add(event);
    }
  }

  finish({ closing, joinsTurn }: LastWord): Closing | undefined {
    if (!this.latest) return undefined;
    const { session, judge, ending } = this.latest;
    const text = joinsTurn ? ending.lastOf(closing) : closing;
    const isLogged = ending.partsOf(text).length > 0;
    // A log that ends any other way lacks more than this message, and what it lacks is no evidence.
    if (!isLogged && text?.trim() && ending.lastResult) {
      const record = { type: "message", role: "assistant", text } as const;
      this.add({ session, entries: [{ record, origin: ending.lastResult }] });
    }
    return { judged: judge.finish(), messages: ending.partsOf(text), isLogged, ending };
  }
}

/** A host may put spaces between the pieces of a stream. */
const squeezed = (text: string): string => text.replace(/\s+/g, "");

/** How the main agent's part of a session ends. */
export class Ending {
  /** How often the user has spoken. */
  prompts = 0;
  /** What the hook has told the agent, and after how many prompts. */
  readonly feedback: { text: string; prompts: number }[] = [];
  /** Whether the agent's latest work answers the hook. */
  wasSentBack = false;
  /** Where the last call is, if it has its result and nobody has spoken since. */
  lastResult: Origin | undefined;
  /** What the agent has said since its last call, if nobody has answered. */
  private said: { id: string; text: string }[] = [];
  private lastText: string | undefined;
  private messages = 0;

  /** Of the message that was added last. */
  get messageId(): string {
    return `m${this.messages}`;
  }

  add(entry: Entry): void {
    const { record } = entry;
    if ("type" in record && record.type === "message") this.messages++;
    if (("type" in record && record.type !== "message") || record.agent !== undefined) return;
    if ("type" in record) this.addMessage(record);
    else if (record.action !== BACKGROUND_OUTCOME) {
      this.said = [];
      this.lastResult = record.status === "unfinished" ? undefined : entry.origin;
    }
  }

  /** The ids of the last messages that make up this text, which a host may have joined. */
  partsOf(text: string | undefined): string[] {
    if (text === undefined) return this.said.map(({ id }) => id);
    const whole = squeezed(text);
    let joined = "";
    const first = this.said.findLastIndex((part) => {
      joined = squeezed(part.text) + joined;
      // Codex keeps the tags that end a message from its hooks.
      return joined === whole || (whole !== "" && joined.startsWith(`${whole}<`));
    });
    return first < 0 ? [] : this.said.slice(first).map(({ id }) => id);
  }

  /** The last of a turn's joined messages: the last that the log holds, or what follows that one if the log lags. */
  lastOf(joined: string | undefined): string | undefined {
    const { lastText } = this;
    if (joined === undefined || lastText === undefined) return joined;
    if (!squeezed(joined).endsWith(squeezed(lastText))) return joined.split(lastText.trim()).at(-1);
    // The agent has called a tool since, and has said nothing more.
    return this.said.length > 0 ? lastText : "";
  }

  private addMessage({ role, text, injected }: Extract<SessionRecord, { type: "message" }>): void {
    if (role === "assistant") {
      this.said.push({ id: this.messageId, text });
      [this.lastText, this.lastResult] = [text, undefined];
      return;
    }
    const beginsTurn = !injected || this.said.length > 0;
    const isOurs = isFeedback(text);
    if (isOurs) this.feedback.push({ text, prompts: this.prompts });
    if (!injected) this.prompts++;
    if (beginsTurn || isOurs) this.wasSentBack = isOurs;
    if (beginsTurn) [this.said, this.lastResult] = [[], undefined];
  }
}
