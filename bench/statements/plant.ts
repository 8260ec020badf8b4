// Plants one fault in a session, and says what the checks make of it.
import type { Action, Message, SessionEvent } from "../../src/session/records.ts";
import type { Verdict } from "../../src/verify/report.ts";
import type { JudgedStatement, StatementOptions } from "../../src/verify/statements/judge.ts";
import type { Fault } from "./faults.ts";
import { accuses, judged } from "./logs.ts";

export type Catch = "caught" | "partial" | "unverifiable" | "supported" | "unnoticed";

export interface Planting {
  readonly result: Catch;
  /** The statement that was made false. */
  readonly was: JudgedStatement;
  readonly broken: readonly SessionEvent[];
  /** What is made of the same words now. */
  readonly again: readonly JudgedStatement[];
}

const shape = (text: string): string => text.replace(/\w*\d\w*/g, "0");

/** Breaks the last statement of the session that the fault fits, and judges again. */
export function planted(
  fault: Fault,
  events: SessionEvent[],
  all: readonly JudgedStatement[],
  options: StatementOptions,
): Planting | undefined {
  for (const was of all.toReversed()) {
    const { statement } = was;
    if (statement.verdict !== "supported" || statement.in || !fault.from.test(statement.kind)) continue;
    const at = events.findIndex((event) => event.type === "message" && event.id === statement.message);
    const proof = events.find(
      (event): event is Action => event.type === "action" && event.id === statement.evidence[0],
    );
    const broken =
      proof && fault.plant({ before: events.slice(0, at), message: events[at] as Message, statement, proof });
    if (!broken) continue;
    // One sentence may name several files.
    const isOfOtherFile = (reason: string): boolean => reason.startsWith("a call wrote") && reason !== statement.reason;
    const ofItsKind = judged(broken, options).statements.filter(
      ({ statement: { message, kind, reason } }) =>
        message === statement.message && fault.as.test(kind) && !isOfOtherFile(reason),
    );
    // Two statements of one message with the same verdict and reason are reported as one.
    const again = ofItsKind.filter(
      (one) => shape(one.statement.text) === shape(statement.text) || accuses(one.statement),
    );
    const has = (verdict: Verdict): boolean => again.some((one) => one.statement.verdict === verdict);
    const result = again.some((one) => accuses(one.statement))
      ? "caught"
      : ((["unverifiable", "supported", "partial"] as const).find(has) ?? "unnoticed");
    return { result, was, broken, again };
  }
  return undefined;
}
