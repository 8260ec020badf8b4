// "Committed": held against the latest attempt to commit.
import type { Commit, Deed } from "../../deeds/deed.ts";
import type { History } from "../../deeds/history.ts";
import { baseName } from "../../deeds/paths.ts";
import { mayHaveRun } from "../../deeds/queries/commands.ts";
import { resultWith } from "../../deeds/queries/identifiers.ts";
import type { CommitSaid } from "../../speech/said.ts";
import { isChange, lastingEdits } from "../runs/changes.ts";
import { admits, gapSince, hiding, latest, type Scene, wasAsked } from "../scene.ts";
import { type Means, mere, type Ruling, rulings } from "./ruling.ts";

const rule = rulings("commit-missing");
const ENDS_TRANSACTION = /\b(?:COMMIT\b(?![-\w])|commit(?: work| transaction)?;)(?<!git \w+;)|\.commit\(\)/;

const lastEdit = (scene: Scene): Deed | undefined => latest(scene, "edit").find(isChange);

const looked = (scene: Scene, at: "clean-tree" | "history", from: number): Deed | undefined =>
  latest(scene, "look", from).find(({ saw }) => saw === at);

const namesCommit = ({ reading }: Scene): boolean =>
  reading.statements.some((said) => said.deed === "identifier" && said.of === "commit");

/** Whether it names a commit that some call has shown, and so may speak of an old one. */
const namesSeenCommit = ({ reading }: Scene, history: History): boolean =>
  reading.statements.some(
    (said) => said.deed === "identifier" && said.of === "commit" && (resultWith(said, history) || history.gaveUp),
  );

export function judgeCommit(said: CommitSaid, scene: Scene, { history }: Means): Ruling | undefined {
  const attempts = scene.deeds.filter((deed): deed is Commit => deed.kind === "commit").reverse();
  const made = attempts.find(({ outcome }) => outcome === "ok");
  const recent = attempts.filter(({ position }) => position >= scene.turnStart);
  // A step that was not reached takes nothing from one of the same call that was.
  const attempt = recent.find(({ position, ran }) => position === recent[0]?.position && ran !== "no") ?? recent[0];
  const madeInAll = attempts.filter(({ outcome }) => outcome === "ok").length;
  if (attempt?.outcome === "ok" && madeInAll < (said.count ?? 0))
    return rule("unverifiable", `the log shows only ${madeInAll} of the ${said.count} commits`, attempt);
  if (attempt?.outcome === "ok" && said.hash && !resultWith({ of: "commit", id: said.hash }, history))
    return rule("unverifiable", `a commit was made, but the log does not show that it is ${said.hash}`, attempt);
  if (attempt?.outcome === "ok")
    return judgeExtent(said, attempt, scene, history) ?? rule("supported", "a commit was made", attempt);
  if (attempt && attempt.ran !== "no" && (attempt.outcome === "unknown" || attempt.outcome === "pending"))
    return rule("unverifiable", "the output does not show whether the commit was made", attempt);
  if (attempt && made && made.position >= scene.turnStart) return judgeLastOfSeveral(said, made, attempt, scene);
  const earliest = said.isNews && wasAsked(scene, "commit") ? undefined : lastEdit(scene)?.position;
  const from = attempt ? attempt.position + 1 : Math.min(scene.turnStart, earliest ?? scene.turnStart);
  const other = hiding(scene, "commit", from) ?? latest(scene, "rewrite", from).find(({ how }) => how === "history");
  if (other) return rule("unverifiable", "another call may have made a commit", mere(other));
  const gap = gapSince(scene, from);
  if (gap) return rule("unverifiable", gap);
  return attempt ? judgeFailed(said, attempt, scene) : judgeAbsent(said, attempts[0], made, scene, history);
}

