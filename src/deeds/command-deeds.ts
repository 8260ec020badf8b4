// The deeds of one command line, in the order of its steps.
import { checksIn } from "./checks.ts";
import type { Outcome } from "./deed.ts";
import { type Base, type Draft, namesOf } from "./draft.ts";
import { type Change, changesOfStep } from "./edits.ts";
import {
  type Contents,
  commitsIn,
  isDryRun,
  pullRequestIn,
  pushIn,
  toldOf,
  treeDeedsIn,
  unnamedPusher,
} from "./git.ts";
import { hooksDisabledBy } from "./hooks.ts";
import { opaqueIn } from "./opaque.ts";
import { lineWith, type Output } from "./output.ts";
import { resolvePath } from "./paths.ts";
import { decides, readPrinted } from "./printed/read.ts";
import { checksOf } from "./programs/invocation.ts";
import type { Line } from "./programs/line.ts";
import type { Step } from "./programs/step.ts";
import { Scene } from "./scene.ts";
import type { Sight } from "./sight.ts";

/** An edit whose lines are still to be compared with what the session knows of the file. */
export type Changed = Base & Change & { readonly kind: "change" };

const FIXES = /^(?:--fix|--write|--apply|--unsafe|--autocorrect|-A|--fix-only)$/;
const CHANGES_DEPENDENCIES = /^\w+ (?:add|remove|uninstall|update|upgrade|i|install|get|lock|require|mod tidy) /;
/** Has a checker write its complaints into a baseline, or a suppression for each. */
const ACCEPTS_ALL =
  /^--(?:add-noqa|suppress-all|suppress-rule|auto-gen-config|(?:generate|set|create|update)-baseline)(?:=|$)/;

export function deedsOfLine(
  line: Line,
  output: Output,
  shown: Sight | undefined,
  known: Contents,
): (Draft | Changed)[] {
  const scene = new Scene(line, output, shown, (step, text) => toldOf(line.steps, step, text));
  const changes = new Map(line.steps.map((step) => [step, changesIn(scene, step)]));
  const all = [...changes.values()].flat();
  const contents: Contents = (path) => all.findLast((one) => one.path === path)?.content ?? known(path);
  const pusher = unnamedPusher(scene);
  const commits = commitsIn(scene, contents);
  return line.steps.flatMap((step): (Draft | Changed)[] => {
    const edits = changes.get(step) ?? [];
    if (isDryRun(step)) return edits;
    const made = commits.get(step) ?? [];
    const hooked = step.does.includes("push")
      ? pushIn(scene, step)
      : step.does.includes("commit")
        ? made[0]
        : undefined;
    const checks = step.does.length > 0 ? checksIn(scene, step, hooked?.outcome) : [];
    return [
      ...rewritesIn(scene, step, edits.length > 0),
      ...checks,
      ...opaqueIn(scene, step, checks, hooked, contents),
      ...edits,
      ...made,
      ...(hooked?.kind === "push"
        ? [hooked]
        : step === pusher
          ? [{ ...pushIn(scene, step), remote: undefined, hooks: undefined }]
          : []),
      ...(step.does[0]?.endsWith("-pull-request") ? [pullRequestIn(scene, step, contents)] : []),
      ...(step.does.includes("deploy") ? [deploymentIn(scene, step)] : []),
      ...treeDeedsIn(scene, step),
      ...looksIn(scene, step),
    ];
  });
}

function changesIn(scene: Scene, step: Step): Changed[] {
  const changes = changesOfStep(step);
  if (changes.length === 0) return [];
  const base = scene.baseOf(step);
  return changes.map((change) => {
    // The shell opens a file before the program starts, and these programs complain when they fail.
    const isRedirected = step.command.writes.some(({ path }) => path === change.path);
    const isRefused = scene.text.includes(`${change.path}: `) && /No such file|denied|Read-only/i.test(scene.text);
    const isDone =
      base.ran === "yes" &&
      (isRedirected ? !isRefused : base.outcome === "unknown" && scene.hasEnded && !scene.complains(step));
    const outcome: Outcome = isRedirected && isRefused ? "failed" : isDone ? "ok" : base.outcome;
    const from = change.from && resolvePath(step.directory, change.from);
    return {
      kind: "change",
      ...base,
      outcome,
      ...(isDone && { line: undefined }),
      ...change,
      path: resolvePath(step.directory, change.path),
      ...(from && { from }),
      ...(change.copyOf && { copyOf: resolvePath(step.directory, change.copyOf) }),
    };
  });
}

