// Verifies one session as its lines arrive: records in, report out.
import type { Entry } from "../adapters/conversation.ts";
import { splitHashes, toHex } from "../core/bytes.ts";
import { type Core, SCHEME, type ScannedRecord, type SessionScanner } from "../core/core.ts";
import { placed, quote } from "../core/error.ts";
import { nearMiss } from "../core/spelling.ts";
import { VERSION } from "../core/version.ts";
import type { Deed } from "../deeds/deed.ts";
import { eventOfLine, eventOfRecord, sizeOfAction } from "../session/events.ts";
import { type RecordType, SessionReader } from "../session/reader.ts";
import { SESSION_SCHEMA, type SessionEvent } from "../session/records.ts";
import { SessionWriter } from "../session/write.ts";
import type { Part } from "./account.ts";
import { FactIndex } from "./fact-index.ts";
import { Grounding, type GroundingOptions, type Judgement } from "./grounding.ts";
import { checkKinds } from "./kinds.ts";
import { exitCodeOf, gateOf } from "./outcome.ts";
import {
  type Category,
  type Counts,
  type Finding,
  REPORT_SCHEMA,
  type Report,
  type Roots,
  type SessionObserver,
  type Verification,
} from "./report.ts";
import type { StatementOptions } from "./statements/judge.ts";
import type { WaryJudge } from "./statements/wary-judge.ts";
import type { StoreGrounding } from "./store/grounding.ts";

export interface JudgeOptions extends GroundingOptions, StatementOptions {
  /** Lets ungrounded actions and stale statements fail the run. */
  strict?: boolean | undefined;
  /** A root in hex that the `actions` or the `sequence` root must equal. */
  expectRoot?: string | undefined;
  /** Adds the leaves of the `actions` tree to the report. */
  merkle?: boolean | undefined;
  /** Receives what was skipped, ignored or assumed. */
  onWarning?: ((message: string) => void) | undefined;
}

export interface SessionOptions extends JudgeOptions {
  facts: FactIndex;
  /** Judges each session against a store, in place of `facts`. */
  store?: ((options: GroundingOptions) => StoreGrounding) | undefined;
  observe?: SessionObserver | undefined;
  /** Gets the session's deeds at its end, and may narrow statements, deeds and concerns to a part. Roots stay whole. */
  part?: ((deeds: readonly Deed[]) => Part | undefined) | undefined;
}

type FindingDetail = Verification["findingDetails"][number];

export class SessionVerifier {
  private readonly scanner: SessionScanner;
  private readonly reader = new SessionReader();
  private readonly writer = new SessionWriter();
  private readonly grounding: Grounding;
  private readonly store: StoreGrounding | undefined;
  private readonly waiting: { id: string; detail: FindingDetail }[] = [];
  private readonly counts: Counts = { actions: 0, grounded: 0, fabricated: 0, retracted: 0, ungrounded: 0 };
  private readonly findings: Finding[] = [];
  private readonly findingDetails: FindingDetail[] = [];
  private readonly tools: Set<string> | undefined;
  private oddArgsLine = 0;

  /** The statement checks take milliseconds to load, which a file that can hold no message need not pay. */
  static async open(
    core: Core,
    options: SessionOptions,
    session: number,
    onlyActions = false,
  ): Promise<SessionVerifier> {
    checkKinds(
      options,
      options.checks?.map(({ kind }) => kind),
    );
    const statements = onlyActions ? undefined : new (await import("./statements/wary-judge.ts")).WaryJudge(options);
    return new SessionVerifier(core, options, session, statements);
  }

  private constructor(
    private readonly core: Core,
    private readonly options: SessionOptions,
    readonly session: number,
    private readonly statements: WaryJudge | undefined,
  ) {
    this.grounding = new Grounding(options.facts, options);
    this.store = options.store?.(options);
    this.tools = options.factTools?.length ? new Set() : undefined;
    this.scanner = core.openSession();
  }

  /** Whole lines of a session file. */
  addLines(run: Uint8Array): void {
    this.scanner.scan(run, (record) => this.add(record, undefined));
  }

  /** An adapter's records. They take the same way as lines, so a log and its adapted session get one report. */
  addEntries(entries: readonly Entry[]): void {
    let next = 0;
    this.scanner.scan(this.writer.lines(entries), (record) => this.add(record, entries[next++]));
  }

