// Reads an output line by line, against the tables of this folder.
import { once } from "../../core/patterns.ts";
import type { CheckKind } from "../deed.ts";
import { splitText } from "../output.ts";
import { DIAGNOSTIC_ROWS } from "./diagnostics.ts";
import type { Reading, Row } from "./row.ts";
import { sieveOf } from "./sieve.ts";
import { TASK_ROWS, TROUBLE_ROWS } from "./tasks.ts";
import { TEST_ROWS } from "./tests.ts";

export interface Finding extends Reading {
  readonly runners: readonly string[];
  readonly check: CheckKind | undefined;
  readonly line: string;
  /** The number of lines above it. */
  readonly at: number;
}

/** What CI, task runners, loggers and file viewers put before a line: `pkg:test:`, `[INFO]`, `web-1 |`, `12→`. */
const PREFIX =
  /^(?:(?:[^\t]{1,80}\t){2}\uFEFF?\d{4}-\S+Z +|\d{1,7}(?:[→\t]|[:|](?!\d)) *)?(?:\[([\w@/:.-]{1,40})\] *|[\w@/.-]{1,60}[: ](?:test|build|lint|typecheck|check)[\w:-]{0,20}: +|[\w.-]{1,40}-\d +\| *|<(?:output|stdout|bash-stdout)>)?(?!^)/;
const LONGEST = 400;
/** Past this many findings of one row, only its verdicts are read, which keeps the time for context in bounds. */
const MOST_EXPLAINED = 300;

const END_LINES = 25;

const prepared = (rows: readonly Row[]): { runners: string[]; check: Row[1]; pattern: RegExp; read: Row[3] }[] =>
  rows.map(([runners, check, pattern, read]) => ({ runners: runners.split(", "), check, pattern, read }));

const tables = once(() => {
  const rows = prepared([...TEST_ROWS, ...DIAGNOSTIC_ROWS, ...TASK_ROWS]);
  return { rows, firstFor: sieveOf(rows.map(({ pattern }) => pattern)), troubles: prepared(TROUBLE_ROWS) };
});

/** Of a long line, both ends: a linter names its rule last. */
const shortened = (line: string): string =>
  line.length > LONGEST ? `${line.slice(0, LONGEST - 61)}…${line.slice(-60)}` : line;

interface Looked {
  readonly line: string;
  readonly label: string;
  /** The first row that it matches. */
  readonly first: number | undefined;
}

function lookAt(whole: string): Looked {
  const prefix = PREFIX.exec(whole);
  const line = prefix ? whole.slice(prefix[0].length).trimStart() : whole;
  return { line, label: prefix?.[1] ?? "", first: line === "" ? undefined : tables().firstFor(line) };
}

export function readPrinted(text: string): readonly Finding[] {
  const { rows, troubles } = tables();
  const looked = splitText(text).map((raw) => lookAt(shortened(raw.trim())));
  const lines = looked.map(({ line }) => line);
  const findings: Finding[] = [];
  const explained = new Map<unknown, number>();
  for (let at = 0; at < lines.length; at++) {
    const { line, label, first } = looked[at] as Looked;
    const isAtEnd = at < END_LINES || at >= lines.length - END_LINES;
    if (line === "" || (first === undefined && !isAtEnd)) continue;
    const candidates = first === undefined ? troubles : rows.slice(first);
    for (const row of candidates) {
      const match = row.pattern.exec(line);
      if (!match) continue;
      const count = explained.get(row) ?? 0;
      const context = { lines: count < MOST_EXPLAINED ? lines : [], at, line, label };
      const reading = typeof row.read === "function" ? row.read(match, context) : row.read;
      if (!reading) continue;
      if (reading.failure) explained.set(row, count + 1);
      findings.push({ ...reading, runners: row.runners, check: row.check, line, at });
      break;
    }
  }
  return findings;
}

export const fails = ({ verdict, failed }: Reading): boolean => verdict === "failed" || Boolean(failed);

/** Whether it shows by itself that a check ran. */
export const decides = (finding: Finding): boolean =>
  finding.check !== undefined && (finding.verdict !== undefined || finding.passed !== undefined || fails(finding));
