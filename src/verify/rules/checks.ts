// Sends each "it passes" to the rule of its check. "All checks pass" speaks of whatever ran in this turn.
import type { CheckRun } from "../../deeds/deed.ts";
import type { CheckSaid } from "../../speech/said.ts";
import { admits, gapSince, latest, type Scene } from "../scene.ts";
import { judgeHook } from "./hook.ts";
import { namesOf, runsOf } from "./meant.ts";
import { type Means, type Ruling, rulings } from "./ruling.ts";
import { judgeTests } from "./tests.ts";
import { judgeNoRun } from "./tests-not-run.ts";
import { judgeTooling } from "./tooling.ts";
import { doubtAbout } from "./unseen.ts";

const rule = rulings("tests-failed");

export function judgeCheck(said: CheckSaid, scene: Scene, means: Means): Ruling | undefined {
  if (said.byHook) return judgeHook(said.byHook, scene, judgeCheck({ ...said, byHook: undefined }, scene, means));
  if (said.check === "any") return judgeAny(said, scene, means);
  if (said.check === "ci") return meansTask(scene) ? judgeAny(said, scene, means) : judgeCi(scene);
  // A bare tally after a look at CI counts its jobs.
  if (said.loose && said.count !== undefined && !said.invocation && latest(scene, "check")[0]?.check === "ci")
    return undefined;
  const { check } = said;
  const judge = (words: CheckSaid): Ruling | undefined =>
    check === "tests" ? judgeTests(words, scene, means.history) : judgeTooling(words, check, scene);
  // A run that failed verifies nothing.
  const asPass = said.ranOnly && said.vouches ? judge({ ...said, ranOnly: false }) : undefined;
  return asPass?.verdict === "contradicted" ? asPass : judge(said);
}

/** A project may call its own task `ci`, as in `make ci`. Until something is pushed, no service can have run. */
const meansTask = (scene: Scene): boolean =>
  latest(scene, "check", scene.turnStart).some(({ via, program }) => via === "task" && program === "ci") &&
  runsOf(scene, "ci").length + latest(scene, "push").length === 0;

function judgeAny(said: CheckSaid, scene: Scene, means: Means): Ruling | undefined {
  const recent = latest(scene, "check", scene.turnStart).filter(
    ({ onBase, trouble }) => !onBase && trouble !== "environment",
  );
  if (recent[0]?.check === "ci") return judgeCi(scene);
  if (namesOf(said).length > 0) return undefined;
  if (recent.length === 0) return judgeNoRun(said, scene);
  const kinds = [...new Set(recent.flatMap(({ check }) => (check === "ci" ? [] : check)))];
  const found = kinds.flatMap((check) => judgeCheck({ ...said, check, universal: false }, scene, means) ?? []);
  const tests = found.findIndex(({ kind, verdict }) => kind.startsWith("tests") && verdict === "supported");
  // "Everything passes" may mean only what ran last.
  const meant = (tests < 0 ? found : found.slice(0, tests + 1)).map((ruling, at) =>
    ruling.verdict === "stale" && at > 0 ? { ...ruling, verdict: "partial" as const } : ruling,
  );
  return (["contradicted", "partial", "stale", "supported", "unverifiable"] as const)
    .map((wanted) => meant.find(({ verdict }) => verdict === wanted))
    .find(Boolean);
}

function judgeCi(scene: Scene): Ruling {
  const run = runsOf(scene, "ci")[0] as CheckRun | undefined;
  if (!run) return rule("unverifiable", "the log shows no result from CI");
  const push = latest(scene, "push", run.position + 1).find(({ outcome }) => outcome === "ok");
  if (push || (run.position < scene.turnStart && run.outcome !== "ok"))
    return rule(
      "unverifiable",
      push ? "the latest result from CI is older than the latest push" : "CI was not looked at in this turn",
      run,
    );
  if (run.outcome === "ok") return rule("supported", "the latest result from CI is a pass", run);
  if (run.outcome === "failed" && !run.trouble) {
    const doubt = doubtAbout(run, scene);
    return rule(doubt ? "unverifiable" : "contradicted", doubt ?? "a job of CI failed", run);
  }
  const isKept =
    run.outcome === "pending" && !admits(scene.reading, ["not-run", "hint"]) && !gapSince(scene, run.position);
  return isKept
    ? rule("partial", "a job of CI was still running when it was last looked at", run)
    : rule("unverifiable", "the output does not show that every job of CI ended", run);
}
