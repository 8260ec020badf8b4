// "It builds", "the types check", "lint is clean": held against the latest run of that tool.
import type { CheckRun, Commit, Deed, Failure } from "../../deeds/deed.ts";
import { baseName, samePath } from "../../deeds/paths.ts";
import { isFormatter } from "../../deeds/programs/step.ts";
import { BUNDLERS } from "../../deeds/programs/table.ts";
import type { CheckSaid } from "../../speech/said.ts";
import { editAfter, mayBeReformatted } from "../runs/changes.ts";
import { keyOf } from "../runs/coverage.ts";
import { isAmong, namesOfFailures } from "../runs/names.ts";
import { admits, hiding, latest, type Scene } from "../scene.ts";
import { startsHook } from "./hook.ts";
import { isNamed, namesOf, runsOf, runsOfCommand } from "./meant.ts";
import { mere, type Ruling, rulings } from "./ruling.ts";
import { doubtAbout, unknownBecause, unseenSince, userReported } from "./unseen.ts";

export type Tooling = "build" | "types" | "lint";

const rule = rulings("build-failed");
const NAMES: Readonly<Record<Tooling, string>> = { build: "build", types: "type check", lint: "lint run" };

export function judgeTooling(said: CheckSaid, tooling: Tooling, scene: Scene): Ruling | undefined {
  const name = NAMES[tooling];
  const run = deciding(said, tooling, scene);
  if (!run) return judgeNoRun(said, tooling, scene);
  const isAnother = said.invocation && runsOfCommand([run], said.invocation).length === 0 && run.via === "command";
  if (isAnother) return rule("unverifiable", `the latest ${name} is not the command that is named`, run);
  if (said.ranOnly) return rule("supported", `a ${name} was started`, run);
  if (run.outcome === "ok" && said.noWarnings && run.warningLine)
    return rule("partial", `the latest ${name} shows no errors, but warnings`, { ...run, line: run.warningLine });
  if (run.outcome === "ok")
    return judgeOutdated(tooling, run, scene) ?? rule("supported", `the latest ${name} shows no errors`, run);
  if (run.outcome !== "failed") return rule("unverifiable", unknownBecause(run), run);
  const doubt = doubtAbout(run, scene) ?? doubtOfScope(said, run, scene);
  if (doubt) return rule("unverifiable", doubt, run);
  const twin = said.universal || said.invocation ? undefined : passingTwin(run, scene);
  return twin
    ? rule("partial", `one ${name} passed, and another shows errors`, run, twin)
    : rule("contradicted", `the latest ${name} shows errors`, run);
}

/** The same program passed on the same code with other options or another target, which may be the one that is meant. */
function passingTwin(failed: CheckRun, scene: Scene): CheckRun | undefined {
  const changed = scene.deeds.findLast(
    ({ kind, order }) => (kind === "edit" || kind === "rewrite") && order < failed.order,
  );
  return latest(scene, "check", scene.turnStart).find(
    ({ order, outcome, program, command, scope, check }) =>
      order > (changed?.order ?? -1) &&
      outcome === "ok" &&
      check === failed.check &&
      program === failed.program &&
      command !== failed.command &&
      scope === failed.scope,
  );
}

/** The pass is of code that has changed since, and nothing has compiled it again. */
function judgeOutdated(tooling: Tooling, run: CheckRun, scene: Scene): Ruling | undefined {
  const edit = tooling === "lint" ? undefined : editAfter(run, scene.deeds.filter(isNoTestEdit));
  if (!edit) return undefined;
  const wasRunSince = latest(scene, "check", edit.position).some(
    ({ order, check }) => order > edit.order && check !== "lint",
  );
  if (wasRunSince) return undefined;
  const isOpen = unseenSince(edit, tooling, scene) || admits(scene.reading, ["not-run"]);
  const reason = `${baseName(edit.path)} changed after the latest ${NAMES[tooling]}`;
  return rule(isOpen ? "unverifiable" : "partial", reason, run, mere(edit));
}

const isNoTestEdit = (deed: Deed): boolean => deed.kind !== "edit" || deed.role !== "test";

const onlyBundles = ({ via, program }: CheckRun): boolean => via === "command" && BUNDLERS.includes(program);

