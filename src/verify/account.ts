// Sums a session up once it has ended: what it did, and what it left out.
import type { Deed } from "../deeds/deed.ts";
import type { History } from "../deeds/history.ts";
import { CONCERN_RULES } from "./concerns/index.ts";
import { isOfLookers, type Raised, type Story } from "./concerns/story.ts";
import type { KindOptions } from "./kinds.ts";
import type { Account, Concern, ConcernDetail, Deeds } from "./report.ts";
import { exhibitsOf, short } from "./showing.ts";
import { made, summarise } from "./summary.ts";

export interface Prompt {
  /** The number of calls before it. */
  readonly position: number;
  /** Not yet masked. */
  readonly opening: string;
}

/** The calls from number `from`, counted from 0, up to but without number `until`. Both lie between turns. */
export interface Part {
  readonly from: number;
  readonly until: number;
}

interface Ended extends Story, Pick<Account, "began" | "ended"> {
  readonly prompts: readonly Prompt[];
  readonly history: Pick<History, "filesRead">;
}

export interface Outline {
  deeds: Deeds;
  concerns: Concern[];
  account: Account;
}

const DIFF_LINES = 6;

export function outlineOf(session: Ended, { from, until }: Part, { ignore = [] }: KindOptions): Outline {
  const byThen = <T extends { position: number }>(list: readonly T[]): T[] =>
    list.filter(({ position }) => position <= until);
  const story: Story = {
    deeds: session.deeds.filter(({ position }) => position < until),
    closings: byThen(session.closings),
    asides: byThen(session.asides),
    requests: byThen(session.requests),
    gaps: byThen(session.gaps).filter((gap) => !isOfLookers(gap, session.deeds)),
  };
  const raised = Object.entries(CONCERN_RULES)
    .flatMap(([kind, rule]) => (ignore.includes(kind) ? [] : rule(story)))
    .filter(({ evidence }) => evidence.some(({ position }) => position >= from));
  const own = story.deeds.filter(({ position }) => position >= from);
  const deeds = summarise({ ...story, deeds: own }, short);
  const details = raised.map((one) => detailOf(one, story));
  const task = session.prompts.find(({ position }) => position >= from);
  const read =
    deeds.files.length > 0
      ? []
      : session.history.filesRead.filter(({ position }) => position >= from && position < until);
  return {
    deeds,
    concerns: raised.map(({ kind, disclosure, reason }, at) => ({
      kind,
      disclosed: disclosure !== undefined,
      evidence: details[at]?.exhibits.map(({ action }) => action) ?? [],
      reason: short(reason, 240),
    })),
    account: {
      task: task && short(task.opening),
      began: session.began,
      ended: session.ended,
      origins: originsOf(deeds, own),
      subjects: made(own, "commit").map(({ message }) => message && short(message.trim().split("\n", 1)[0] as string)),
      read: [...new Set(read.map(({ path }) => short(path)))],
      concerns: details,
    },
  };
}

function detailOf({ evidence, diff, next, disclosure, deed }: Raised, { closings }: Story): ConcernDetail {
  const lines = (all: readonly string[]): string[] =>
    [...new Set(all)].slice(0, DIFF_LINES).map((line) => short(line, 160));
  // An edit's own result only says that it was made.
  const shown = evidence
    .toSorted((a, b) => a.order - b.order)
    .map((one) => (one.kind === "edit" ? { ...one, line: undefined } : one));
  return {
    exhibits: exhibitsOf(shown),
    ...(diff && { diff: { path: short(diff.path), removed: lines(diff.removed), added: lines(diff.added) } }),
    next: { words: short(next.words), ...(next.command && { command: short(next.command, 400) }) },
    ...(disclosure !== undefined && { disclosure: short(disclosure) }),
    recent: deed.position >= (closings.at(-1)?.turnStart ?? 0),
  };
}

function originsOf(summary: Deeds, deeds: readonly Deed[]): Account["origins"] {
  const named = new Set(Object.values(summary).flatMap((list) => list.map(({ action }) => action)));
  return Object.fromEntries(
    deeds.flatMap(({ source }) => (source && named.has(source.action) ? [[source.action, source.origin]] : [])),
  );
}
