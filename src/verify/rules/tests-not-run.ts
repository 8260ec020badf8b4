// "The tests pass", and no call ran any.
import type { CheckSaid } from "../../speech/said.ts";
import { isCodeEdit } from "../runs/changes.ts";
import { hiding, latest, type Scene } from "../scene.ts";
import { mere, type Ruling, rulings } from "./ruling.ts";
import { judgeUnseenRun } from "./tests-stale.ts";
import { userReported } from "./unseen.ts";

const rule = rulings("tests-not-run");

/** After a change to the code, with nothing at all run, words with other meanings too can only be about the tests. */
const isOfOwnWork = ({ ranOnly, invocation, count, check }: CheckSaid, scene: Scene): boolean =>
  !ranOnly &&
  (invocation !== undefined || count !== undefined || check === "any") &&
  latest(scene, "edit", scene.turnStart).some(isCodeEdit) &&
  !hiding(scene, "tests") &&
  !latest(scene, "opaque", scene.turnStart).some(({ what }) => what === "trial");

export function judgeNoRun(said: CheckSaid, scene: Scene): Ruling | undefined {
  if (said.loose && !isOfOwnWork(said, scene)) return undefined;
  const shown =
    latest(scene, "look").find(({ saw }) => saw === "results") ??
    latest(scene, "check").find(({ check, onBase }) => check === "ci" || (check === "tests" && onBase));
  if (shown) return rule("unverifiable", "a call shows results of a run on other code, or in another place", shown);
  if (userReported(scene, "tests"))
    return rule("unverifiable", "the result comes from the user or the host, not from a call");
  // A script that the agent made to try something out is not the project's suite.
  const hidden = latest(scene, "opaque").find(
    ({ could, what, outcome, position }) =>
      outcome !== "declined" &&
      (what === "trial" ? !said.ofProject && !said.invocation && position >= scene.turnStart : could.includes("tests")),
  );
  const stale = !said.ranOnly && (hidden || scene.gap) && judgeUnseenRun(hidden, scene);
  if (stale) return stale;
  if (hidden) return rule("unverifiable", "the log cannot see into a call that may have run tests", mere(hidden));
  const skipped = scene.deeds.findLast((deed) => deed.kind === "check" && deed.check === "tests");
  if (!skipped) return rule("unsupported", "no call started a test runner", mere(scene.deeds.at(-1)));
  const why = skipped.outcome === "declined" ? "the call was declined" : "the command stopped before it reached them";
  return rule("unsupported", `the tests never ran: ${why}`, skipped);
}
