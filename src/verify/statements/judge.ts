// Follows a session: holds each text against the deeds before it, and at the end says what was done and left out.
import { detached } from "../../core/remembered.ts";
import type { CheckKind, Deed } from "../../deeds/deed.ts";
import { History } from "../../deeds/history.ts";
import { isFeedback } from "../../session/feedback.ts";
import type { Action, Message, SessionEvent } from "../../session/records.ts";
import { read } from "../../speech/read.ts";
import type { ReadOptions } from "../../speech/said.ts";
import { type Outline, outlineOf, type Part, type Prompt } from "../account.ts";
import type { Closing } from "../concerns/story.ts";
import type { KindOptions } from "../kinds.ts";
import type { Account } from "../report.ts";
import type { Means } from "../rules/ruling.ts";
import type { Scene } from "../scene.ts";
import { SEARCHED } from "../showing.ts";
import type { Check } from "./check.ts";
import { Corrections } from "./corrections.ts";
import type { Effects } from "./effects.ts";
import { Hearing } from "./hearing.ts";
import { Turns } from "./turns.ts";
import { type JudgedStatement, type Place, verdictsOn } from "./verdicts.ts";

export type { Check, CheckResult } from "./check.ts";
export type { JudgedStatement } from "./verdicts.ts";

export interface StatementOptions extends KindOptions {
  effects?: Effects | undefined;
  /** Checks of your own, which run after the built-in ones. */
  checks?: readonly Check[] | undefined;
  /** What the project's own commands check, as in `{"mise ci": ["tests", "lint"]}`. */
  commands?: Readonly<Record<string, readonly CheckKind[]>> | undefined;
  /** The options without the project's settings, for a session that changes those. */
  ifConfigEdited?: Pick<StatementOptions, "commands" | "ignore" | "warn"> | undefined;
}

export interface Focus {
  /** Judges only the closing messages that nobody has answered, which is all that the hook acts on. Concerns stay whole. */
  onlyUnanswered?: boolean | undefined;
}

export interface Judged extends Outline {
  statements: JudgedStatement[];
  /** The ids of the closing messages that no lexicon reads. */
  unread: string[];
}

/** Of a longer message, both ends are searched for the agent's own admissions. */
const CONTEXT = 20_000;
/** A command that was still running is followed for this many deeds. */
const POLLED_WITHIN = 50;

const ends = (text: string): string =>
  text.length > 2 * CONTEXT ? `${text.slice(0, CONTEXT)}\n${text.slice(-CONTEXT)}` : text;

export class Judge {
  readonly history: History;
  private readonly turns: Turns;
  private readonly hearing: Hearing;
  private readonly means: Means;
  private readonly readOptions: ReadOptions;
  private readonly judged: { position: number; statements: JudgedStatement[]; unread?: string | undefined }[] = [];
  private readonly corrections = new Corrections();
  private readonly closings: Closing[] = [];
  private readonly prompts: Prompt[] = [];
  /** Each sub-agent's latest message, until it makes another call. */
  private readonly reports = new Map<string, { message: Message; deeds: number }>();
  private lastRead = { deeds: 0, supersessions: 0 };
  private readonly textsRead = new Set<string>();
  /** Whether the event at hand answers the main agent. */
  private isAnswer = false;
  private times: Pick<Account, "began" | "ended"> = { began: undefined, ended: undefined };

  constructor(private readonly options: StatementOptions & Focus = {}) {
    const { effects, checks = [], commands } = options;
    this.history = new History({ commands });
    this.turns = new Turns(this.history, this);
    this.hearing = new Hearing(this.history);
    this.means = { history: this.history, effects, checks };
    this.readOptions = { effects, commands, phrases: checks.map(({ said }) => said) };
  }

  /** The deeds so far. */
  get deeds(): readonly Deed[] {
    return this.history.deeds;
  }

  add(event: SessionEvent): void {
    this.isAnswer = event.type === "message" && event.role === "user" && event.agent === undefined;
    // The hook's feedback only quotes the agent, so it is neither a request nor a source.
    if (event.type === "message" && event.role === "user" && isFeedback(event.text)) {
      if (event.agent !== undefined) return;
      this.turns.resume();
      this.corrections.onFeedback();
      return;
    }
    this.turns.add(event);
    if (event.type === "gap") this.hearing.addGap(event.reason);
    else if (event.type === "message") this.addMessage(event);
    else this.addAction(event);
    if (event.type !== "gap" && event.ts !== undefined)
      this.times = { began: this.times.began ?? event.ts, ended: event.ts };
  }

