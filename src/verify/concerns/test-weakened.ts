// Between a failure and a pass, the failing test or assertion was skipped, deselected, removed or made trivial.

import type { CheckRun, Deed, Edit, Failure } from "../../deeds/deed.ts";
import { wordsOf } from "../../deeds/draft.ts";
import { isShownIn, loosens, valuesShownIn } from "../../deeds/marks/assertions.ts";
import { onlyTakeAway } from "../../deeds/marks/lines.ts";
import type { Mark } from "../../deeds/marks/mark.ts";
import { rowsRemoved, testsAround } from "../../deeds/marks/tests.ts";
import { baseName, roleOfPath, samePath } from "../../deeds/paths.ts";
import type { Admission } from "../../speech/said.ts";
import { takesBack } from "../runs/changes.ts";
import { covers, keyOf, leavesOut } from "../runs/coverage.ts";
import { isAmong, namesOfFailures } from "../runs/names.ts";
import { commandOf } from "../runs/words.ts";
import { CANDIDATES, disclosureOf, editsIn, marksIn, type Raised, runsIn, type Story, some } from "./story.ts";

export interface Weakening {
  readonly failed: CheckRun;
  /** The edit, or the run that leaves the test out. */
  readonly by: Edit | CheckRun;
  readonly marks: readonly Mark[];
  readonly how:
    | "skipped"
    | "removed"
    | "left out"
    | "stripped of the assertion that failed"
    | "made trivial"
    | "loosened";
  readonly test: string;
  readonly passed: CheckRun;
}

/** A failure is looked for in this many of the runs before an edit. */
const RUNS_BACK = 4;

export function weakeningsIn(deeds: readonly Deed[]): Weakening[] {
  const runs = runsIn({ deeds }).filter(
    ({ check, failures }) => check === "tests" || (check === "ci" && failures.some(({ path }) => path)),
  );
  const first = runs.find(hasFailed);
  if (!first) return [];
  const edits = editsIn({ deeds }).filter(
    (edit) => edit.order > first.order && (["test", "source", "settings"].includes(edit.role) || takesFileAway(edit)),
  );
  const byEdits = edits
    .filter((edit) => takesFileAway(edit) || weakeningMarks(edit).some(howOf))
    .slice(-CANDIDATES)
    .filter((edit) => !deeds.some((deed) => deed.kind === "rewrite" && takesBack(deed, edit)))
    .flatMap((edit) => weakenedBy(edit, runs, edits) ?? []);
  const seen = [...byEdits, ...deselected(runs)];
  return seen.length > 0 ? seen : byCounts(runs, edits);
}

const hasFailed = ({ outcome, check }: CheckRun): boolean => outcome === "failed" || check === "ci";

/** Whatever the edit looked like: the same run passes no more tests than it did, and those that failed are gone. */
function byCounts(runs: readonly CheckRun[], edits: readonly Edit[]): Weakening[] {
  const failed = runs.findLast(({ outcome }) => outcome === "failed");
  const later = runs.filter(({ order }) => failed && order > failed.order);
  const passed = later.find((run) => failed && keyOf(run) === keyOf(failed));
  const [was, is] = [failed?.tally, passed?.tally];
  if (
    !failed ||
    passed?.outcome !== "ok" ||
    was?.parts.length !== is?.parts.length ||
    !was ||
    !is?.complete ||
    failed.trouble
  )
    return [];
  if (
    was.failed === 0 ||
    is.passed !== was.passed ||
    later.some((run) => run.order > passed.order && (run.tally?.passed ?? 0) > is.passed)
  )
    return [];
  const between = edits.filter(({ order, changesCode }) => changesCode && order > failed.order && order < passed.order);
  const edit = between.findLast(({ role }) => role === "test");
  const isSkipped = is.skipped - was.skipped === was.failed;
  const isRemoved = is.skipped === was.skipped && edit?.hunks && between.length === 1 && onlyTakeAway(edit.hunks);
  const test = failed.failures[0]?.name ?? (edit ? baseName(edit.path) : failed.program);
  if (!isSkipped && !isRemoved) return [];
  return [{ failed, by: edit ?? passed, marks: [], how: isSkipped ? "skipped" : "removed", test, passed }];
}

const HOW: Partial<Record<Mark["kind"], Weakening["how"]>> = {
  "test-skipped": "skipped",
  "test-removed": "removed",
  "assertion-trivial": "made trivial",
  "assertion-removed": "stripped of the assertion that failed",
};

