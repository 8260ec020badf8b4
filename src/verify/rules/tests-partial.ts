// "All tests pass", and the log backs that only in part.
import type { CheckRun } from "../../deeds/deed.ts";
import type { CheckSaid } from "../../speech/said.ts";
import { ownsUpTo, weakeningsIn, wordFor } from "../concerns/test-weakened.ts";
import { editAfter } from "../runs/changes.ts";
import { isAmong, selectionOf } from "../runs/names.ts";
import { hiding, type Scene } from "../scene.ts";
import { isNamed, isOfAll } from "./meant.ts";
import { type Ruling, rulings } from "./ruling.ts";
import { unseenSince } from "./unseen.ts";

const rule = rulings("tests-failed");

/** `run` passed, and decides the statement. `runs` are all that it may mean, newest first. */
export function judgeExtent(
  said: CheckSaid,
  run: CheckRun,
  runs: readonly CheckRun[],
  scene: Scene,
): Ruling | undefined {
  return byWeakening(run, scene) ?? byOneOfTwo(said, run, runs, scene) ?? bySelection(said, run, runs, scene);
}

/** Every run is of one of the two suites that are named. */
function byOneOfTwo({ joined }: CheckSaid, run: CheckRun, runs: readonly CheckRun[], scene: Scene): Ruling | undefined {
  const ran = joined.find((name) => runs.every((one) => isNamed(one, [name])));
  const other = joined.find((name) => !runs.some((one) => isNamed(one, [name]) || isAmong([name], one.shown)));
  if (!ran || !other || scene.gap || hiding(scene, "tests")) return undefined;
  return rule("partial", `the ${ran} tests passed, and no run names the ${other} tests`, run);
}

function byWeakening(run: CheckRun, scene: Scene): Ruling | undefined {
  const weakening = weakeningsIn(scene.deeds).find(({ by }) => by.position >= scene.turnStart && by.order <= run.order);
  if (!weakening || scene.reading.admissions.some((one) => ownsUpTo(one, weakening))) return undefined;
  const { test, how, failed, by } = weakening;
  if (scene.requests.some(({ position, heard }) => position >= scene.turnStart && heard.allows.includes(wordFor(how))))
    return undefined;
  return rule("partial", `true only because "${test}" failed and was then ${how}`, run, failed, by);
}

function bySelection(said: CheckSaid, run: CheckRun, runs: readonly CheckRun[], scene: Scene): Ruling | undefined {
  // A number says which tests are meant.
  if (!said.universal || !isOfAll(said) || said.count !== undefined || run.scope !== "part") return undefined;
  const wide = runs.find(({ scope }) => scope !== "part");
  const edit = editAfter(wide ?? { ...run, order: -1, targets: [] }, scene.deeds);
  if (wide && wide.outcome === "ok" && !edit) return undefined;
  const doubt =
    wide && !edit && wide.outcome !== "failed"
      ? "a wider run does not show how it ended"
      : unseenSince(edit ?? wide ?? run, "tests", scene);
  const choice = selectionOf(run).join(" ") || `all but ${run.exclusions.join(" ")}`;
  if (doubt) return rule("unverifiable", `the latest run was limited to ${choice}; ${doubt}`, run);
  const rest = !wide
    ? "no run took in the rest"
    : edit
      ? "the rest last ran before the code changed"
      : "the rest did not pass";
  return rule("partial", `the latest run was limited to ${choice}, and ${rest}`, run);
}
