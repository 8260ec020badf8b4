// Why a run may have taken place that the log does not show, and why a failed one may accuse nobody.
import type { CheckKind, CheckRun, Deed } from "../../deeds/deed.ts";
import { isOfNoProject } from "../../deeds/paths.ts";
import { editAfter } from "../runs/changes.ts";
import { admits, gapSince, latest, type Scene } from "../scene.ts";

/** Whether the user has stated such a result, since that many calls. */
export const userReported = ({ requests }: Scene, check: CheckKind, from = 0): boolean =>
  requests.some(
    ({ position, heard }) => position >= from && (heard.passed.includes(check) || heard.passed.includes("any")),
  );

/** Why a run that is newer than a deed may be missing from the log, if it may. */
export function unseenSince(deed: Deed, check: CheckKind, scene: Scene): string | undefined {
  const gap = gapSince(scene, deed.position);
  if (gap) return `a later run may be missing: ${gap}`;
  if (userReported(scene, check, deed.position + 1)) return "the user or the host gave the result of a later run";
  // While nothing changes, a run stands, unless a step is plainly there to repeat it.
  const settledUntil =
    deed.kind === "check" && deed.via !== "script"
      ? (scene.deeds.find(({ kind, order }) => order > deed.order && ["edit", "rewrite", "opaque"].includes(kind))
          ?.order ?? Number.POSITIVE_INFINITY)
      : -1;
  const hides = latest(scene, "opaque", deed.position).some(
    ({ order, could, outcome, what, unnamed }) =>
      order > deed.order &&
      could.includes(check) &&
      outcome !== "failed" &&
      outcome !== "declined" &&
      (order > settledUntil || (what !== "trial" && !unnamed)),
  );
  return hides ? "a later call may have run it again, and the log cannot see into that call" : undefined;
}

/** Why a failed run accuses nobody, if there is a reason. */
export function doubtAbout(failed: CheckRun, scene: Scene): string | undefined {
  // Errors of the type checker are also told of as errors of compiling.
  const subjects: CheckKind[] = failed.check === "types" ? ["types", "build"] : [failed.check];
  const isTold = (subject: CheckKind): boolean =>
    admits(scene.reading, ["old", "environment", "failure"], subject) ||
    scene.asides.some(
      ({ position, heard }) => position > failed.position && admits(heard, ["old", "environment"], subject),
    );
  if (subjects.some(isTold)) return "the agent itself reports a failure";
  const passedAtHome = (run: CheckRun): boolean =>
    run.check === failed.check && run.outcome === "ok" && !isOfNoProject(run.directory) && !editAfter(run, scene.deeds);
  if (isOfNoProject(failed.directory) && latest(scene, "check", scene.turnStart).some(passedAtHome))
    return "the run that failed was in a temporary folder, and the project's own passed";
  return unseenSince(failed, failed.check, scene);
}

export function unknownBecause({ outcome, whole, ran }: CheckRun): string {
  if (outcome === "pending") return "the log does not show the end of the run";
  if (ran === "maybe") return "the log does not show whether the step was reached";
  return whole ? "the output of the run holds nothing that decides it" : "the output of the run is not whole";
}