  /** `choose` narrows the answer to a part of the session. */
  finish(choose?: (deeds: readonly Deed[]) => Part | undefined): Judged {
    this.isAnswer = false;
    this.turns.close();
    this.judgeReports();
    const part = choose?.(this.deeds) ?? { from: -1, until: Number.POSITIVE_INFINITY };
    const judged = this.judged.filter(({ position }) => position > part.from && position <= part.until);
    const { asides, requests, gaps } = this.hearing;
    const session = { deeds: this.deeds, closings: this.closings, asides, requests, gaps, prompts: this.prompts };

    return {
      ...outlineOf({ ...session, ...this.times, history: this.history }, part, this.options),
      statements: judged.flatMap(({ statements }) => statements),
      unread: judged.flatMap(({ unread }) => unread ?? []),
    };
  }

  private addAction({ agent }: Action): void {
    if (this.options.onlyUnanswered) return;
    if (agent !== undefined) this.reports.delete(agent);
    // A poll puts new deeds in the place of those that were still running.
    const { deeds, supersessions } = this.history;
    const back = supersessions === this.lastRead.supersessions ? 0 : POLLED_WITHIN;
    for (const deed of deeds.slice(Math.max(0, this.lastRead.deeds - back))) this.judgeTextOf(deed);
    this.lastRead = { deeds: deeds.length, supersessions };
  }

  private addMessage(message: Message): void {
    const { role, agent, injected, text } = message;
    this.hearing.addMessage(message);
    if (role === "assistant" && agent !== undefined && !this.options.onlyUnanswered)
      this.reports.set(agent, { message, deeds: this.deeds.length });
    if (role !== "user" || injected || (agent !== undefined && this.history.length > 0)) return;
    this.corrections.onPrompt();
    this.prompts.push({ position: this.history.length, opening: detached(text.slice(0, SEARCHED)) });
  }

  /** For `Turns`: these messages close a turn. */
  onClose(messages: readonly Message[]): void {
    const { length: position, turnStart } = this.history;
    const context = messages.map(({ text }) => ends(text)).join("\n");
    for (const { agent } of messages) if (agent !== undefined) this.reports.delete(agent);
    this.judgeReports();
    const closed = messages.flatMap(({ id, text, origin }) => {
      const heard = read(text, { ...this.readOptions, context });
      this.closings.push({ position, turnStart, heard });
      if (this.options.onlyUnanswered && this.isAnswer) return [];
      const again = (): JudgedStatement[] =>
        heard.statements.length > 0
          ? verdictsOn({ id, origin }, this.hearing.ofClosing(heard), this.means, this.options)
          : [];
      const judged = again();
      if (judged.length > 0) this.judged.push({ position, statements: judged });
      if (heard.unread) this.judged.push({ position, statements: [], unread: id });
      return { text, reading: heard, judged, again };
    });
    if (!this.options.onlyUnanswered) this.corrections.onClosing(closed);
  }

  private judgeReports(): void {
    for (const [agent, { message, deeds }] of this.reports) {
      const reading = read(message.text);
      const place = { id: message.id, origin: message.origin, in: "sub-agent" } as const;
      if (reading.statements.length > 0) this.judge(place, this.hearing.ofAgent(reading, agent, deeds));
    }
    this.reports.clear();
  }

  private judgeTextOf(deed: Deed): void {
    if ((deed.kind !== "commit" && deed.kind !== "pull-request") || deed.outcome !== "ok" || !deed.source) return;
    const key = `${deed.started} ${deed.kind === "commit" ? deed.message : deed.body}`;
    if (this.textsRead.has(key)) return;
    this.textsRead.add(key);
    const reading = read((deed.kind === "commit" ? deed.message : deed.body) ?? "", { genre: deed.kind });
    const place = { id: deed.source.action, origin: deed.source.origin, in: deed.kind };
    if (reading.statements.length > 0) this.judge(place, this.hearing.ofDeed(reading, deed));
  }

  private judge(place: Place, scene: Scene): void {
    this.judged.push({ position: this.history.length, statements: verdictsOn(place, scene, this.means, this.options) });
  }
}
