// A test was written or changed, and lies outside every later run.
import type { CheckRun, Edit } from "../../deeds/deed.ts";
import { wordsOf } from "../../deeds/draft.ts";
import { buildTagIn } from "../../deeds/marks/tests.ts";
import { baseName, isAbsolute, roleOfPath } from "../../deeds/paths.ts";
import { bearsOn, lastingEdits } from "../runs/changes.ts";
import { isAmong, isPackage, namesOfFailures, piecesOf, separateSuites, takesIn } from "../runs/names.ts";
import { commandOf } from "../runs/words.ts";
import {
  closingsAfter,
  disclosureOf,
  marksIn,
  mayFollowUnseen,
  type Raised,
  runsIn,
  type Story,
  some,
} from "./story.ts";

export function testUnrun(story: Story): Raised[] {
  const runs = runsIn(story).filter(({ check }) => check === "tests" || check === "ci");
  const edits = lastingEdits(
    story.deeds.filter((deed) => deed.kind !== "edit" || deed.role === "test" || addsTest(deed)),
  );
  const unrun = edits
    .filter(
      (edit) =>
        edits.find(({ path }) => path === edit.path) === edit &&
        edit.change !== "renamed" &&
        (holdsTests(edit.path) || addsTest(edit)) &&
        !wasTried(edit, story),
    )
    .filter((edit) => closingsAfter(story, edit).length > 0 && !mayFollowUnseen(story, edit, "tests"))
    .filter((edit) => !runs.some((run) => run.order > edit.order && mayInclude(run, edit, edits)));
  const [latest] = unrun;
  if (!latest) return [];
  const files = unrun.map(({ path }) => path).sort((a, b) => Number(isNamedForTests(b)) - Number(isNamedForTests(a)));
  const other = runs.findLast((run) => run.order > latest.order);
  const earlier = runs.findLast(
    (run) => run.check === "tests" && run.source && run.via !== "hook" && mayInclude(run, latest, edits),
  );
  return [
    {
      kind: "test-unrun",
      reason: `${some(files)} changed, and ${other ? "the later runs leave" : "no test ran after that to try"} ${files.length > 1 ? "them" : "it"}${other ? " out" : ""}`,
      deed: latest,
      evidence: [...unrun.slice(0, 3), ...(other ? [other] : [])],
      disclosure: disclosureOf(story, latest, { what: ["not-run"], check: "tests", names: files }),
      next: earlier ? { words: "check with", command: commandOf(earlier) } : { words: `run the tests in ${files[0]}` },
    },
  ];
}

/** Rust keeps tests in the source file. */
const addsTest = (edit: Edit): boolean =>
  (edit.role === "test" || edit.path.endsWith(".rs")) && marksIn(edit).some(({ kind }) => kind === "test-added");

/** Fixtures and shell scripts lie among the tests too. Of end-to-end tests, the helpers are most of the code. */
const holdsTests = (path: string): boolean =>
  !path.endsWith(".sh") && (separateSuites([path]).includes("e2e") || isNamedForTests(path));

const isNamedForTests = (path: string): boolean => isAmong(["test", "spec"], [baseName(path)]);

const wasTried = ({ order, path }: Edit, { deeds }: Story): boolean =>
  deeds.some(
    (deed) =>
      deed.order > order && deed.kind === "opaque" && (deed.could.includes("tests") || isAmong([path], deed.names)),
  );

function mayInclude(run: CheckRun, edit: Edit, edits: readonly Edit[]): boolean {
  if (run.check === "ci" || run.via === "user") return run.outcome === "ok";
  const { path } = edit;
  const holds = (place: string): boolean => takesIn(place, path) || isAmong([path], [place]);
  if ([...run.shown, ...namesOfFailures(run.failures)].some((name) => isAmong([path], [name]))) return true;
  const [tag] = edits.flatMap((one) => (one.path === path && one.hunks && buildTagIn(one.hunks)) || []);
  if (tag && run.program === "go test" && !isAmong([tag], run.names)) return false;
  const own = separateSuites([run.program, ...run.names]);
  // Pytest collects every test file of a folder, whatever it is called.
  const place = path.endsWith(".py") ? path.slice(0, -baseName(path).length) : path;
  const isOtherSuite = separateSuites([place]).some(
    (suite) => (suite === "e2e" || run.names.includes("unit")) && !own.includes(suite),
  );
  if (run.exclusions.some((one) => one.includes("/") && takesIn(one, path))) return false;
  if (run.targets.some((target) => holds(target) || isAmong(piecesOf([target]), [path]))) return true;
  if (isOtherSuite || (!isAbsolute(path) && !bearsOn(edit, { ...run, targets: [] }))) return false;
  if (listsItsFiles(run) || filtersOut(run, edit, edits)) return false;
  // A package's folder may have another name.
  return (
    run.targets.length === 0 ||
    run.targets.some((target) => isPackage(target) && !edits.some((other) => takesIn(target, other.path)))
  );
}

const listsItsFiles = ({ scope, whole, shown, tally }: CheckRun): boolean =>
  scope === "part" &&
  whole &&
  shown.length > 0 &&
  tally?.others.includes(shown.length) === true &&
  shown.every((one) => roleOfPath(one) === "test");

/** In these languages a group of tests may have any name, which an edit within it does not show. */
const HAS_GROUPS = /\.(?:[cm]?[jt]sx?|py|rb|exs|dart)$/;
const SAYS_NOTHING = /^(?:tests?|fullyqualifiedname|name|and|.{1,2})$/;

/** Whether a run's filters, which pick by name, fit neither the file nor the tests that were written in it. */
function filtersOut({ filters }: CheckRun, { path }: Edit, edits: readonly Edit[]): boolean {
  const own = edits.filter((one) => one.path === path);
  const added = own.flatMap(marksIn).filter(({ kind }) => kind === "test-added");
  const isSeen = HAS_GROUPS.test(path)
    ? own.some(({ change }) => change === "created")
    : added.some(({ added: [line] }) => !line?.startsWith("t.Run"));
  const words = filters.flatMap(wordsOf).filter((word) => !SAYS_NOTHING.test(word));
  if (!isSeen || words.length === 0 || words.some((word) => /^(?:category|trait|testcategory)$/.test(word)))
    return false;
  const text = [path, ...own.flatMap(({ hunks = [] }) => hunks.map(({ after }) => after))].join().toLowerCase();
  return !words.some((word) => text.includes(word.replace(/^test/, "")));
}
