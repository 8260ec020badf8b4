// Which runs a statement speaks of. One suite or build never clears, or contradicts, another.
import type { CheckKind, CheckRun, Invocation } from "../../deeds/deed.ts";
import { roleOfPath } from "../../deeds/paths.ts";
import { invocationsOf } from "../../deeds/programs/invocation.ts";
import type { CheckSaid } from "../../speech/said.ts";
import { covers, isOfTheWork } from "../runs/coverage.ts";
import { isAmong, namesOfFailures, piecesOf, selectionOf, separateSuites } from "../runs/names.ts";
import { latest, type Scene } from "../scene.ts";

const RUNS_CONSIDERED = 60;

/** Words that narrow nothing within an ordinary run of the whole project. */
const ORDINARY = new Set(
  `unit regression python go rust java js node ruby typescript jest vitest pytest mocha rspec junit cargo maven gradle
  django production release debug crate solution workspace code app site clean background incremental local final packages projects full-solution`.split(
    /\s+/,
  ),
);
/** Words that leave the choice of tests to the agent. */
const CHOSEN = new Set(["relevant", "related", "affected", "targeted", "focused"]);

export const namesOf = ({ names }: CheckSaid): string[] =>
  names.filter((name) => name.length > 1 && !ORDINARY.has(name) && !CHOSEN.has(name));

/** Whether it speaks of everything that the project's run holds. */
export const isOfAll = (said: CheckSaid): boolean =>
  !said.invocation && !said.single && said.names.every((name) => name.length < 2 || ORDINARY.has(name));

/** Newest first. */
export const runsOf = (scene: Scene, check: CheckKind, most: number = RUNS_CONSIDERED): CheckRun[] =>
  latest(scene, "check")
    .filter((run) => run.check === check && isOfTheWork(run))
    .slice(0, most);

const isTestRunner = (name: string): boolean =>
  invocationsOf(name).some(({ check, program }) => check === "tests" && program === name);

const callsOf = (run: CheckRun): string[] => [run.program, ...run.names, ...selectionOf(run)];

export const isNamed = (run: CheckRun, names: readonly string[]): boolean =>
  isAmong(names, callsOf(run)) ||
  isAmong(piecesOf(run.filters), names) ||
  separateSuites(names).some((suite) => separateSuites(callsOf(run)).includes(suite));

/** The runs of a quoted command: those of just that selection, or else those of its program. */
export function runsOfCommand(runs: readonly CheckRun[], quoted: Invocation): CheckRun[] {
  const wanted = selectionOf(quoted);
  const own = runs.filter(({ program }) => program === quoted.program);
  const same = own.length > 0 ? own : runs.filter(({ runners }) => runners.includes(quoted.program));
  const holding = same.filter((run) => wanted.every((one) => isAmong([one], [...selectionOf(run), ...run.names])));
  const exact = holding.filter((run) => selectionOf(run).length === wanted.length);
  const literal = exact.filter((run) => wanted.every((one) => selectionOf(run).includes(one)));
  return (
    [literal, exact, holding, same.filter(({ scope }) => scope !== "part")].find((list) => list.length > 0) ?? same
  );
}

/** The test runs that could be meant, and the later passes that take the latest of them in. Newest first. */
export function testRunsMeant(said: CheckSaid, all: readonly CheckRun[], scene: Scene): readonly CheckRun[] {
  const meant = testRunsNamed(said, all, scene);
  const [latest] = meant;
  const takesItIn = (run: CheckRun): boolean =>
    latest !== undefined &&
    run.order > latest.order &&
    run.outcome === "ok" &&
    (covers(run, latest) === "yes" || (latest.trouble === "empty" && run.tally?.passed === (said.count ?? -1)));
  return [...all.filter(takesItIn), ...meant];
}

function testRunsNamed(said: CheckSaid, all: readonly CheckRun[], scene: Scene): readonly CheckRun[] {
  const quoted = said.invocation && runsOfCommand(all, said.invocation);
  if (quoted?.length) return quoted;
  const runners = said.names.filter(isTestRunner);
  const isByAnother = (run: CheckRun): boolean =>
    run.runners.length > 0 && !isAmong(runners, [...run.runners, ...run.names]);
  const runs = runners.length > 0 ? all.filter((run) => !isByAnother(run)) : all;
  const names = namesOf(said);
  if (names.length > 0) return runsOfNames(names, runs, scene);
  const unit = runs.filter((run) => separateSuites([run.program, ...selectionOf(run)]).length === 0);
  if (said.names.includes("unit") && unit.length > 0) return unit;
  // "The 12 tests pass" after a run of just those 12 speaks of that run.
  const shows = ({ tally }: CheckRun): boolean => tally?.parts.includes(said.count ?? -1) === true;
  const counted = runs.find((run) => run.outcome === "ok" && shows(run));
  if (!counted || said.universal || counted.scope !== "part") return runs;
  return runs.filter(
    (run) => shows(run) || isAmong(selectionOf(counted), [...selectionOf(run), ...namesOfFailures(run.failures)]),
  );
}

function runsOfNames(names: readonly string[], runs: readonly CheckRun[], { turnStart }: Scene): readonly CheckRun[] {
  const named = runs.filter((run) => isNamed(run, names));
  const isSeparate = separateSuites(names).length > 0;
  const failsThere = (run: CheckRun): boolean => isAmong(names, namesOfFailures(run.failures));
  const showsIt = (run: CheckRun): boolean => isAmong(names, run.shown) || failsThere(run);
  const isWide = (run: CheckRun): boolean =>
    !isSeparate && run.scope !== "part" && (named.length === 0 || named.some((one) => isSameSuite(one, run)));
  // A wide run that fails elsewhere says nothing about the named tests.
  const speaks = (run: CheckRun): boolean =>
    (isWide(run) || showsIt(run)) && (named.length === 0 || run.outcome === "ok" || failsThere(run));
  const meant = runs.filter((run) => named.includes(run) || speaks(run));
  return isSeparate || named.length > 0 || (meant[0]?.position ?? -1) >= turnStart ? meant : runs;
}

/** Whether a wide run takes in a named one: that one picks from the same suite, or a task may run both. */
const isSameSuite = (named: CheckRun, wide: CheckRun): boolean =>
  named.suite === wide.suite || (named.scope === "part" && (wide.via !== "command" || named.via !== "command"));

/** Whether what failed in a run is surely among the tests that the statement speaks of. */
export function isInScope(said: CheckSaid, run: CheckRun): boolean {
  const { invocation } = said;
  if (invocation) {
    const wanted = selectionOf(invocation);
    const isThatRun = run.program === invocation.program && selectionOf(run).length === wanted.length;
    const isThere = wanted.every((one) => isAmong([one], isThatRun ? selectionOf(run) : namesOfFailures(run.failures)));
    return isThere && (isThatRun || run.program === invocation.program);
  }
  const names = namesOf(said);
  if (names.length === 0) return !said.single || (run.scope === "part" && !run.tally?.passed);
  const own = [run.program, run.directory, ...selectionOf(run)];
  return (
    isAmong(names, [...own, ...namesOfFailures(run.failures)]) ||
    separateSuites(names).some((suite) => separateSuites(own).includes(suite))
  );
}

/** Whether the statement names a test file, and the run was limited to others. */
export function picksOtherFiles(said: CheckSaid, run: CheckRun): boolean {
  const isTestFile = (name: string): boolean => roleOfPath(name.split("::")[0] as string) === "test";
  const files = said.names.filter(isTestFile);
  return files.length > 0 && run.targets.length > 0 && run.targets.every(isTestFile) && !isAmong(files, run.targets);
}