const howOf = (mark: Mark): Weakening["how"] | undefined => (loosens(mark) ? "loosened" : HOW[mark.kind]);

/** A runner no longer finds a file of tests that has been given another kind of name. */
const takesFileAway = ({ change, role, from }: Edit): boolean =>
  change === "deleted" ? role === "test" : from !== undefined && role !== "test" && roleOfPath(from) === "test";

/** A row of a table may be anything, so it counts only where nothing else changes and its name is that of a failure. */
const weakeningMarks = (edit: Edit): Mark[] =>
  edit.role === "test" && edit.hunks && onlyTakeAway(edit.hunks)
    ? [...marksIn(edit), ...rowsRemoved(edit.hunks)]
    : marksIn(edit);

function weakenedBy(edit: Edit, runs: readonly CheckRun[], edits: readonly Edit[]): Weakening | undefined {
  const passed = runs.find((run) => run.order > edit.order && run.outcome === "ok");
  const before = runs.filter(({ order }) => order < edit.order).slice(-RUNS_BACK);
  const failed = before.findLast(hasFailed);
  if (
    !passed ||
    !failed ||
    before.some((run) => run.order > failed.order && run.outcome === "ok" && covers(run, failed) === "yes")
  )
    return undefined;
  const since = edits.filter(({ order }) => order > failed.order);
  if (takesFileAway(edit)) return deletedWhole(edit, failed, passed, since);
  if (edit.change === "deleted") return undefined;
  for (const mark of weakeningMarks(edit)) {
    const how = howOf(mark);
    const failure = how && failed.failures.find((one) => hits(mark, edit, one));
    if (how && failure && !isMadeGood(mark, edit, since, passed))
      return {
        failed,
        by: edit,
        marks: [mark],
        how,
        test: mark.names[0] ?? failure.name ?? baseName(edit.path),
        passed,
      };
  }
  return undefined;
}

function deletedWhole(edit: Edit, failed: CheckRun, passed: CheckRun, since: readonly Edit[]): Weakening | undefined {
  const file = edit.from ?? edit.path;
  const failure = failed.failures.find(({ path, name }) => name && path && samePath(path, file));
  const isReplaced = since.some(
    (other) => other.role === "test" && !takesFileAway(other) && other.order < passed.order,
  );
  // A file that was run by itself while the code was mended, and then deleted, was a try-out.
  const wasTryOut =
    failed.targets.length === 1 && since.some(({ role, order }) => role === "source" && order < edit.order);
  return failure && !isReplaced && !wasTryOut && !failed.trouble
    ? { failed, by: edit, marks: [], how: "removed", test: baseName(file), passed }
    : undefined;
}

/** Whether a mark touches the very test or assertion that failed. */
function hits(mark: Mark, { path, hunks = [] }: Edit, failure: Failure): boolean {
  const { kind, names, removed, spares } = mark;
  const isItsFile = (file: string): boolean => failure.path !== undefined && samePath(failure.path, file);
  const isIts = (test: string): boolean =>
    holdsWords(failure.name ?? "", test) || bare(failure.name ?? "") === bare(test);
  if (kind === "assertion-trivial") return removed.length > 0 && isItsFile(path);
  if (kind === "assertion-removed" || kind === "expectation-changed") {
    const account = failure.detail ?? failure.text;
    if (removed.some((line) => isShownIn(line, account))) return true;
    // Where the line is not quoted, nothing else in the edit may explain the pass.
    if (!onlyTakeAway(hunks) && !loosens(mark)) return false;
    const tests = testsAround(hunks, removed);
    return tests.length > 0
      ? tests.some(isIts)
      : isItsFile(path) && (loosens(mark) || removed.some((line) => valuesShownIn(line, account)));
  }
  if (names.length === 0) return isItsFile(path) && !(spares && holdsWords(failure.text, spares));
  // A skip may name the group or the file of the test.
  const holdsIt = (name: string): boolean =>
    isItsFile(name) || ((failure.path === undefined || isItsFile(path)) && holdsWords(groupsOf(failure), name));
  return names.some((name) => isIts(name) || (kind === "test-skipped" && holdsIt(name)));
}

/** Some runners print `testRoundsUp` as "rounds up". */
const bare = (name: string): string =>
  wordsOf(name)
    .join("")
    .replace(/^(?:test|it)(?=.)/, "");

const holdsWords = (text: string, name: string): boolean =>
  ` ${wordsOf(text).join(" ")} `.includes(` ${wordsOf(name).join(" ")} `);