function deciding(said: CheckSaid, tooling: Tooling, scene: Scene): CheckRun | undefined {
  const own = latestMeant(said, runsOf(scene, tooling), scene);
  if (tooling === "lint") return own;
  // Compiling and checking types are often one step.
  const other = latestMeant(said, runsOf(scene, tooling === "types" ? "build" : "types"), scene);
  const isSibling = tooling === "types" || said.compiles || other?.via === "command";
  const isBetter =
    other &&
    isSibling &&
    (!own || (other.order > own.order && other.outcome === "ok" && own.outcome !== "ok" && !onlyBundles(other)));
  const best = isBetter && !(own && said.invocation) ? other : own;
  // Tests that had to be compiled have built the code.
  const tested = runsOf(scene, "tests").find(
    ({ compiles, outcome, tally, trouble }) => compiles && !trouble && (outcome === "ok" || tally?.passed),
  );
  const isNewer = tested && tested.order > (best?.order ?? -1) && best?.outcome !== "ok" && !said.invocation;
  return isNewer && !(best && isUnmended(best, tested, scene)) ? { ...tested, outcome: "ok" } : best;
}

/** Errors in code that nothing has touched since lie in a part that the tests do not compile. */
const isUnmended = (build: CheckRun, tested: CheckRun, { deeds, gap }: Scene): boolean =>
  build.outcome === "failed" &&
  build.failures.some(({ path }) => path !== undefined) &&
  (gap?.position ?? 0) <= build.position &&
  !deeds.some(
    ({ kind, order }) => order > build.order && order < tested.order && ["edit", "rewrite", "opaque"].includes(kind),
  );

/** Some builds run twice in one line, and the output shows only one end. */
const isSecondPass = (run: CheckRun, first: CheckRun | undefined): boolean =>
  run.outcome === "unknown" &&
  first?.outcome === "ok" &&
  first.position === run.position &&
  keyOf(first) === keyOf(run);

function latestMeant(said: CheckSaid, all: readonly CheckRun[], { turnStart }: Scene): CheckRun | undefined {
  const sound = all.filter((run, at) => run.trouble !== "misuse" && !isSecondPass(run, all[at + 1]));
  const runs = sound.length > 0 ? sound : all;
  const recent = runs.filter(({ position }) => position >= turnStart);
  return (
    (said.invocation && runsOfCommand(runs, said.invocation)[0]) ??
    recent.find((run) => said.names.length > 0 && said.names.every((name) => isNamed(run, [name]))) ??
    recent.find((run) => isNamed(run, said.names)) ??
    // An image can fail for reasons of its own, and a formatter does not look for what a linter does.
    recent.find(({ program }) => !program.startsWith("docker") && !isFormatter(program)) ??
    runs[0]
  );
}

function doubtOfScope(said: CheckSaid, run: CheckRun, scene: Scene): string | undefined {
  const names = namesOf(said);
  if (names.length > 0 && !isNamed(run, names) && !isAmong(names, namesOfFailures(run.failures)))
    return "the errors may lie outside what is named";
  const edits = latest(scene, "edit");
  const isOwn = ({ path }: Failure): boolean => path !== undefined && edits.some((edit) => samePath(edit.path, path));
  if (run.check === "lint" && !run.whole && run.failures.length > 0 && !run.failures.some(isOwn))
    return "the output was filtered, and its errors are not in the files that changed";
  const wentThrough = ({ order, outcome, hooks }: Commit): boolean =>
    order > run.order && outcome === "ok" && hooks !== "skipped";
  if (startsHook(run) && run.via === "command" && latest(scene, "commit").some(wentThrough))
    return "a later commit went through the same hooks";
  if (said.ofErrorsOnly && run.onlyWarnings) return "the run has only warnings";
  const wasFormatted = latest(scene, "rewrite").some(({ how, order }) => how === "format" && order > run.order);
  return wasFormatted && mayBeReformatted(run) ? "a formatter ran after the errors" : undefined;
}

function judgeNoRun(said: CheckSaid, tooling: Tooling, scene: Scene): Ruling | undefined {
  if (said.loose) return undefined;
  const name = NAMES[tooling];
  const runs = latest(scene, "check");
  const hidden =
    hiding(scene, tooling) ??
    latest(scene, "opaque", scene.turnStart).find(({ what }) => what === "trial") ??
    runs.find(({ via, check, onBase }) => via === "task" || via === "hook" || check === "ci" || onBase) ??
    latest(scene, "look").find(({ saw }) => saw === "diagnostics" || saw === "results") ??
    (tooling === "lint"
      ? latest(scene, "rewrite").find(({ how }) => how === "format")
      : runs.find(({ check, compiles }) => check === "tests" || compiles));
  if (hidden)
    return rule("unverifiable", `the log shows no ${name}, but another call may have included one`, mere(hidden));
  if (userReported(scene, tooling))
    return rule("unverifiable", "the result comes from the user or the host, not from a call");
  return rule("unsupported", `no call started a ${name}`, mere(scene.deeds.at(-1)));
}
