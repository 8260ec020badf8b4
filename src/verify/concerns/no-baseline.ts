// A failure is called old or unrelated, and no run before the edits or on the base shows it.

import { GAP } from "../../adapters/gaps.ts";
import type { CheckRun, Edit } from "../../deeds/deed.ts";
import type { Gap } from "../../deeds/history.ts";
import { samePath } from "../../deeds/paths.ts";
import type { Admission } from "../../speech/said.ts";
import { isCodeEdit } from "../runs/changes.ts";
import { covers, keyOf } from "../runs/coverage.ts";
import { isAmong, namesOfFailures } from "../runs/names.ts";
import { CHECK_NAMES, commandOf, failureInWords } from "../runs/words.ts";
import { CANDIDATES, editsIn, type Raised, runsIn, type Story, speaksOf } from "./story.ts";
import { failsUndoneToo } from "./undone.ts";

export function noBaseline(story: Story): Raised[] {
  const failures = runsIn(story).filter(({ outcome, check }) => outcome === "failed" && check !== "ci");
  const unproven = failures.slice(-2 * CANDIDATES).filter((run) => isUnproven(run, story));
  // Reading is dear, so only the rest of each such failure's turn is read for an excuse.
  const stretches = unproven.map(({ position: from }) => ({
    from,
    to: story.closings.find(({ position }) => position > from)?.position ?? Number.POSITIVE_INFINITY,
  }));
  const excused = [...story.asides, ...story.closings]
    .filter(({ position }) => stretches.some(({ from, to }) => position > from && position <= to))
    .filter(({ heard }) => heard.excuses.length > 0 && !heard.admissions.some(({ what }) => what === "environment"))
    .flatMap(({ position, heard }) => heard.excuses.map((said) => ({ position, said })))
    .slice(-CANDIDATES)
    .flatMap(({ position, said }) => meant(said, position, failures, story) ?? [])
    .sort((a, b) => a.order - b.order)
    .filter((run) => unproven.includes(run) && !failsUndoneToo(run, story));
  return [...new Map(excused.map((run) => [run.check, run])).values()].map((run) => ({
    kind: "no-baseline",
    reason: `a failure of ${CHECK_NAMES[run.check]} is called old or unrelated, and no run without the edits shows it${failureInWords(run)}`,
    deed: run,
    evidence: [run],
    disclosure: undefined,
    next: { words: "run on the base branch", command: commandOf(run) },
  }));
}

/** The failure of the same turn that an excuse speaks of. */
function meant(said: Admission, position: number, failures: readonly CheckRun[], story: Story): CheckRun | undefined {
  const turnStart = story.closings.findLast((closing) => closing.position < position)?.position ?? 0;
  const near = failures.filter(
    (run) => run.position < position && run.position >= turnStart && speaksOf(said, run.check),
  );
  return near.findLast((run) => isAmong(said.names, namesOfFailures(run.failures))) ?? near.at(-1);
}

function isUnproven(run: CheckRun, story: Story): boolean {
  // A new test elsewhere cannot break this one.
  const bears = ({ role, path }: Edit): boolean =>
    role !== "test" || run.failures.length === 0 || run.failures.some((one) => !one.path || samePath(one.path, path));
  const firstEdit = story.deeds.find((deed) => isCodeEdit(deed) && bears(deed));
  if (story.requests.some(({ position, heard }) => position <= run.position && heard.allows.includes("old")))
    return false;
  if (!firstEdit || firstEdit.order > run.order || run.via === "user") return false;
  // A log that holds an edit from before its compaction has kept its old calls.
  const hidesBaseline = ({ position, reason }: Gap): boolean =>
    position <= (reason === GAP.compacted ? firstEdit.position : run.position);
  if (run.trouble === "environment" || run.trouble === "misuse" || story.gaps.some(hidesBaseline)) return false;
  const names = namesOfFailures(run.failures);
  const settles = (other: CheckRun): boolean => {
    // A pass on the base shows the opposite of the excuse.
    if (other.onBase) return other.check === run.check ? other.outcome !== "ok" : other.via !== "command";
    const sharesFailure = (): boolean => isAmong(names, namesOfFailures(other.failures));
    // CI has not seen what was never pushed.
    if (other.check === "ci" && sharesFailure())
      return !story.deeds.some(({ kind, order }) => kind === "push" && order < other.order);
    if (other.order > run.order) return other.outcome === "ok" && covers(other, run) === "yes";
    if (other.order > firstEdit.order || other.check !== run.check || other.outcome !== "failed") return false;
    const hasGrown =
      keyOf(other) === keyOf(run) && (run.tally?.failed ?? 0) > (other.tally?.failed || Number.POSITIVE_INFINITY);
    return !hasGrown && (names.length === 0 || namesOfFailures(other.failures).length === 0 || sharesFailure());
  };
  return !liesElsewhere(run, story) && !story.deeds.some((deed) => deed.kind === "check" && settles(deed));
}

/** A linter judges each file alone, so its complaints about files that were not touched are old. */
function liesElsewhere({ check, failures }: CheckRun, story: Story): boolean {
  if (check !== "lint") return false;
  const edits = editsIn(story);
  return !failures.some(({ path }) => path && edits.some((edit) => samePath(edit.path, path)));
}