  finish(adapter?: string): Verification {
    const { reader, options } = this;
    reader.end();
    for (const warning of this.warnings()) options.onWarning?.(warning);
    const outline = reader.schema === SESSION_SCHEMA ? this.statements?.finish(options.part) : undefined;
    const judged = outline?.statements ?? [];
    const { facts, settled } = this.store ? this.settle(this.store) : { facts: options.facts, settled: undefined };
    const roots = this.roots(facts);
    const report: Omit<Report, "exitCode"> = {
      schema: REPORT_SCHEMA,
      sessionId: reader.sessionId ?? null,
      counts: { ...this.counts, actions: reader.actions },
      findings: this.findings,
      statements: judged.map(({ statement }) => statement),
      ...(outline && { deeds: outline.deeds, concerns: outline.concerns }),
      ...(outline?.unread.length && { unread: outline.unread }),
      roots,
      ...(options.expectRoot !== undefined && { expectedRoot: matchRoot(options.expectRoot, roots) }),
      ...(options.merkle && { leaves: splitHashes(this.scanner.leaves("actions")).map(toHex) }),
      ...gateOf(options),
      engine: { version: VERSION },
    };
    return {
      report: { ...report, exitCode: exitCodeOf(report) },
      format: adapter ?? reader.schema,
      session: this.session,
      messages: reader.messages,
      gaps: reader.gaps,
      facts: facts.byId.size,
      findingDetails: this.findingDetails,
      statementDetails: judged.map(({ detail }) => detail),
      ...(outline && { account: outline.account }),
      ...(settled && { settled }),
      ...(outline?.configEditedBy !== undefined && { configEditedBy: outline.configEditedBy }),
    };
  }

  close(): void {
    this.scanner.close();
  }

  private add(record: ScannedRecord, entry: Entry | undefined): void {
    try {
      const type = this.reader.read(record, entry?.record);
      this.store?.see(record.time);
      const category = type === "action" ? this.ground(record, entry) : undefined;
      // A tcpcore session has no messages, so nothing there needs events unless someone is watching.
      if (this.reader.schema !== SESSION_SCHEMA && !this.options.observe) return;
      const event = this.eventOf(type, record, entry);
      if (event === undefined) return;
      this.statements?.add(event);
      this.options.observe?.(event, category, this.session);
    } catch (error) {
      throw placed(error, entry?.origin ?? { line: record.line });
    }
  }

  private ground(action: ScannedRecord, entry: Entry | undefined): Category | undefined {
    const judgement = (this.store ?? this.grounding).judge(action);
    if (action.badArgsGrounding) this.oddArgsLine ||= entry?.origin.line ?? action.line;
    this.tools?.add(action.tool as string);
    if (judgement) this.count(judgement.category);
    if (judgement?.findings.length === 0) return judgement.category;
    const detail = { origin: entry?.origin ?? { line: action.line }, tool: action.tool as string };
    const id = this.reader.actionId(action);
    if (judgement) this.list(judgement, id, detail);
    else this.waiting.push({ id, detail });
    return judgement?.category;
  }

  private count(category: Category): void {
    if (category === "grounded") this.counts.grounded++;
    else if (category === "ungrounded") this.counts.ungrounded++;
    else this.counts[category]++;
  }

  private list({ findings }: Judgement, action: string, detail: FindingDetail): void {
    for (const finding of findings) {
      this.findings.push({ action, ...finding });
      this.findingDetails.push(detail);
    }
  }

  /** With a store, every action that has a finding waited, so the findings are still in the order of the log. */
  private settle(store: StoreGrounding): { facts: FactIndex; settled: Map<string, Category> } {
    const { facts, judgements } = store.settle();
    const settled = new Map<string, Category>();
    for (const [at, { id, detail }] of this.waiting.entries()) {
      const judgement = judgements[at] as Judgement;
      this.count(judgement.category);
      this.list(judgement, id, detail);
      if (this.options.observe) settled.set(id, judgement.category);
    }
    return { facts: new FactIndex(this.core, facts), settled };
  }

  private eventOf(type: RecordType, record: ScannedRecord, entry: Entry | undefined): SessionEvent | undefined {
    if (type === "session") return undefined;
    if (entry === undefined) return eventOfLine(type, record, this.reader);
    const id = type === "action" ? this.reader.actionId(record) : this.reader.messageId(record);
    return eventOfRecord(entry.record, entry.origin, id, sizeOfAction(record));
  }

  private roots({ root: facts }: FactIndex): Roots {
    const { actions, sequence, citations } = this.scanner.roots();
    return {
      scheme: SCHEME,
      actions: toHex(actions),
      sequence: toHex(sequence),
      citations: toHex(citations),
      facts: facts ? toHex(facts) : null,
    };
  }

  private *warnings(): Iterable<string> {
    if (this.oddArgsLine) {
      yield `line ${this.oddArgsLine}: args.grounding is not an array of strings, so it cites nothing`;
    }
    yield* this.store?.warnings() ?? [];
    const used = [...(this.tools ?? [])];
    for (const tool of this.options.factTools ?? []) {
      if (used.includes(tool)) continue;
      const similar = used.find((name) => name.endsWith(tool)) ?? nearMiss(tool, used);
      yield `no action uses the fact tool ${quote(tool)}${similar ? `; did you mean ${quote(similar)}?` : ""}`;
    }
  }
}

function matchRoot(expected: string, roots: Roots): NonNullable<Report["expectedRoot"]> {
  const root = expected.toLowerCase();
  return { root, matched: (["actions", "sequence"] as const).find((name) => roots[name] === root) ?? null };
}
