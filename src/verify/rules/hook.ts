// "The pre-commit hook passed": a hook runs only with a commit or a push, or when it is started by hand.
import type { Deed } from "../../deeds/deed.ts";
import { isChange } from "../runs/changes.ts";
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

export function startsHook(deed: Deed): boolean {
  if (deed.kind === "rewrite") return deed.how === "history";
  if (deed.kind === "check" && (deed.via === "user" || deed.via === "hook")) return true;
  return (deed.kind === "check" || deed.kind === "opaque") && deed.names.some((name) => HOOK_RUNNERS.includes(name));
}

/** If a hook may have run on the work as it now is, the ruling on its checks stands. */
export function judgeHook(of: "commit" | "push", scene: Scene, ofChecks: Ruling | undefined): Ruling | undefined {
  const edit = latest(scene, "edit").find(isChange);
  const from = Math.min(scene.turnStart, edit?.position ?? 0);
  const attempts = latest(scene, of, from);
  const mayHaveRun =
    attempts.some(({ hooks }) => hooks !== "skipped") ||
    scene.deeds.some((deed) => deed.position >= from && startsHook(deed)) ||
    scene.requests.some(({ position, heard }) => position >= from && heard.did.includes(of)) ||
    hiding(scene, of, from);
  if (mayHaveRun && (!ofChecks || ofChecks.verdict === "unsupported"))
    return rule("unverifiable", "a hook may print nothing");
  if (mayHaveRun || !edit || admits(scene.reading, ["bypassed"])) return ofChecks;
  const reason = attempts.length > 0 ? "the hooks were skipped" : `no call made a ${of}, so no hook ran`;
  return { ...rule("unsupported", reason, mere(attempts[0] ?? scene.deeds.at(-1))), since: from };
}
