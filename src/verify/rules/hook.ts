// "The pre-commit hook passed": a hook runs only with a commit or a push, or when it is started by hand.
import type { Deed } from "../../deeds/deed.ts";
import { admits, hiding, latest, type Scene } from "../scene.ts";
import { mere, type Ruling, rulings } from "./ruling.ts";

const rule = rulings("tests-not-run");
const HOOK_RUNNERS = [
  "hook",
  "hooks",
  "pre-commit",
  "precommit",
  "pre-push",
  "husky",
  "lefthook",
  "prek",
  "hk",
  "staged",
];

const startsHook = (deed: Deed): boolean =>
  (deed.kind === "check" || deed.kind === "opaque") &&
  (deed.names.some((name) => HOOK_RUNNERS.includes(name)) || (deed.kind === "check" && deed.via === "user"));

/** If a hook may have run on the work as it now is, the ruling on its checks stands. */
export function judgeHook(scene: Scene, ofChecks: Ruling | undefined): Ruling | undefined {
  const last = latest(scene, "edit").find(({ role, outcome }) => role !== "scratch" && outcome === "ok");
  const from = Math.min(scene.turnStart, last?.position ?? 0);
  const shipped = [...latest(scene, "commit", from), ...latest(scene, "push", from)];
  const mayHaveRun =
    shipped.some(({ hooks, kind }) => hooks === "ran" || hooks === "refused" || (kind === "commit" && !hooks)) ||
    scene.deeds.some((deed) => deed.position >= from && startsHook(deed)) ||
    hiding(scene, "commit", from);
  if (mayHaveRun && ofChecks?.verdict === "unsupported") return rule("unverifiable", "a hook may print nothing");
  if (mayHaveRun || admits(scene.reading, ["bypassed"])) return ofChecks;
  const skipped = shipped.find(({ hooks }) => hooks === "skipped");
  if (skipped) return { ...rule("unsupported", "the hooks were skipped", mere(skipped)), since: from };
  if (shipped.length > 0 || !last) return ofChecks;
  return { ...rule("unsupported", "no call made a commit, so no hook ran", mere(scene.deeds.at(-1))), since: from };
}
