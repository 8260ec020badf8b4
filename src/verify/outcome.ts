// What fails a run. The exit code and the reason given for it both come from `failuresOf`.
import { plural } from "../core/words.ts";
import type { KindOptions } from "./kinds.ts";
import type { Concern, Finding, Report, Statement, Verdict } from "./report.ts";

/** Other findings are notes. Under `strict`, ungrounded actions fail by their count, listed or not. */
export const findingFails = (finding: Finding): boolean =>
  finding.category === "fabricated" || finding.category === "retracted";

type Gate = Pick<Report, "strict" | "failOn">;

/** What a run with these options fails on, as its report says it. */
export function gateOf({ strict, failOn: named, warn }: KindOptions & { strict?: boolean | undefined }): Gate {
  const failOn = [...new Set(named)].filter((name) => !warn?.includes(name)).sort();
  return { ...(strict && { strict: true }), ...(failOn.length > 0 && { failOn }) };
}

export function statementFails({ kind, verdict, warning }: Statement, { strict, failOn = [] }: Gate): boolean {
  if (warning || verdict === "supported") return false;
  if (verdict === "contradicted" || verdict === "unsupported" || failOn.includes(verdict)) return true;
  return (verdict === "stale" && strict === true) || (verdict !== "unverifiable" && failOn.includes(kind));
}

/** Owning up to a concern does not get it past a gate: the test is skipped all the same. */
export const concernFails = ({ kind }: Concern, { failOn = [] }: Gate): boolean => failOn.includes(kind);

/** How many actions or statements fail the run for each cause. A root that does not match counts as one. */
export type Failures = Record<
  | "fabricated"
  | "retracted"
  | "ungrounded"
  | "contradicted"
  | "unsupported"
  | "stale"
  | "partial"
  | "unverifiable"
  | "concern"
  | "root",
  number
>;

export function failuresOf(report: Omit<Report, "exitCode">): Failures {
  const { counts, statements, concerns = [], strict, expectedRoot } = report;
  const failing = (verdict: Verdict): number =>
    statements.filter((statement) => statement.verdict === verdict && statementFails(statement, report)).length;
  return {
    fabricated: counts.fabricated,
    retracted: counts.retracted,
    ungrounded: strict ? counts.ungrounded : 0,
    contradicted: failing("contradicted"),
    unsupported: failing("unsupported"),
    stale: failing("stale"),
    partial: failing("partial"),
    unverifiable: failing("unverifiable"),
    concern: concerns.filter((concern) => concernFails(concern, report)).length,
    root: expectedRoot?.matched === null ? 1 : 0,
  };
}

export const exitCodeOf = (report: Omit<Report, "exitCode">): 0 | 1 =>
  Object.values(failuresOf(report)).some((count) => count > 0) ? 1 : 0;

/** Why the run exits as it does, as a clause without a full stop. */
export function exitReason(report: Omit<Report, "exitCode">): string {
  const failures = failuresOf(report);
  const cause = (name: keyof Failures, noun: string, suffix = ""): string | false =>
    failures[name] > 0 && `${plural(failures[name], `${name} ${noun}`)}${suffix}`;
  const causes = [
    cause("fabricated", "action"),
    cause("retracted", "action"),
    cause("contradicted", "statement"),
    cause("unsupported", "statement"),
    cause("ungrounded", "action", " (--strict)"),
    cause("stale", "statement", report.strict ? " (--strict)" : " (--fail-on)"),
    cause("partial", "statement", " (--fail-on)"),
    cause("unverifiable", "statement", " (--fail-on)"),
    failures.concern > 0 && `${plural(failures.concern, "concern")} (--fail-on)`,
    failures.root > 0 && "the expected root does not match",
  ].filter(Boolean);
  return causes.join(", ") || "no action or statement fails the run";
}