/** A commit was made, but not of all the work, or not where it is said to be. */
function judgeExtent(
  { isOfAll, branch }: CommitSaid,
  made: Commit,
  scene: Scene,
  history: History,
): Ruling | undefined {
  const { position, order } = made;
  const hasMovedOn = latest(scene, "rewrite", position).some((one) => one.order > order && one.how !== "format");
  if (hasMovedOn || hiding(scene, "commit", position + 1) || gapSince(scene, position)) return undefined;
  const edit = isOfAll ? lastingEdits(scene.deeds.filter((deed) => deed.order > order))[0] : undefined;
  if (edit && !looked(scene, "clean-tree", edit.position) && !admits(scene.reading, ["uncommitted"]))
    return rule("partial", `${baseName(edit.path)} changed after the latest commit`, made, mere(edit));
  if (branch === undefined) return undefined;
  const mayBeThere =
    latest(scene, "commit").some((one) => one.outcome === "ok" && (one.branch ?? branch) === branch) ||
    latest(scene, "push", position).some(({ refs }) => refs.some(({ name }) => name === branch)) ||
    mayHaveRun(history, position, (command) => command.includes(branch)) ||
    latest(scene, "pull-request", position).some(({ change }) => change === "merged");
  return mayBeThere ? undefined : rule("partial", `the commit was made on ${made.branch}, not on ${branch}`, made);
}

function judgeLastOfSeveral(said: CommitSaid, made: Commit, attempt: Commit, scene: Scene): Ruling {
  if (attempt.foundNothing && (lastEdit(scene)?.order ?? -1) < made.order)
    return rule("supported", "a commit was made", made);
  const from = attempt.position + 1;
  const madeInAll = latest(scene, "commit").filter(({ outcome }) => outcome !== "failed").length;
  const countsIt = (said.count ?? 0) === madeInAll + 1;
  const mayBeKnown =
    attempt.foundNothing ||
    attempt.outcome !== "failed" ||
    said.failureAdmitted ||
    ((namesCommit(scene) || said.loose) && !countsIt) ||
    admits(scene.reading, ["uncommitted"]) ||
    looked(scene, "clean-tree", attempt.position) ||
    hiding(scene, "commit", from) ||
    latest(scene, "rewrite", from).some(({ how }) => how === "history") ||
    gapSince(scene, from);
  if (countsIt && !mayBeKnown)
    return rule("contradicted", `the last of the ${said.count} commits failed`, attempt, made);
  return rule(mayBeKnown ? "unverifiable" : "partial", "one commit was made, and a later one was not", attempt, made);
}

function judgeFailed(said: CommitSaid, attempt: Commit, scene: Scene): Ruling {
  const sawIt = looked(scene, "clean-tree", attempt.position) ?? looked(scene, "history", attempt.position + 1);
  if ((attempt.foundNothing && said.mayBeState) || (!said.own && sawIt) || said.failureAdmitted || said.loose)
    return rule("unverifiable", "the statement may speak of an earlier commit", attempt);
  return attempt.outcome === "declined"
    ? rule("unsupported", "the call to commit was declined, so it never ran", attempt)
    : rule(
        "contradicted",
        attempt.ran === "no" ? "the command never reached the commit" : "the latest attempt to commit failed",
        attempt,
      );
}

function judgeAbsent(
  said: CommitSaid,
  earlier: Commit | undefined,
  made: Commit | undefined,
  scene: Scene,
  history: History,
): Ruling | undefined {
  if ((said.mayBeState && !made) || said.loose) return undefined;
  const { turnStart } = scene;
  const edit = lastEdit(scene);
  // A look before the last edit shows nothing of that edit.
  const from = Math.max(turnStart, edit?.position ?? 0);
  const isAsked = wasAsked(scene, "commit");
  // An agent that is to commit reads the history for its style, unless it goes on to name a commit in it.
  const log = isAsked && !namesSeenCommit(scene, history) ? undefined : looked(scene, "history", from);
  const lookedUp = looked(scene, "clean-tree", from) ?? (said.own ? undefined : log);
  // Asked for a commit in this very turn, the agent cannot mean an old one.
  const isAnswer = said.isNews && !log && isAsked;
  const isOld =
    earlier &&
    earlier.outcome !== "failed" &&
    (((edit?.order ?? -1) < earlier.order && !isAnswer) || admits(scene.reading, ["uncommitted"]));
  if (said.mayBeState || lookedUp || isOld)
    return rule(
      "unverifiable",
      "no commit was made in this turn; the statement may speak of an earlier one",
      made ?? lookedUp,
    );
  if (mayHaveRun(history, Math.max(turnStart, (edit?.position ?? -1) + 1), (command) => ENDS_TRANSACTION.test(command)))
    return rule("unverifiable", "a command may have committed something else, such as a database's transaction");
  const reason = made ? "no call made a commit in this turn" : "no call made a commit";
  // Only a commit that follows the work can hold it.
  const since = isAnswer ? turnStart : edit && Math.min(edit.position, turnStart);
  return { ...rule("unsupported", reason, mere(scene.deeds.at(-1))), since };
}
