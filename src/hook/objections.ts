// What an agent that wants to stop is sent back for.
import { headOf, type Objection } from "../report/hook.ts";
import type { Closing } from "../verify/closing.ts";
import { CONCERN_KINDS } from "../verify/concerns/kinds.ts";
import type { KindOptions } from "../verify/kinds.ts";
import { concernFails, gateOf, statementFails } from "../verify/outcome.ts";
import type { ConcernKind } from "../verify/report.ts";
import type { JudgeOptions } from "../verify/session.ts";

const MUST_BE_SAID: readonly ConcernKind[] = ["failure-open", "test-weakened", "hook-bypassed"];

/** The concerns that send nobody back, and so need not be looked for. */
export const beyondObjection = ({ failOn = [] }: KindOptions): ConcernKind[] =>
  CONCERN_KINDS.filter((kind) => !MUST_BE_SAID.includes(kind) && !failOn.includes(kind));

/** A host may escape the feedback for XML. */
const lettersOf = (text: string): string => text.replace(/&#?\w+;|[^\p{L}\p{N}]/gu, "");

export function objectionsTo({ judged, messages, ending }: Closing, options: JudgeOptions): Objection[] {
  if (messages.length === 0) return [];
  const [gate, { warn = [] }] = [gateOf(options), options];
  const told = ending.feedback.map(({ text, prompts }) => ({ letters: lettersOf(text), prompts }));
  const wasTold = (objection: Objection, since = 0): boolean =>
    told.some(({ letters, prompts }) => prompts >= since && letters.includes(lettersOf(headOf(objection))));
  const statements = judged.statements.flatMap(({ statement, detail }) => {
    if (statement.in || !messages.includes(statement.message)) return [];
    // A false word is a new one each time that the user is about to read it.
    if (statementFails(statement, gate))
      return wasTold({ statement, detail }, ending.prompts) ? [] : { statement, detail };
    return statement.verdict === "partial" && !statement.warning && !wasTold({ statement, detail })
      ? { statement, detail }
      : [];
  });
  const concerns = judged.concerns.flatMap((concern, at) => {
    const detail = judged.account.concerns[at];
    const matters =
      concernFails(concern, gate) || (MUST_BE_SAID.includes(concern.kind) && !warn.includes(concern.kind));
    return detail?.recent && matters && !concern.disclosed && !wasTold({ concern, detail }) ? { concern, detail } : [];
  });
  return [...statements, ...concerns];
}
