// What happened to the code after a run, which decides whether the run still speaks for it.

import type { CheckRun, Deed, Edit, Hunk } from "../../deeds/deed.ts";
import { isAbsolute, isWithin, samePath } from "../../deeds/paths.ts";
import { isOfLayout } from "../../deeds/printed/diagnostics.ts";
import { takesIn } from "./names.ts";

/** Enough to find one that lasts, and few enough to compare with each other. */
const EDITS_COMPARED = 50;

export const isCodeEdit = (deed: Deed): deed is Edit =>
  deed.kind === "edit" && deed.outcome === "ok" && deed.changesCode;

/** An edit that took effect, of any file but a scratch one. */
export const isChange = (deed: Deed): deed is Edit =>
  deed.kind === "edit" && deed.outcome === "ok" && deed.role !== "scratch";

export const undoes = (a: Edit, b: Edit): boolean =>
  a.path === b.path &&
  a.hunks?.length === 1 &&
  b.hunks?.length === 1 &&
  a.hunks[0]?.before === b.hunks[0]?.after &&
  a.hunks[0]?.after === b.hunks[0]?.before;

export function takesBack(deed: Deed, edit: Edit): boolean {
  if (deed.order <= edit.order || deed.ran === "no") return false;
  if (deed.kind === "edit") return deed.change === "deleted" && samePath(deed.path, edit.path);
  if (deed.kind !== "rewrite" || deed.how !== "restore") return false;
  return deed.paths.some((path) => samePath(path, edit.path));
}

/** The edits of code among some deeds that those deeds do not take back, newest first. */
export function lastingEdits(deeds: readonly Deed[]): Edit[] {
  const edits = deeds.filter(isCodeEdit).slice(-EDITS_COMPARED).reverse();
  const recent = deeds.filter(({ order }) => order > (edits.at(-1)?.order ?? Number.POSITIVE_INFINITY));
  // Removing a file is how a try-out ends.
  return edits.filter(
    (edit) =>
      edit.change !== "deleted" &&
      !edits.some((other) => undoes(edit, other)) &&
      !recent.some((deed) => takesBack(deed, edit)),
  );
}

/** Whether a change to a file can change the result of a run. */
export function bearsOn({ path, role }: Edit, run: CheckRun): boolean {
  const { directory, languages, targets } = run;
  if (languages && !languages.some((extension) => path.endsWith(extension))) return false;
  // One test file cannot outdate a run of others.
  if (role === "test" && targets.length > 0 && !targets.some((one) => takesIn(one, path) || one.includes(path)))
    return false;
  // An absolute path lies outside the project.
  return isWithin(path, directory) || (directory === "" && !isAbsolute(path));
}

/** The latest edit that outdates a run. One made while it was still running does too. */
export function editAfter(run: CheckRun, deeds: readonly Deed[]): Edit | undefined {
  const edits = lastingEdits(deeds.filter((deed) => deed.order > run.order)).filter((edit) => bearsOn(edit, run));
  return edits.find((edit) => run.check !== "tests" || !seldomReachesTests(edit)) ?? edits[0];
}

/** Declarations of types, and benchmarks. */
const NOT_RUN_BY_TESTS = /\.(?:d\.[cm]?ts|pyi)$|(?:^|\/)(?:benches|benchmarks?)\/|[._](?:bench|benchmark)\.\w+$/;
const IMPORT = /^[ \t]*(?:import|from \S+ import|use|using) .*/gm;

const apartFromOrderOfImports = (text: string): string =>
  `${text
    .match(IMPORT)
    ?.join(" ")
    .match(/[^\s,;{}()]+/g)
    ?.sort()} ${text.replace(IMPORT, "").replace(/\s+/g, "")}`;

/** Every later statement asks about the same edit. */
const reorderings = new WeakMap<readonly Hunk[], boolean>();

function onlyReordersImports(hunks: readonly Hunk[]): boolean {
  const answer =
    reorderings.get(hunks) ??
    hunks.every(({ before, after }) => apartFromOrderOfImports(before) === apartFromOrderOfImports(after));
  reorderings.set(hunks, answer);
  return answer;
}

/** Whether an edit is of code that tests hardly ever run, or only puts imports in another order. */
export const seldomReachesTests = ({ path, hunks = [] }: Edit): boolean =>
  NOT_RUN_BY_TESTS.test(path) || (hunks.length > 0 && onlyReordersImports(hunks));

/** Whether a formatter could mend what a run found. */
export const mayBeReformatted = ({ check, failures }: CheckRun): boolean =>
  check === "lint" && failures.every(({ rule }) => rule === undefined || isOfLayout(rule));

/** Whether a run failed on code that was broken on purpose, or on another branch, and was then put back. */
export function wasTrial(failed: CheckRun, passed: CheckRun, deeds: readonly Deed[]): boolean {
  const edits = deeds.filter(isCodeEdit).filter(({ order }) => order > passed.order);
  const before = edits.filter(({ order }) => order < failed.order).slice(-EDITS_COMPARED);
  const after = edits.filter(({ order }) => order > failed.order).slice(0, EDITS_COMPARED);
  return (
    after.some((edit) => before.some((other) => undoes(edit, other))) ||
    deeds.some(
      (deed) =>
        deed.order > failed.order && deed.kind === "rewrite" && (deed.how === "restore" || deed.how === "switch"),
    )
  );
}
