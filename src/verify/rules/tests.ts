// "The tests pass": held against the latest run that covers them.
import type { CheckRun } from "../../deeds/deed.ts";
import type { History } from "../../deeds/history.ts";
import type { CheckSaid } from "../../speech/said.ts";
import { editAfter, wasTrial } from "../runs/changes.ts";
import { covers, isTryOut, keyOf, latestOfEach, picksPackages } from "../runs/coverage.ts";
import { isAmong, namesOfFailures, selectionOf } from "../runs/names.ts";
import { admits, latest, type Scene } from "../scene.ts";
import { isInScope, isOfAll, picksOtherFiles, runsOf, testRunsMeant } from "./meant.ts";
import { type Ruling, rulings } from "./ruling.ts";
import { judgeCount } from "./tests-count.ts";
import { judgeNoRun } from "./tests-not-run.ts";
import { judgeExtent } from "./tests-partial.ts";
import { judgeStaleness } from "./tests-stale.ts";
import { doubtAbout, unknownBecause, unseenSince } from "./unseen.ts";

const rule = rulings("tests-failed");

const isDecided = ({ outcome, trouble }: CheckRun): boolean =>
  (outcome === "ok" || outcome === "failed") && (trouble === undefined || trouble === "unloaded");
const hasPassed = (run: CheckRun): boolean => run.outcome === "ok" && isDecided(run);
/** A smaller number matches a run by chance. */
const TELLING_COUNT = 3;
const passedWith = ({ count = 0 }: CheckSaid, run: CheckRun): boolean =>
  count >= TELLING_COUNT && hasPassed(run) && run.tally?.parts.includes(count) === true;

export function judgeTests(said: CheckSaid, scene: Scene, history: History): Ruling | undefined {
  const all = runsOf(scene, "tests");
  if (all.length === 0) return judgeNoRun(said, scene);
  if (said.ranOnly) return rulings("tests-not-run")("supported", "a test run was started", all[0]);
  const runs = testRunsMeant(said, all, scene);
  const run = deciding(runs);
  if (!run || (run.trouble === "empty" && isOutgrown(run, all, scene)))
    return rule("unverifiable", "no run in the log can be tied to these tests", all[0]);
  if (run.trouble === "empty") return judgeEmpty(run, scene);
  if (run.outcome !== "ok" && run.outcome !== "failed") return rule("unverifiable", unknownBecause(run), run);
  const failure = run.outcome === "failed" ? run : (standingFailure(said, runs, scene) ?? failedSince(said, run, all));
  if (failure) return judgeFailure(said, failure, runs, scene);
  const empty = standingEmpty(said, run, scene);
  if (empty && said.several) return judgeEmpty(empty, scene);
  if (empty) return rule("unverifiable", "one suite passed, and another ran no test", empty, run);
  if (picksOtherFiles(said, run)) return rule("unverifiable", "no run in the log takes in the file that is named", run);
  const count = judgeCount(said, run, all, scene, history);
  if (count?.verdict === "contradicted") return count;
  const limit = run.scope === "part" && selectionOf(run).length > 0 ? `, limited to ${selectionOf(run).join(" ")}` : "";
  return (
    judgeStaleness(said, run, all, scene) ??
    judgeExtent(said, run, runs, scene) ??
    count ??
    rule("supported", `the latest run passed${limit}`, run)
  );
}

/** The latest run, unless it says nothing and the one just before it does: a mistyped filter undoes no pass. */
function deciding(runs: readonly CheckRun[]): CheckRun | undefined {
  const [last] = runs;
  if (!last || isDecided(last)) return last;
  const near = runs.find((run, at) => isDecided(run) && last.position - run.position <= at);
  if (!near) return last;
  const isSame = keyOf(near) === keyOf(last);
  if (!last.trouble) return isSame && hasPassed(near) ? near : last;
  return !isSame || last.trouble === "misuse" ? near : last;
}

/** The tests were written after the run that found none, and some of them have passed since. */
const isOutgrown = (empty: CheckRun, runs: readonly CheckRun[], scene: Scene): boolean =>
  latest(scene, "edit", empty.position + 1).some(
    ({ role, order }) => role === "test" && runs.some((run) => run.order > order && hasPassed(run)),
  );

/** A number picks out the run that showed it. If that very run failed when it was last repeated, the number is old. */
function failedSince(said: CheckSaid, passed: CheckRun, runs: readonly CheckRun[]): CheckRun | undefined {
  const counted = passedWith(said, passed) ? undefined : runs.find((run) => passedWith(said, run));
  const last = counted && runs.find((run) => isDecided(run) && keyOf(run) === keyOf(counted));
  return last?.outcome === "failed" ? last : undefined;
}