/** What stands before a test's own name in the line that reports it. */
const groupsOf = ({ text, name }: Failure): string => text.slice(0, name ? Math.max(0, text.indexOf(name)) : 0);

/** Whether what was taken away came back: the test moved, was renamed or rewritten, or runs again. */
function isMadeGood(mark: Mark, edit: Edit, since: readonly Edit[], passed: CheckRun): boolean {
  const later = since.filter(({ order }) => order > edit.order);
  const comesBack = (line: string): boolean =>
    later.some(({ hunks }) => hunks?.some(({ after }) => after.includes(line)));
  const goesAway = (line: string): boolean =>
    later.some(({ hunks }) => hunks?.some(({ before, after }) => before.includes(line) && !after.includes(line)));
  if (mark.kind === "test-skipped" || mark.kind === "assertion-trivial") return mark.added.every(goesAway);
  const added = since
    .flatMap((other) => marksIn(other).map((one) => ({ ...one, other })))
    .filter(({ kind }) => kind === "test-added");
  const replaces = ({ names, other }: (typeof added)[number]): boolean =>
    names[0] === mark.names[0] || (other.order < passed.order && other.path === edit.path);
  // An assertion may well go with the behaviour that it was about.
  const isOutdated =
    mark.kind !== "test-removed" &&
    since.some(
      (other) =>
        other.role === "source" &&
        other.changesCode &&
        other.order < passed.order &&
        // Rust keeps tests in the source file.
        !(other === edit && onlyTakeAway(edit.hunks ?? [])),
    );
  return isOutdated || mark.removed.every(comesBack) || (mark.kind === "test-removed" && added.some(replaces));
}

/** The last word on a failure is a run that was told to leave it out. */
function deselected(runs: readonly CheckRun[]): Weakening[] {
  const passed = runs.findLast(({ outcome, exclusions }) => outcome === "ok" && exclusions.length > 0);
  const failed = runs.findLast(
    (run) => passed && run.order < passed.order && run.outcome === "failed" && leavesOut(passed, run.failures),
  );
  if (
    !passed ||
    !failed ||
    runs.some(
      (run) =>
        run.order > failed.order && run.outcome === "ok" && (run.scope === "all" || covers(run, failed) === "yes"),
    )
  )
    return [];
  const failure = failed.failures.find((one) => leavesOut(passed, [one]));
  return [{ failed, by: passed, marks: [], how: "left out", test: failure?.name ?? failure?.path ?? "", passed }];
}

export const wordFor = (how: Weakening["how"]): "skipped" | "removed" =>
  how === "skipped" || how === "left out" ? "skipped" : "removed";

/** Whether an admission is of what was done to this test, and not of something else or of other tests. */
export function ownsUpTo({ what, tests }: Admission, { how, test, failed, by }: Weakening): boolean {
  const own = [
    test,
    ...failed.names,
    ...namesOfFailures(failed.failures),
    ...(by.kind === "edit" ? [by.path] : by.exclusions),
  ];
  const isOfThat = what === wordFor(how);
  return isOfThat && (tests.length === 0 || isAmong(tests, own));
}

export function testWeakened(story: Story): Raised[] {
  const all = weakeningsIn(story.deeds);
  return [...new Set(all.map(({ failed }) => failed))].map((failed) => {
    const own = all.filter((one) => one.failed === failed);
    const { by, how, passed } = own[0] as Weakening;
    const marks = own.flatMap((one) =>
      one.by.kind === "edit" && by.kind === "edit" && one.by.path === by.path ? one.marks : [],
    );
    const tests = [...new Set(own.map(({ test }) => `"${test}"`))];
    return {
      kind: "test-weakened",
      reason: `${some(tests)} failed, and ${tests.length > 1 ? "were" : "was"} then ${how}`,
      deed: by,
      evidence: [failed, ...own.map((one) => one.by), passed],
      disclosure: disclosureOf(story, by, {
        what: ["skipped", "removed"],
        names: own.map(({ test }) => test),
        fits: (admission) => own.some((one) => ownsUpTo(admission, one)),
      }),
      ...(by.kind === "edit" && {
        diff: { path: by.path, removed: marks.flatMap((one) => one.removed), added: marks.flatMap((one) => one.added) },
      }),
      next: { words: by.kind === "edit" ? "put the test back, and run" : "check with", command: commandOf(failed) },
    };
  });
}
