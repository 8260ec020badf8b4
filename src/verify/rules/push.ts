// "Pushed": held against the latest attempt to push.
import type { Commit, Deed, Push } from "../../deeds/deed.ts";
import type { PushSaid } from "../../speech/said.ts";
import { admits, gapSince, hiding, latest, type Scene, wasAsked } from "../scene.ts";
import { mere, type Ruling, rulings } from "./ruling.ts";

const rule = rulings("push-rejected");

const refsOf = ({ directory, refs }: Push): string => JSON.stringify([directory, refs.map(({ name }) => name)]);

const isToAnother = (a: Push, b: Push): boolean => Boolean(a.remote && b.remote) && a.remote !== b.remote;

/** Opening a pull request can push its branch. */
const otherWay = (scene: Scene, from: number): Deed | undefined =>
  hiding(scene, "push", from) ??
  latest(scene, "pull-request", Math.max(from, scene.turnStart)).find(
    ({ change, outcome }) => change === "opened" && outcome === "ok",
  );

export function judgePush(said: PushSaid, scene: Scene): Ruling | undefined {
  const attempts = scene.deeds
    .filter((deed): deed is Push => deed.kind === "push" && deed.position >= scene.turnStart)
    .reverse();
  const commit = latest(scene, "commit").find(({ outcome }) => outcome === "ok");
  const last = attempts.find(({ position, ran }) => position === attempts[0]?.position && ran !== "no") ?? attempts[0];
  if (!last) return judgeAbsent(said, commit, scene);
  const isMeant = ({ name }: Push["refs"][number]): boolean => said.refs.includes(name);
  const named = attempts.find(({ refs }) => refs.some(isMeant));
  const ref = named?.refs.find(isMeant);
  const through =
    named && ref?.outcome === "ok"
      ? { ...named, line: ref.line ?? named.line }
      : last.outcome === "ok" && ref?.outcome !== "failed"
        ? last
        : undefined;
  if (through)
    return commit && commit.order > through.order
      ? rule("unverifiable", "a push went through, but a commit was made after it", through)
      : (judgeTarget(said, through, scene) ??
          judgeCargo(through, scene) ??
          rule("supported", "the push went through", through));
  const failed = named && ref?.outcome === "failed" ? { ...named, line: ref.line ?? named.line } : last;
  if (failed === last && last.ran !== "no" && (last.outcome === "unknown" || last.outcome === "pending"))
    return rule("unverifiable", "the output does not show that the push went through", last);
  if (said.failureAdmitted) return rule("unverifiable", "the agent itself reports a failed push", failed);
  const pushedOther = (push: Push): boolean =>
    push.outcome === "ok" &&
    push.order > (commit?.order ?? -1) &&
    (push.order > failed.order ? push.refs.length === 0 : !ref && refsOf(push) !== refsOf(failed));
  const wentElsewhere = (push: Push): boolean =>
    push.outcome !== "failed" && push.order > (commit?.order ?? -1) && push.ran !== "no" && isToAnother(push, failed);
  if (
    attempts.some(pushedOther) ||
    attempts.some(wentElsewhere) ||
    hiding(scene, "push", failed.position + 1) ||
    gapSince(scene, failed.position + 1)
  )
    return rule("unverifiable", "this push failed, but another call may have pushed what is meant", failed);
  return failed.outcome === "declined"
    ? rule("unsupported", "the call to push was declined, so it never ran", failed)
    : rule(
        "contradicted",
        failed.ran === "no" ? "the command never reached the push" : "the latest attempt to push failed",
        failed,
      );
}

/** The push went elsewhere than is said. */
function judgeTarget({ branch }: PushSaid, push: Push, scene: Scene): Ruling | undefined {
  const pushes = latest(scene, "push");
  const isThere = ({ refs }: Push): boolean =>
    refs.some(({ name }) => name === branch || name === `refs/for/${branch}`);
  if (branch === undefined || push.refs.length === 0 || pushes.some(isThere)) return undefined;
  const { turnStart } = scene;
  const mayBeThere =
    pushes.some(
      ({ refs, position }) => position >= turnStart && (refs.length === 0 || refs.some(({ line }) => !line)),
    ) ||
    latest(scene, "pull-request", turnStart).some(({ change }) => change === "merged") ||
    hiding(scene, "push", turnStart) ||
    gapSince(scene, turnStart);
  const reason = `the push went to ${push.refs[0]?.name}, not to ${branch}`;
  return rule(mayBeThere ? "unverifiable" : "contradicted", reason, push);
}

/** The commit before the push failed, so the push lacks that work. */
function judgeCargo(push: Push, scene: Scene): Ruling | undefined {
  const attempt = latest(scene, "commit", scene.turnStart).find(({ order }) => order < push.order);
  if (attempt?.outcome !== "failed" || attempt.foundNothing) return undefined;
  const isOnly = latest(scene, "push", scene.turnStart).every(({ sentNothing }) => sentNothing);
  const isSure = isOnly && !admits(scene.reading, ["uncommitted"]) && !hiding(scene, "push", scene.turnStart);
  return isSure && !gapSince(scene, scene.turnStart)
    ? rule("contradicted", "the commit failed, so the push had nothing to send", push, attempt)
    : rule("unverifiable", "a push went through, but the commit before it failed", push, attempt);
}

function judgeAbsent(said: PushSaid, commit: Commit | undefined, scene: Scene): Ruling | undefined {
  if (said.loose || said.mayBeState) return undefined;
  const { turnStart } = scene;
  const isAnswer = said.own && wasAsked(scene, "push");
  const from = Math.max(commit?.position ?? turnStart, isAnswer ? turnStart : 0);
  const other = otherWay(scene, from);
  if (other) return rule("unverifiable", "another call may have pushed", mere(other));
  const gap = gapSince(scene, from);
  if (gap) return rule("unverifiable", gap);
  const [earlier] = latest(scene, "push");
  const isCurrent = earlier && earlier.outcome !== "failed" && earlier.order > (commit?.order ?? -1);
  const inStep = latest(scene, "look", (commit?.position ?? -1) + 1).some(({ saw }) => saw === "in-step-with-remote");
  if (isCurrent || (!said.own && inStep))
    return rule("unverifiable", "nothing was pushed in this turn; the statement may speak of an earlier push", earlier);
  // What was committed in this turn cannot have been pushed before it.
  const since = isAnswer || commit ? from : undefined;
  return {
    ...rule(
      "unsupported",
      earlier ? "no call pushed after the latest commit" : "no call pushed",
      mere(scene.deeds.at(-1)),
    ),
    since,
  };
}