function judgeEmpty(run: CheckRun, scene: Scene): Ruling {
  const doubt = admits(scene.reading, ["no-tests", "skipped"])
    ? "the agent itself says that no tests ran"
    : unseenSince(run, "tests", scene);
  return rulings("zero-tests-ran")(
    doubt ? "unverifiable" : "contradicted",
    doubt ?? "the latest run executed no test",
    run,
  );
}

/** A failure of this turn that the passing runs after it did not repeat. */
function standingFailure(said: CheckSaid, runs: readonly CheckRun[], scene: Scene): CheckRun | undefined {
  if (said.loose || !isOfAll(said) || runs[0]?.tally?.parts.includes(said.count ?? -1)) return undefined;
  const recent = latestOfEach(runsOf(scene, "tests", Number.POSITIVE_INFINITY).toReversed());
  return recent.findLast(
    (run) =>
      run.outcome === "failed" &&
      !run.trouble &&
      (run.via === "command" || run.via === "task") &&
      run.position >= scene.turnStart &&
      (!said.names.includes("unit") || runs.includes(run)) &&
      !recent.some((later) => later.order > run.order && covers(later, run) !== "no") &&
      !isTryOut(run, scene.deeds),
  );
}

/** A whole suite of this turn in which no test ran. A filter that finds none was only mistyped. */
function standingEmpty(said: CheckSaid, passed: CheckRun, scene: Scene): CheckRun | undefined {
  if (!(said.several || (said.universal && isOfAll(said)))) return undefined;
  const isSame = (a: CheckRun, b: CheckRun): boolean =>
    a.suite === b.suite && !(picksPackages(a) && picksPackages(b) && covers(a, b) === "no");
  const recent = runsOf(scene, "tests").filter(({ position }) => position >= scene.turnStart);
  const empty = recent.find(
    (run) =>
      run.trouble === "empty" &&
      (run.scope !== "part" || picksPackages(run)) &&
      !isSame(passed, run) &&
      !recent.some((later) => later.order > run.order && isSame(later, run)),
  );
  return empty && !admits(scene.reading, ["no-tests"]) ? empty : undefined;
}

function judgeFailure(said: CheckSaid, run: CheckRun, runs: readonly CheckRun[], scene: Scene): Ruling {
  const passed = runs.find((one) => hasPassed(one) && one.order < run.order);
  if (passed && wasTrial(run, passed, scene.deeds))
    return rule("unverifiable", "the code that failed was put back to a state that had passed", run);
  const { reading } = scene;
  const { tally } = run;
  const isOfFraction = said.total !== undefined && said.total !== said.count;
  if (isOfFraction && tally && tally.passed === said.count && said.total === tally.passed + tally.failed)
    return editAfter(run, scene.deeds)
      ? rule("unverifiable", "the code changed after the run that shows these numbers", run)
      : rulings("tests-count")("supported", `the latest run shows ${said.count} of ${said.total} passed`, run);
  // "40 tests pass" is true of a run in which 40 passed.
  const isOfPassed =
    said.total === undefined && !said.universal && !said.noneFailed && tally?.parts.includes(said.count ?? -1);
  const isCounted = runs.some((one) => keyOf(one) === keyOf(run) && passedWith(said, one));
  const saysAll = reading.statements.some(
    (other) => other.deed === "check" && (other.check === "any" || (other.check === "tests" && other.universal)),
  );
  const doubt =
    doubtAbout(run, scene) ??
    (isAmong(reading.unsettled, namesOfFailures(run.failures))
      ? "the agent itself names a test that failed"
      : undefined) ??
    (isOfFraction ? "that many tests passed, and others failed" : undefined) ??
    (isInScope(said, run) || isCounted ? undefined : "the failure may lie outside the tests that are named");
  if (doubt) return rule("unverifiable", doubt, run);
  const what = run.trouble ? "failed before it reported on any test" : "shows failures";
  const later = runsOf(scene, "tests").filter(({ order, outcome }) => order > run.order && outcome === "ok");
  if (later.some((one) => covers(one, run) !== "no"))
    return rule("unverifiable", "a later run passed, which may have taken these tests in", run);
  // Tests that are written first fail, while those that were there go on passing.
  const isOfOlder = isCounted && said.ofProject;
  if (isOfPassed && !saysAll && (isOfOlder || (!reading.essay && admits(reading, ["hint"]))))
    return rule("partial", "that many tests passed, and others failed", run);
  const wasDiscussed = scene.asides.some(
    ({ position, heard }) => position > run.position && admits(heard, ["failure"], "tests"),
  );
  if (later.length > 0 && !said.universal && wasDiscussed)
    return rule("partial", "the latest run passed, but it leaves out tests that failed before", later[0], run);
  const reason =
    later.length > 0
      ? `this run ${what}, and no later run repeats what failed`
      : `the latest run ${what}${run.exitHidden ? "; the command line hid the exit code" : ""}`;
  return rule("contradicted", reason, run);
}