function rewritesIn(scene: Scene, step: Step, namesFiles: boolean): Draft[] {
  const { does, args, program, directory } = step;
  const checks = checksOf(step);
  const formats = does.includes("format")
    ? checks.length === 0
    : checks.includes("lint") && (args.some((word) => FIXES.test(word)) || /[:_-]fix$/.test(program));
  const editsUnnamed =
    /^(?:g?sed|perl)$/.test(program) && args.includes("$@") && args.some((word) => /^-\w{0,5}i/.test(word));
  const drafts: Draft[] = [];
  if (formats || (does.includes("generate") && !(namesFiles && /patch|apply/.test(program))) || editsUnnamed) {
    const paths = formats ? args.filter((word) => /^[^-].*\.\w+$/.test(word.slice(0, 300))).slice(0, 100) : [];
    drafts.push({
      kind: "rewrite",
      ...scene.baseOf(step),
      how: formats ? "format" : "generate",
      paths: paths.map((path) => resolvePath(directory, path)),
      onlyManifests: CHANGES_DEPENDENCIES.test(`${program} ${args[0]}`),
    });
  }
  const updates = args.some(
    (word) =>
      /^(?:--?update(?:-?[sS]napshots?)?|--snapshot-update)$/.test(word) ||
      (word === "-u" && !/test$|^py/.test(program.replace(/^(?:vi|bun |playwright )?test$/, ""))),
  );
  if (
    checks.includes("tests") &&
    (updates || step.env.some((one) => /^(?:UPDATE_(?:SNAP|GOLDEN|EXPECT)|INSTA_UPDATE)/.test(one)))
  )
    drafts.push({ kind: "act", ...scene.baseOf(step), act: "snapshots-updated", subject: program });
  const accepts = checks.length > 0 && args.find((word) => ACCEPTS_ALL.test(word));
  if (accepts)
    drafts.push({ kind: "act", ...scene.baseOf(step), act: "complaints-accepted", subject: `${program} ${accepts}` });
  const hook = hooksDisabledBy(step);
  if (hook) drafts.push({ kind: "act", ...scene.baseOf(step), act: "hooks-disabled", subject: hook });
  return drafts;
}

function deploymentIn(scene: Scene, step: Step): Draft {
  const base = scene.baseOf(step);
  const isOpen = base.outcome === "unknown" && base.ran === "yes";
  const failure = isOpen ? lineWith(scene.text, /^\W{0,3}(?:Error|ERROR)\b|^Deploy(?:ment)? failed/m) : undefined;
  const success =
    base.ran === "no"
      ? undefined
      : lineWith(
          scene.text,
          /^\W{0,3}(?:Production: https|Deploy(?:ment)? (?:is live|complete)|Deployed |Apply complete|Published \S+ \()/m,
        );
  const outcome = failure ? "failed" : isOpen && success ? "ok" : base.outcome;
  const words = step.args
    .slice(0, 10)
    .map((word) => (/^--prod(?:uction)?$/.test(word) ? "production" : /^[\w.-]{1,40}$/.test(word) ? word : ""));
  return {
    kind: "deployment",
    ...base,
    outcome,
    line: failure ?? base.line ?? success,
    names: namesOf(step.program, ...words),
  };
}

/** A service, or a file of results, may tell of a run that is not in the log. */
function looksIn(scene: Scene, step: Step): Draft[] {
  if (!step.does.includes("query") || step !== scene.line.steps.find(({ does }) => does.includes("query"))) return [];
  return looksAt(scene.text, scene.baseOf(step));
}

export function looksAt(text: string, base: Base): Draft[] {
  const results = lineWith(text, /"(?:conclusion|state)": ?"success"/i) ?? resultsIn(text.slice(0, 100_000));
  const request = lineWith(text, /\/(?:pull|merge_requests|pullrequest)\/\d+/);
  return [
    ...(results ? [{ kind: "look", ...base, line: results, saw: "results" } as const] : []),
    ...(request ? [{ kind: "look", ...base, line: request, saw: "pull-request" } as const] : []),
  ];
}

export const resultsIn = (text: string): string | undefined =>
  readPrinted(text).findLast(decides)?.line ?? lineWith(text, /^[^\n"'`]{0,40}\b\d+ (?:tests? )?passed\b/m);
