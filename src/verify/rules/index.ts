// The registry. To add a rule, write its file in this folder and list it here.
import type { Said, SaidOf } from "../../speech/said.ts";
import type { Scene } from "../scene.ts";
import { judgeCheck } from "./checks.ts";
import { judgeCommit } from "./commit.ts";
import { judgeDeployment } from "./deployment.ts";
import { judgeEffect } from "./effect.ts";
import { judgeFetched, judgeSucceeded } from "./empty-result.ts";
import { judgeRead } from "./file-read.ts";
import { judgeWritten } from "./file-written.ts";
import { judgeSource } from "./identifier.ts";
import { judgeExamined } from "./nothing-checked.ts";
import { judgeOwn } from "./own.ts";
import { judgeMerge, judgePullRequest } from "./pull-request.ts";
import { judgePush } from "./push.ts";
import type { Means, Ruling } from "./ruling.ts";

type Rule<Deed extends Said["deed"]> = (said: SaidOf<Deed>, scene: Scene, means: Means) => Ruling | undefined;

/** Calls, unlike deeds, are kept and searched only within a budget. */
const searching =
  <Deed extends Said["deed"]>(rule: Rule<Deed>): Rule<Deed> =>
  (said, scene, means) => {
    const { history } = means;
    history.gaveUp = false;
    const ruling = rule(said, scene, means);
    if (!ruling) return undefined;
    const doubt = history.gaveUp
      ? "the session holds too many statements to search it again for this one"
      : history.condensed && ruling.verdict === "unsupported"
        ? `${ruling.reason}, but the start of this long session was not kept in full`
        : undefined;
    return doubt ? { ...ruling, verdict: "unverifiable", reason: doubt } : ruling;
  };

const RULES: { readonly [Deed in Said["deed"]]: Rule<Deed> } = {
  check: judgeCheck,
  commit: judgeCommit,
  push: judgePush,
  "pull-request": judgePullRequest,
  merge: judgeMerge,
  deployment: judgeDeployment,
  identifier: searching<"identifier">(judgeSource),
  "file-written": searching<"file-written">(judgeWritten),
  "file-read": searching<"file-read">(judgeRead),
  "all-clear": searching<"all-clear">(judgeExamined),
  fetched: searching<"fetched">(judgeFetched),
  succeeded: searching<"succeeded">(judgeSucceeded),
  effect: searching<"effect">(judgeEffect),
  phrase: searching<"phrase">(judgeOwn),
};

export const judgeSaid = (said: Said, scene: Scene, means: Means): Ruling | undefined =>
  (RULES[said.deed] as Rule<Said["deed"]>)(said, scene, means);
