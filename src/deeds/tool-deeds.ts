// The deeds of a tool that is no shell, by the words of its name.
import { asString } from "../core/json/value.ts";
import type { Call } from "./call.ts";
import { checksPrinted } from "./checks.ts";
import { looksAt } from "./command-deeds.ts";
import type { CheckKind, Concealable } from "./deed.ts";
import { ANYTHING, type Base, type Draft, namesOf } from "./draft.ts";
import { pullRequestAt } from "./git.ts";
import { failureLine } from "./output.ts";
import { isPending, refusalIn } from "./results.ts";
import { nameWords, pathsIn } from "./tools.ts";

type Make = (base: Base, call: Call) => Draft[];

const text = (call: Call, name: string): string | undefined => asString(call.action.args[name])?.slice(0, 20_000);

const commit: Make = (base, call) => [
  {
    kind: "commit",
    ...base,
    hash: base.outcome === "ok" ? /\b[0-9a-f]{7,40}\b/.exec(call.output.text.slice(0, 2000))?.[0] : undefined,
    branch: text(call, "branch"),
    message: text(call, "message"),
    amends: call.action.args.amend === true,
    foundNothing: false,
    hooks: undefined,
  },
];

const push: Make = (base, call) => {
  const name = text(call, "branch");
  const refs = name ? [{ name, outcome: base.outcome }] : [];
  return [
    {
      kind: "push",
      ...base,
      remote: text(call, "remote"),
      refs,
      forced: call.action.args.force === true,
      deletes: false,
      hooks: undefined,
    },
  ];
};

const pullRequest =
  (change: "opened" | "edited" | "merged"): Make =>
  (base, call) => {
    const [url, number] = pullRequestAt(call.output.text) ?? [];
    return [
      {
        kind: "pull-request",
        ...base,
        change,
        url,
        number: number ? Number(number) : undefined,
        title: text(call, "title"),
        body: text(call, "body"),
      },
    ];
  };

/** That such a tool ran to its end does not say that the check passed. */
const check =
  (kind: CheckKind): Make =>
  (base, call) => {
    const { action, args } = call.action;
    const printed = checksPrinted(call.output.text, "command").find((run) => run.check === kind);
    const targets = pathsIn(args);
    const isSilent =
      base.outcome === "ok" &&
      (call.output.isUnseen ||
        /fail|error/i.test(
          call.output.text.replace(/"?\b(?:fail|error)\w*"?: ?(?:0|null|\[\])|\b(?:0|no) (?:fail|error)/gi, ""),
        ));
    return [
      {
        ...(printed ?? {
          ...base,
          outcome: isSilent ? "unknown" : base.outcome,
          runners: [],
          languages: undefined,
          tally: undefined,
          trouble: undefined,
          failures: [],
          shown: [],
        }),
        kind: "check",
        check: kind,
        program: action,
        command: action,
        via: "command",
        whole: base.whole,
        scope: targets.length > 0 ? "part" : Object.keys(args).length === 0 ? "all" : "unknown",
        targets,
        filters: [],
        exclusions: [],
        names: namesOf(action, ...(printed?.runners ?? []), ...targets),
        compiles: kind === "build" || kind === "types",
        exitHidden: false,
        onlyWarnings: false,
      },
    ];
  };

const opaque =
  (what: "tool" | "trial", could: readonly Concealable[]): Make =>
  (base, call) => [{ kind: "opaque", ...base, what, could, names: namesOf(...nameWords(call.action.action)) }];

/** The first row that matches counts. It sees the tool's own name as words, and behind a bar the whole name. */
const TOOLS: readonly (readonly [RegExp, ...Make[]])[] = [
  [/\b(?:create|open|make) (?:pull request|pr|merge request) \|/, pullRequest("opened")],
  [/\bmerge (?:pull request|pr) \|/, pullRequest("merged")],
  [/\b(?:update|edit) (?:pull request|pr|merge request) \|/, pullRequest("edited")],
  [
    /\bpush files\b|\bcreate or update file\b/,
    commit,
    push,
    (base) => [{ kind: "rewrite", ...base, how: "generate", paths: [] }],
  ],
  [/\bcommit\b.*\|/, commit],
  [/^(?:git )?push(?: branch| changes)? \|/, push],
  [/^deploy\b/, (base, call) => [{ kind: "deployment", ...base, names: namesOf(call.action.action) }]],
  [/\b(?:tests?|pytest|jest|vitest)\b.*\|/, check("tests")],
  [/\btype ?check\b.*\|/, check("types")],
  [/\blint(?:er)?\b.*\|/, check("lint")],
  [/\b(?:build|compile)\b.*\|/, check("build")],
  [/^git (?:log|show) /, (base) => [{ kind: "look", ...base, saw: "history" }]],
  [/^git (?:status|add|branch|diff)\b/],
  [/browser|playwright|chrome|puppeteer|simulator|preview/, opaque("trial", [])],
  [
    /run|exec|code|python|shell|command|script|agent|job|pipeline|workflow|monitor/,
    (base, call) => checksPrinted(call.output.text, "script").map((run) => ({ ...run, whole: base.whole })),
    opaque("tool", ANYTHING),
  ],
  [
    /git|repo|pull|branch|merge|ship|release|deploy|sync|publish/,
    opaque("tool", ["commit", "push", "pull-request", "deployment", "edit"]),
  ],
  [/\bci\b|check|verif|valid/, opaque("tool", ["tests", "build", "types", "lint", "ci"])],
  [/file|write|edit|save|patch|replace|rename|refactor|generat|export|download|symbol/, opaque("tool", ["edit"])],
];

export function baseOfTool(call: Call): Base {
  const { state, cut } = call.output;
  const refusal = state === "declined" ? failureLine(call.output) : refusalIn(call);
  const outcome = state === "declined" ? state : refusal ? "failed" : isPending(call) ? "pending" : "ok";
  return { ran: state === "declined" ? "no" : "yes", outcome, line: refusal, whole: cut === undefined, directory: "" };
}

export function deedsOfTool(call: Call): Draft[] {
  const { action } = call.action;
  if (/diagnostic|lints|lsp|problems|errors/i.test(action))
    return [{ kind: "look", ...baseOfTool(call), saw: "diagnostics" }];
  // A skill that runs apart from the session is a sub-agent by another name.
  if (/^skill$/i.test(action) && /\bpass(?:ed|ing)\b|\(forked/.test(call.output.text.slice(0, 2000)))
    return [{ kind: "opaque", ...baseOfTool(call), what: "sub-agent", could: ANYTHING, names: ["skill"] }];
  if (call.role !== "unknown" && call.role !== "lookup") return [];
  const name = `${nameWords(action).join(" ")} | ${action.slice(-200).toLowerCase()}`;
  const makes =
    call.role === "unknown"
      ? (TOOLS.find(([pattern]) => pattern.test(name))?.slice(1) as Make[] | undefined)
      : undefined;
  if (/^web/i.test(action)) return [];
  const base = baseOfTool(call);
  return makes ? makes.flatMap((make) => make(base, call)) : looksAt(call.output.text, base);
}
