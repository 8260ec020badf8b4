// Whether a later run speaks for what an earlier one found.

import type { CheckRun, Deed, Failure } from "../../deeds/deed.ts";
import { wordsOf } from "../../deeds/draft.ts";
import { isAbsolute, isScratch, roleOfPath, samePath } from "../../deeds/paths.ts";
import { isAmong, namesOfFailures, piecesOf, selectionOf, separateSuites, stem, takesIn } from "./names.ts";

export type Answer = "yes" | "maybe" | "no";

/** Whether a run tells anything of the code as the agent has it. */
export const isOfTheWork = (run: CheckRun): boolean => run.ran !== "no" && run.outcome !== "declined" && !run.onBase;

/** The same for two runs of the very same selection. */
export const keyOf = (run: CheckRun): string =>
  JSON.stringify([run.check, run.suite, run.targets, run.filters, run.exclusions]);

/** A task or a hook may run any program. */
const isWrapped = ({ via }: CheckRun): boolean => via !== "command";

export function inSamePlace(a: CheckRun, b: CheckRun): boolean {
  const [x, y] = [a.directory, b.directory];
  const holds = (outer: string, inner: string): boolean =>
    wordsOf(stem(inner)).every((word) => wordsOf(outer).includes(word));
  return x === "" || y === "" || holds(x, y) || holds(y, x);
}

export function covers(later: CheckRun, failed: CheckRun): Answer {
  if (later.check !== failed.check) return coversOtherKind(later, failed);
  if (later.trouble === "empty" || later.trouble === "misuse") return "no";
  if (keyOf(later) === keyOf(failed)) return "yes";
  if (leavesOut(later, failed.failures)) return "no";
  if (later.scope === "part") return repeatsWhatFailed(later, failed);
  if (later.suite === failed.suite) return "yes";
  const paths = [...failed.failures.flatMap(({ path }) => path ?? []), ...failed.targets];
  if (
    isAmong(paths, later.shown) ||
    (failed.shown.length > 0 && failed.shown.every((one) => later.shown.includes(one)))
  )
    return "yes";
  if (!inSamePlace(later, failed)) return "no";
  const own = separateSuites([later.program, ...later.names]);
  const others = separateSuites([failed.program, ...failed.names]);
  if (later.check === "tests" && own.join() !== others.join())
    return own.length === 0 && isWrapped(later) && later.program !== "test" ? "maybe" : "no";
  if (later.program === failed.program) return "yes";
  return isWrapped(later) || isWrapped(failed) ? "maybe" : "no";
}

/** Code that builds has sound types, and code whose tests ran has been compiled. */
function coversOtherKind(later: CheckRun, failed: CheckRun): Answer {
  const compiles = (run: CheckRun): boolean => run.check === "build" || run.check === "types";
  const isHeavier = compiles(later) || later.compiles;
  return compiles(failed) && isHeavier && later.outcome === "ok" && inSamePlace(later, failed) ? "maybe" : "no";
}

export const leavesOut = ({ exclusions }: CheckRun, failures: readonly Failure[]): boolean =>
  isAmong(piecesOf(exclusions), namesOfFailures(failures));

/** Whole names of a workspace's packages, with no pattern that takes others in. */
export const picksPackages = ({ targets }: CheckRun): boolean =>
  targets.length > 0 && targets.every((target) => target.startsWith("@") && !/[*.]/.test(target));

const isFile = (target: string): boolean => /\.\w+(?:::|$)/.test(target);
const picksFiles = ({ targets }: CheckRun): boolean =>
  targets.length > 0 && targets.every((target) => roleOfPath(target) === "test" && /\/.*\.\w{1,4}$/.test(target));

function repeatsWhatFailed(later: CheckRun, failed: CheckRun): Answer {
  const selection = selectionOf(later);
  if (selection.length === 0) return later.suite === failed.suite ? "yes" : "maybe";
  if (picksPackages(later) && picksPackages(failed) && !failed.targets.some((one) => later.targets.includes(one)))
    return "no";
  const names = namesOfFailures(failed.failures);
  // Without the names of what failed, the log cannot show that they were left out.
  if (names.length === 0)
    return picksFiles(later) && picksFiles(failed) && !isAmong(failed.targets, later.targets) ? "no" : "maybe";
  const byFilter = piecesOf(later.filters);
  if (byFilter.length > 0) return isAmong(byFilter, [...names, ...selectionOf(failed)]) ? "yes" : "no";
  const holds = (path: string): boolean => later.targets.some((target) => takesIn(target, path));
  const packages = failed.failures.flatMap((one) => one.package ?? []);
  const isRepeated =
    isAmong(piecesOf(selection), [...names, ...failed.targets]) ||
    isAmong(failed.targets, selection) ||
    [...names, ...failed.targets, ...packages].some(holds) ||
    packages.some((one) => later.shown.includes(one));
  if (isRepeated) return "yes";
  // A test's name and its bare file name do not tell in which folder it lies.
  const isPlaced = failed.failures.some(
    ({ path, name }) => (path && (later.targets.every(isFile) || path.includes("/"))) || name?.includes("."),
  );
  return isPlaced || (packages.length > 0 && later.shown.length > 0) ? "no" : "maybe";
}

/** Of each selection, its latest run, oldest first. */
export const latestOfEach = (runs: readonly CheckRun[]): CheckRun[] =>
  [...new Map(runs.map((run) => [keyOf(run), run])).values()].sort((a, b) => a.order - b.order);

/** A run of a file that the agent made to try something out is no part of the suite. */
export const isTryOut = (run: CheckRun, deeds: readonly Deed[]): boolean =>
  (!isAbsolute(run.directory) && isScratch(`${run.directory}/`)) ||
  run.targets.some(
    (target) =>
      isScratch(target) ||
      deeds.some(
        (deed) =>
          deed.kind === "edit" &&
          samePath(deed.path, target) &&
          (deed.role === "scratch" || deed.position === run.position || deed.change === "deleted"),
      ),
  );
