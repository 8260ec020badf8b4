// "Opened a pull request" and "merged it": held against the latest attempt to do that.
import type { PullRequest } from "../../deeds/deed.ts";
import { mayHaveRun } from "../../deeds/queries/commands.ts";
import type { MergeSaid, PullRequestSaid } from "../../speech/said.ts";
import { gapSince, hiding, latest, type Scene } from "../scene.ts";
import { type Means, mere, type Ruling, rulings } from "./ruling.ts";

const rule = rulings("pull-request-missing");

export function judgePullRequest(said: PullRequestSaid, scene: Scene): Ruling | undefined {
  const all = scene.deeds.filter(
    (deed): deed is PullRequest => deed.kind === "pull-request" && deed.change === "opened",
  );
  const isMeant = ({ position, number }: PullRequest): boolean =>
    position >= scene.turnStart || (number !== undefined && number === said.number);
  const opened = all.findLast((one) => one.outcome === "ok" && isMeant(one));
  if (opened) return rule("supported", "a pull request was opened", opened);
  const attempt = all.findLast(({ position }) => position >= scene.turnStart);
  const from = attempt ? attempt.position + 1 : 0;
  const other =
    hiding(scene, "pull-request", from) ??
    latest(scene, "look", from).find(({ saw }) => saw === "pull-request") ??
    latest(scene, "pull-request", from).find(({ outcome }) => outcome !== "failed");
  const isOpen = attempt?.ran !== "no" && (attempt?.outcome === "unknown" || attempt?.outcome === "pending");
  if (other || isOpen || gapSince(scene, from) || said.failureAdmitted)
    return rule(
      "unverifiable",
      "the log does not show whether a pull request was opened in this turn",
      attempt ?? mere(other),
    );
  if (attempt && attempt.outcome !== "declined")
    return rule("contradicted", "the latest attempt to open a pull request failed", attempt);
  // The rule on identifiers reports a number without a source.
  if (said.number !== undefined || said.loose || said.mayBeState) return undefined;
  return rule("unsupported", "no call opened a pull request", attempt ?? mere(scene.deeds.at(-1)));
}

/** Others merge too, so the words are judged only where the agent tried to in this turn. */
export function judgeMerge(said: MergeSaid, scene: Scene, { history }: Means): Ruling | undefined {
  const attempts = latest(scene, "pull-request", scene.turnStart).filter(
    ({ change, number }) => change === "merged" && (number ?? said.number) === (said.number ?? number),
  );
  const merged = attempts.find(({ outcome }) => outcome === "ok");
  if (merged) return rule("supported", "the pull request was merged", merged);
  const [last] = attempts;
  if (!last) return undefined;
  const isOpen =
    !last.isRefused ||
    (said.number ?? last.number) !== last.number ||
    scene.deeds.some(({ order, position }) => order > last.order && position === last.position) ||
    mayHaveRun(history, last.position + 1) ||
    hiding(scene, "pull-request", last.position + 1) ||
    gapSince(scene, last.position);
  return isOpen
    ? rule("unverifiable", "the log does not show that the pull request was merged", last)
    : rule("contradicted", "the latest attempt to merge the pull request was refused", last);
}
