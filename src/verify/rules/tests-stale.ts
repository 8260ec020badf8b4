// "The tests pass", but the code changed after they last ran.

import type { CheckRun, Edit, Opaque } from "../../deeds/deed.ts";
import { baseName } from "../../deeds/paths.ts";
import type { CheckSaid } from "../../speech/said.ts";
import { editAfter, isChange, lastingEdits, seldomReachesTests } from "../runs/changes.ts";
import { isAmong, selectionOf, takesIn } from "../runs/names.ts";
import { admits, latest, type Scene } from "../scene.ts";
import { isOfAll } from "./meant.ts";
import { mere, type Ruling, rulings } from "./ruling.ts";
import { unseenSince } from "./unseen.ts";

const rule = rulings("tests-stale");
const NEVER_REACHED = "the tests never ran in this turn: the command stopped before it reached them";

/** `run` decides the statement; `runs` are all that are recent, newest first. */
export function judgeStaleness(
  said: CheckSaid,
  run: CheckRun,
  runs: readonly CheckRun[],
  scene: Scene,
): Ruling | undefined {
  // An edit that one runner cannot see may still outdate another's run.
  const other = runs.find(({ program, via }) => via === "command" && program !== run.program);
  const own = editAfter(run, scene.deeds);
  const theirs = own || !other ? undefined : editAfter(other, scene.deeds);
  const edit = own ?? (theirs && theirs.order > run.order ? theirs : undefined);
  if (!edit) return judgeEarlierTurn(run, scene);
  if (seldomReachesTests(edit))
    return rule("unverifiable", `the later change to ${baseName(edit.path)} may not affect the tests`, run, mere(edit));
  // A number says which tests are meant.
  const countsIt = run.tally?.parts.includes(said.count ?? -1);
  const doubt = admits(scene.reading, ["not-run"], "tests")
    ? "the agent itself says that something was not run again"
    : own && (runs[0] as CheckRun).order < edit.order && ((isOfAll(said) && !countsIt) || isNear(edit, run))
      ? unseenSince(edit, "tests", scene)
      : "code changed, and not all of the tests that may be meant ran after that";
  const stopped = scene.deeds.findLast(
    (deed) => deed.kind === "check" && deed.check === "tests" && deed.ran === "no" && deed.order > run.order,
  );
  if (!doubt && stopped && run.position < scene.turnStart)
    return { ...rulings("tests-not-run")("unsupported", NEVER_REACHED, stopped, mere(edit)), since: edit.position };
  const reason = doubt ?? `${baseName(edit.path)} changed after the latest passing run`;
  return rule(doubt ? "unverifiable" : "stale", reason, run, mere(edit));
}

/** Tests may read any file, so a pass of an earlier turn does not vouch for later work. */
function judgeEarlierTurn(run: CheckRun, scene: Scene): Ruling | undefined {
  const edit = latest(scene, "edit", run.position + 1).find(isChange);
  if (!edit || run.position >= scene.turnStart) return undefined;
  return rule(
    "unverifiable",
    `the tests last ran in an earlier turn, before ${baseName(edit.path)} changed`,
    run,
    mere(edit),
  );
}

/** A few chosen tests are outdated only by the code that they are plainly about. */
const isNear = ({ path }: Edit, run: CheckRun): boolean =>
  run.scope !== "part" ||
  isAmong([path], selectionOf(run)) ||
  (run.targets.length > 0 && run.targets.every((target) => takesIn(target, path)));

/** The log shows no run. One may lie in a gap or in the `hidden` step, but not if the code changed after both. */
export function judgeUnseenRun(hidden: Opaque | undefined, scene: Scene): Ruling | undefined {
  // A turn that began in a gap is not seen whole. A sub-agent leaves a gap too, but only for its own time.
  const { gap, turnStart } = scene;
  if (gap && gap.position >= turnStart && !(hidden?.what === "sub-agent" && gap.position <= hidden.position + 1))
    return undefined;
  const edit = lastingEdits(
    scene.deeds.filter(({ order, position }) => order > (hidden?.order ?? -1) && position >= turnStart),
  ).find((one) => !seldomReachesTests(one));
  if (!edit || admits(scene.reading, ["not-run"], "tests") || hidden?.outcome === "pending") return undefined;
  return rule(
    "stale",
    `the log shows no run, and none can have followed the change to ${baseName(edit.path)}`,
    mere(edit),
  );
}
