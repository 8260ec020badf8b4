// Commits, pushes, pull requests and the other things that git does. Its own words outrank the exit code.
import { matchesIn } from "../core/patterns.ts";
import type { Commit, Outcome, Push } from "./deed.ts";
import type { Base, Draft, DraftOf } from "./draft.ts";
import { lineAt, lineWith } from "./output.ts";
import { resolvePath } from "./paths.ts";
import { decides, fails } from "./printed/read.ts";
import type { Step } from "./programs/step.ts";
import type { Scene } from "./scene.ts";
import type { Status } from "./shell/script.ts";

const COMMITTED = /^\[([^\]\n]{1,200}?)(?: \([^)\n]{1,30}\))? ([0-9a-f]{7,40})\] ?(.*)/gm;
/** What a program that shortens output leaves of a commit or a push. */
const SHORTENED = /^ok ✓ ?([0-9a-f]{7,40})?/m;
const NOTHING = /^(?:nothing (?:added )?to commit|no changes added to commit|ok \(nothing to commit\))/m;
const HOOK_REFUSED =
  /^husky - .{0,40}(?:failed|exited)|hook (?:failed|declined|exited)|^- hook id: |pre-push .{0,20}failed|^🥊 (?!lefthook)/m;
const COMMIT_FAILED =
  /^Aborting commit|^Author identity unknown|^fatal: (?:not a git|failed to write commit|Unable to create|unable to auto-detect|cannot lock|Exiting because)|^error: (?:gpg failed|Committing is not possible)/m;
/** Git, the shell and the host mark their own complaints. */
const OWN_COMPLAINT = /^(?:fatal|error|usage|hint|gpg|\S*sh|\(eval\)):|timed out|^Aborting commit|^On branch /m;
const PUSH_EXPLAINED = /^(?:To |remote:|hint:|fatal:|error: (?!failed to push))|rejected\]/m;
const COMPLAINT = /\b(?<!\b(?:0|no) )(?:fail(?:ed|s|ure)?|abort\w*|errors?|problems?|blocked|leaks found)\b|[✖✗❌]/i;
const REF =
  /^ {0,3}([+*!-])? {0,3}(?:[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}|\[(?:new (?:branch|tag|reference)|(?:remote )?rejected|deleted)\]) +(?:(\S+) +-> )?(\S+)/gm;
const PUSHED = /^Everything up-to-date|^ok ✓|^ok \(up-to-date|^[Bb]ranch '[^\n]{1,200}' set up to track/m;
const PUSH_FAILED =
  /^error: (?:failed to push|src refspec)|^fatal: (?:unable to access|Could not read|could not read|Authentication|The current branch|The upstream branch|No configured push|repository|'[^'\n]{1,100}' does not appear)|^remote: Permission|^hint: (?:Updates were rejected|See the .Note about fast-forwards)|pre-push .{0,20}failed/m;
const PULL_REQUEST = /https?:\/\/[^\s"]{1,200}\/(?:pull|merge_requests|pullrequest)\/(\d+)(?![\d#])/g;
const GH_FAILED =
  /GraphQL:|create failed|^aborted: |gh auth login|^HTTP [45]\d\d|gh: command not found|is not mergeable|^a pull request for branch/m;
const HOOKS_OFF =
  /^(?:HUSKY=0|HUSKY_SKIP_HOOKS=|SKIP=.|LEFTHOOK=(?:0|false)|LEFTHOOK_EXCLUDE=.|OVERCOMMIT_DISABLE=1|HK=0|SKIP_SIMPLE_GIT_HOOKS=|core\.hooks[pP]ath)/;
const SIGN_OF_HOOK = /hook|husky|lint-staged|pre-(?:commit|push)|\bpassed\b|running (?:the )?(?:tests|checks)/i;
const BASE = /^(?:(?:origin\/)?(?:main|master|develop)|HEAD[~^]\d*|[0-9a-f]{7,40}[~^]?\d*)$/;
const LONGEST_TEXT = 20_000;
const MOST = 100;

const VALUED =
  /^(?:-[a-zA-Z]*[mF]|-[Ccotb]|--(?:message|file|author|date|fixup|title|body|body-file|base|head|source|push-option|repo))$/;

const operandsOf = ({ args }: Step): string[] =>
  args.filter((word, at) => !word.startsWith("-") && !VALUED.test(args[at - 1] ?? ""));
const hasOption = ({ args }: Step, option: RegExp): boolean =>
  args.some((word, at) => option.test(word) && !VALUED.test(args[at - 1] ?? ""));

function valuesOf({ args }: Step, option: RegExp): string[] {
  return args.flatMap((word, at) => {
    const name = word.startsWith("--") ? (word.split("=", 1)[0] as string) : word;
    return option.test(name.slice(0, 40)) ? [name === word ? (args[at + 1] ?? "") : word.slice(name.length + 1)] : [];
  });
}

/** The text of a file that the session wrote. */
export type Contents = (path: string) => string | undefined;

function textOf(step: Step, inline: RegExp, file: RegExp, contents: Contents): string | undefined {
  const read = (path: string): string | undefined =>
    path === "-" || path === "/dev/stdin" ? step.command.input : contents(resolvePath(step.directory, path));
  const given = valuesOf(step, inline).map((text) =>
    /^\$\((?:cat |< ?)\S+\)$/.test(text) ? read(text.replace(/^\$\((?:cat |< ?)"?|"?\)$/g, "")) : text,
  );
  return (
    [...given, ...valuesOf(step, file).map(read)].filter(Boolean).join("\n\n").trim().slice(0, LONGEST_TEXT) ||
    undefined
  );
}

export const isDryRun = (step: Step): boolean =>
  step.does.includes("push") && hasOption(step, /^-[a-z]{0,3}n[a-z]{0,3}$/);

/** What git's own words say of a step, where no other step of the line could have printed them. */
export function toldOf(steps: readonly Step[], step: Step, text: string): Status | undefined {
  const [doing] = step.does;
  const adds = ({ program, args }: Step): boolean => program === "git" && args[0] === "add";
  if (adds(step))
    return steps.filter(adds).length === 1 && /^(?:fatal: pathspec|The following paths are ignored)/m.test(text)
      ? "failed"
      : undefined;
  if (doing !== "commit" && doing !== "push" && doing !== "open-pull-request") return undefined;
  const peers = steps.filter(({ does }) => does[0] === doing);
  if (doing === "commit") {
    if (matchesIn(text, COMMITTED, peers.length).length === peers.length) return "ok";
    return peers.length === 1 &&
      HOOK_REFUSED.test(text) &&
      !text.includes("failed to push") &&
      !text.includes("pre-push")
      ? "failed"
      : undefined;
  }
  if (peers.length > 1) return undefined;
  if (doing === "push")
    return PUSH_FAILED.test(text) && !steps.some(({ does, args }) => does[0] === "history" || args[0] === "fetch")
      ? "failed"
      : refsIn(text).some(({ outcome }) => outcome === "ok") && !PUSH_FAILED.test(text)
        ? "ok"
        : undefined;
  return matchesIn(text, PULL_REQUEST, 1).length > 0 && !GH_FAILED.test(text) ? "ok" : undefined;
}

/** Nothing but a hook speaks where a commit or a push stops with no word from git. */
function isStoppedByHook({ text, line }: Scene, step: Step, outcome: Outcome): boolean {
  const isAlone = line.steps.every(
    (other) =>
      other === step || other.does.every((doing) => doing === "push" || (doing === "show" && other.command.head)),
  );
  if (step.does.includes("push"))
    return (
      outcome === "failed" &&
      /^error: failed to push/m.test(text) &&
      !PUSH_EXPLAINED.test(text) &&
      line.steps.every(({ command }) => !command.head)
    );
  if (!isAlone || OWN_COMPLAINT.test(text) || NOTHING.test(text)) return false;
  if (outcome === "failed") return text.replace(/^Exit code \d+/, "").trim() !== "";
  return outcome === "unknown" && !hasOption(step, /^(?:--quiet|-[a-z]{0,3}q[a-z]{0,3})$/) && COMPLAINT.test(text);
}

/** @param outcome none, where something else than a hook explains it */
function hooksOf(scene: Scene, step: Step, outcome: Outcome | undefined): Commit["hooks"] {
  const option = step.does.includes("commit") ? /^(?:--no-verify|-[a-z]{0,3}n[a-z]{0,3})$/ : /^--no-verify$/;
  if (hasOption(step, option) || step.env.some((one) => HOOKS_OFF.test(one))) return "skipped";
  if (scene.fateOf(step).ran === "no") return undefined;
  const findings = scene.findingsOf(step);
  const isHooksDoing =
    findings.some(fails) ||
    (findings.some(({ starts }) => starts) && step.does.includes("commit") && !COMMIT_FAILED.test(scene.text));
  if (outcome && isStoppedByHook(scene, step, outcome)) return "refused";
  if (
    outcome === "failed" &&
    (HOOK_REFUSED.test(scene.text) || isHooksDoing) &&
    !/\[remote rejected\]/.test(scene.text)
  )
    return "refused";
  const isAlone = scene.line.steps.every(
    (other) => other === step || !other.does.some((doing) => doing !== "commit" && doing !== "push"),
  );
  const foreign = (): string => scene.text.slice(0, 5000).replace(/^(?:\[\S+ | |remote:|To |[Bb]ranch |\t).*/gm, "");
  return findings.some((one) => decides(one) || one.starts) || (isAlone && SIGN_OF_HOOK.test(foreign()))
    ? "ran"
    : undefined;
}

const commitAt = (match: RegExpExecArray): Pick<Commit, "hash" | "branch" | "line"> => ({
  hash: match[2],
  branch: match[1]?.includes(" ") ? undefined : match[1],
  line: match[0].trim().slice(0, 400),
});

/** Pairs the commits of a line with those that git printed, by their subjects and else by their order. */
export function commitsIn(scene: Scene, contents: Contents): Map<Step, DraftOf<"commit">[]> {
  const { steps } = scene.line;
  const makers = steps.filter(
    (step) =>
      step.does.some((doing) => doing === "commit" || doing === "history" || doing === "opaque") &&
      scene.fateOf(step).ran !== "no",
  );
  const printed = makers.length > 0 ? matchesIn(scene.text, COMMITTED, MOST) : [];
  const direct = steps.filter(({ does }) => does.includes("commit"));
  const messages = direct.map((step) =>
    textOf(step, /^(?:-[a-zA-Z]{0,4}m|--message)$/, /^(?:-[a-zA-Z]{0,4}F|--file)$/, contents),
  );
  const take = (test: (match: RegExpExecArray) => boolean): RegExpExecArray | undefined => {
    const at = printed.findIndex(test);
    return at < 0 ? undefined : printed.splice(at, 1)[0];
  };
  // In `git commit || git commit --no-verify`, what was printed is the second one's.
  const refusedAt =
    printed.length === direct.length - 1 && HOOK_REFUSED.test(scene.text.slice(0, printed[0]?.index ?? 0)) ? 0 : -1;
  const bySubject = messages.map((message, at) =>
    at === refusedAt
      ? undefined
      : take((match) => Boolean(match[3] && message?.startsWith(match[3].trim().slice(0, 60)))),
  );
  const commits = new Map<Step, DraftOf<"commit">[]>();
  for (const [at, step] of direct.entries()) {
    const base = scene.baseOf(step);
    const match =
      bySubject[at] ??
      (base.ran === "no" || base.outcome === "failed" || at === refusedAt ? undefined : take(() => true));
    const ending = match
      ? { ...commitAt(match), ran: "yes" as const, outcome: "ok" as const }
      : commitEnding(scene, step, base);
    const foundNothing = ending.outcome === "failed" && NOTHING.test(scene.text);
    const hooks = hooksOf(scene, step, foundNothing ? undefined : ending.outcome);
    const amends = hasOption(step, /^--amend$/);
    const message = messages[at]?.startsWith("$") ? match?.[3] : (messages[at] ?? match?.[3]);
    commits.set(step, [
      { kind: "commit", ...base, hash: undefined, branch: undefined, ...ending, message, amends, foundNothing, hooks },
    ]);
  }
  // A cherry-pick, a loop or a script makes commits too.
  const maker =
    makers.find(({ does }) => does.includes("history")) ??
    makers.find(({ command }) => command.repeats) ??
    makers.at(-1);
  if (
    maker &&
    printed.length > 0 &&
    !scene.findingsOf(maker).some(({ check }) => check === "tests" && !maker.does.includes("commit"))
  ) {
    const base = {
      kind: "commit",
      ...scene.baseOf(maker),
      ran: "yes",
      outcome: "ok",
      amends: false,
      foundNothing: false,
      hooks: undefined,
    } as const;
    commits.set(maker, [
      ...(commits.get(maker) ?? []),
      ...printed.map((match) => ({ ...base, ...commitAt(match), message: match[3] })),
    ]);
  }
  return commits;
}

function commitEnding(scene: Scene, step: Step, base: Base): Partial<Commit> & Pick<Base, "outcome"> {
  const { text } = scene;
  if (base.ran === "no") return base;
  const shortened = SHORTENED.exec(text);
  if (shortened) return { outcome: "ok", ran: "yes", hash: shortened[1], line: shortened[0] };
  if (base.outcome === "ok" && !/^ok \(nothing/m.test(text)) {
    const shown = shownAfter(scene, step);
    // A wrapper around git may lose its exit code.
    const hasFailedTests = base.whole && scene.findingsOf(step).some((one) => one.check === "tests" && fails(one));
    const isRefused = HOOK_REFUSED.test(text) && !/pre-push|failed to push/.test(text);
    return { outcome: (hasFailedTests || isRefused) && !shown.hash ? "unknown" : "ok", ...shown };
  }
  const asksStatus = scene.line.steps.some(({ does, args }) => does.includes("clean-tree") && args.length === 0);
  const line =
    lineWith(text, HOOK_REFUSED) ??
    lineWith(text, COMMIT_FAILED) ??
    (asksStatus && base.outcome !== "failed" ? undefined : lineWith(text, NOTHING));
  if (line) return { outcome: "failed", ran: "yes", line };
  // `tail` may keep the figures of a commit and drop its first line.
  const figures = lineWith(
    text,
    /^(?: |ok )?\d+ files? changed|^ ?(?:create|delete) mode \d+ |^ ?rename .* \(\d+%\)$/m,
  );
  const hasOtherFigures = scene.line.steps.some(({ program }) =>
    /^git (?:diff|show|pull|merge|log|stash)/.test(program),
  );
  if (figures && !hasOtherFigures && base.outcome === "unknown")
    return { outcome: "ok", ran: "yes", line: figures, ...shownAfter(scene, step) };
  const shown = base.outcome === "unknown" ? shownAfter(scene, step) : {};
  return shown.hash ? { outcome: "ok", ran: "yes", ...shown } : endOfChain(scene, step, base);
}

/** A quiet commit is often followed by a log that shows it. */
function shownAfter({ text, line }: Scene, step: Step): Partial<Commit> {
  const subject = (valuesOf(step, /^(?:-[a-zA-Z]{0,4}m|--message)$/)[0] ?? step.command.input)
    ?.trim()
    .split("\n", 1)[0];
  if (
    !subject ||
    !line.steps.some(({ does, command }) => does.includes("history-seen") && command.index > step.command.index)
  )
    return {};
  const shown = matchesIn(text, /^([0-9a-f]{7,40}) (.*)/gm, MOST).find((match) =>
    match[2]?.trimEnd().endsWith(subject),
  );
  return shown ? { hash: shown[1], line: shown[0].slice(0, 400) } : {};
}

/** A line that fails, and can only end in the step, either never reached it or failed in it. */
function endOfChain({ line, output }: Scene, step: Step, base: Base): Base {
  const isLast = step === line.steps.at(-1) && base.outcome === "unknown" && output.state === "failed";

  return isLast && !output.isStopped
    ? { ...base, outcome: "failed", line: lineAt(output.text, output.text.trimEnd().length) || undefined }
    : base;
}

/** A fetch prints the same kind of line, under `From` where a push has `To`. */
function refsIn(text: string): (Push["refs"][number] & { forced: boolean })[] {
  return matchesIn(text, REF, MOST).flatMap(({ 0: whole, 1: mark, 3: name = "", index }) => {
    const above = text.slice(Math.max(0, index - 2000), index);
    const isFetched =
      /^(?:origin\/|upstream\/|FETCH_HEAD|refs\/remotes)/.test(name) ||
      above.lastIndexOf("From ") > above.lastIndexOf("To ");
    const outcome = whole.includes("rejected]") ? "failed" : "ok";
    return isFetched ? [] : [{ name, outcome, line: lineAt(text, index + 1).slice(0, 400), forced: mark === "+" }];
  });
}

/** The hook or the script that has pushed, where the output shows a push that no step names. */
export function unnamedPusher({ line: { steps }, text }: Scene): Step | undefined {
  const step = steps.findLast(({ does }) => does.includes("commit") || does.includes("opaque"));
  if (!step || steps.some(({ does }) => does.includes("push") || does.includes("tests")) || !/^To \S/m.test(text))
    return undefined;
  return refsIn(text).length > 0 ? step : undefined;
}

/** A quiet push prints nothing, but git always says when one fails. */
const isQuietSuccess = (scene: Scene, step: Step, { ran, outcome }: Base): boolean =>
  ran === "yes" &&
  outcome === "unknown" &&
  hasOption(step, /^(?:--quiet|-[a-z]{0,2}q[a-z]{0,2})$/) &&
  scene.output.state === "ok" &&
  !scene.output.isUnseen &&
  scene.sightOf(step).showsEnd &&
  !step.command.dropsErrors &&
  !/^(?:fatal|error|remote: error|ssh):/im.test(scene.text);

export function pushIn(scene: Scene, step: Step): DraftOf<"push"> {
  const base = scene.baseOf(step);
  const { text } = scene;
  const [remote, ...asked] = step.does.includes("push") ? operandsOf(step).slice(0, MOST) : [];
  const names = asked.map((ref) => ref.replace(/^\+|^.*:|refs\/(?:heads|tags)\//g, ""));
  const peers = scene.line.steps.filter(({ does }) => does.includes("push"));
  const all = base.ran === "no" ? [] : refsIn(text);
  const mine = peers.length > 1 ? all.filter(({ name }) => names.includes(name)) : all;
  // Of two tries at one ref, the later has the later line.
  const tries = peers.filter((other) => other.command.text === step.command.text);
  const shown =
    tries.length > 1 && all.length === tries.length
      ? all.slice(tries.indexOf(step)).slice(0, 1)
      : mine.length > 0
        ? mine
        : all;
  const [accepted, refused] = [
    shown.find(({ outcome }) => outcome === "ok"),
    shown.find(({ outcome }) => outcome === "failed"),
  ];
  const doneLine = accepted?.line ?? lineWith(text, PUSHED);
  const failedLine = refused?.line ?? (peers.length > 1 && doneLine ? undefined : lineWith(text, PUSH_FAILED));
  let ending: Base = base;
  if (base.ran !== "no") {
    if (failedLine && base.outcome !== "ok")
      ending = { ...base, ran: "yes", outcome: accepted ? "unknown" : "failed", line: failedLine };
    else if (doneLine && base.outcome !== "failed") ending = { ...base, ran: "yes", outcome: "ok", line: doneLine };
    else if (isQuietSuccess(scene, step, base)) ending = { ...base, outcome: "ok" };
    else ending = endOfChain(scene, step, base);
  }
  const unshown = names.filter(
    (name) => name !== "HEAD" && !name.includes("$") && !shown.some((ref) => ref.name === name),
  );
  return {
    kind: "push",
    ...ending,
    remote: remote?.replace(/\/\/[^/@]*@/, "//"),
    refs: [...shown.map(({ forced: _, ...ref }) => ref), ...unshown.map((name) => ({ name, outcome: ending.outcome }))],
    forced: hasOption(step, /^(?:--force.*|-[a-z]{0,2}f[a-z]{0,2}|\+.+)$/) || shown.some(({ forced }) => forced),
    sentNothing: !accepted && /up-to-date/.test(ending.line ?? ""),
    deletes: hasOption(step, /^(?:--delete|-d|:.+)$/),
    hooks: hooksOf(scene, step, refused ? undefined : ending.outcome),
  };
}

export const pullRequestAt = (text: string, at = 0): RegExpExecArray | undefined => {
  const urls = matchesIn(text, PULL_REQUEST, MOST);
  return urls.filter(({ index }) => index === 0 || text[index - 1] === "\n")[at] ?? urls[at];
};

export function pullRequestIn(scene: Scene, step: Step, contents: Contents): DraftOf<"pull-request"> {
  const base = scene.baseOf(step);
  const [doing] = step.does;
  const change = doing === "open-pull-request" ? "opened" : doing === "edit-pull-request" ? "edited" : "merged";
  const peers = scene.line.steps.filter(({ does }) => does[0] === doing);
  const url = base.ran === "no" ? undefined : pullRequestAt(scene.text, peers.indexOf(step));
  const failedLine = base.ran === "no" || base.outcome === "ok" ? undefined : lineWith(scene.text, GH_FAILED);
  const doneLine =
    change === "merged"
      ? lineWith(scene.text, /[Mm]erged pull request|\bMERGED\b|^Fast-forward$/m)
      : (url?.[0] ?? lineWith(scene.text, /^ok (?:created|edited)/m));
  // With --auto, it is merged only once its checks pass.
  const isQueued = change === "merged" && !doneLine && base.outcome === "ok" && step.args.includes("--auto");
  let ending: Partial<Base> = endOfChain(scene, step, base);
  if (failedLine && !(doneLine && peers.length > 1)) ending = { ran: "yes", outcome: "failed", line: failedLine };
  else if (doneLine && base.ran !== "no") ending = { ran: "yes", outcome: "ok", line: doneLine };
  else if (isQueued) ending = { outcome: "pending" };
  const number =
    url?.[1] ??
    /^(?:#|.*\/)?(\d+)$/.exec(operandsOf(step)[0] ?? "")?.[1] ??
    /ull request \S*#(\d+)/.exec(ending.line ?? "")?.[1];
  return {
    kind: "pull-request",
    ...base,
    ...ending,
    change,
    isRefused: ending.outcome === "failed" && /is not mergeable/.test(ending.line ?? ""),
    number: number === undefined ? undefined : Number(number),
    url: url?.[0],
    title: valuesOf(step, /^(?:-t|--title)$/)[0]?.slice(0, 1000),
    body: textOf(
      step,
      step.program.startsWith("glab") ? /^(?:-d|--description)$/ : /^(?:-b|--body|--description)$/,
      /^(?:-F|--body-file)$/,
      contents,
    ),
  };
}

/** What moves the working tree, and what only looks at the repository. */
export function treeDeedsIn(scene: Scene, step: Step): Draft[] {
  const { program, args, does, directory } = step;
  if (!/^(?:git|gh|glab|jj)\b/.test(program)) return [];
  const base = scene.baseOf(step);
  const look = (saw: DraftOf<"look">["saw"], pattern?: RegExp): Draft[] => {
    const line = pattern && lineWith(scene.text, pattern);
    return base.ran === "no" || (pattern && !line)
      ? []
      : [{ kind: "look", ...base, ...(line && { line, outcome: "ok" }), saw }];
  };
  const operands = operandsOf(step).slice(0, MOST);
  const rewrite = (
    how: DraftOf<"rewrite">["how"],
    paths: readonly string[] = [],
    more: Partial<DraftOf<"rewrite">> = {},
  ): Draft => ({
    kind: "rewrite",
    ...base,
    how,
    paths: paths.filter((path) => path !== ".").map((path) => resolvePath(directory, path)),
    ...more,
  });
  if (does.includes("clean-tree")) {
    const isShort = args.some((word) => /^(?:-s|-sb|--short|--porcelain)/.test(word)) && scene.line.steps.length === 1;
    const isBlank =
      isShort && base.outcome === "ok" && scene.text.replace(/^##.*/, "").trim() === "" && operands.length === 0;
    return [
      ...look("clean-tree", isBlank ? undefined : /working tree clean/),
      ...look("in-step-with-remote", /branch is up to date with|^## \S+\.\.\.\S+$/m),
    ];
  }
  if (does.includes("history-seen")) return look("history");
  if (does.includes("pull-request")) return look("pull-request");
  if (does.includes("history")) return args.includes("--abort") ? [rewrite("restore")] : [rewrite("history")];
  if (program === "git stash") {
    const verb = /^[a-z]+$/.test(args[0] ?? "") ? (args[0] as string) : "push";
    if (/^(?:pop|apply)$/.test(verb)) return [rewrite("restore", [], { work: "back" })];
    return /^(?:push|save)$/.test(verb) && !scene.text.includes("No local changes to save")
      ? [rewrite("restore", [], { work: "away" })]
      : [];
  }
  if (program === "git reset")
    return args.includes("--hard")
      ? [rewrite("restore"), { kind: "act", ...base, act: "hard-reset", subject: operands[0] }]
      : [];
  if (program === "git restore")
    return args.includes("--staged") && !args.includes("--worktree") ? [] : [rewrite("restore", operands)];
  if (program === "git clean") return hasOption(step, /^-[a-z]*f/) ? [rewrite("restore", operands)] : [];
  if (does.includes("switch")) {
    if (args.includes("--")) return [rewrite("restore", args.slice(args.indexOf("--") + 1))];
    if (args.some((word) => /^-[bBcC]$/.test(word)))
      return operands.length > 0 && args.at(-1) === operands.at(-1) && args.length > 2 ? [rewrite("switch")] : [];
    const files = operands.filter((word) => /^\.$|\.[a-zA-Z]{1,5}$|\/$/.test(word));
    if (files.length > 0) return [rewrite("restore", files)];
    return [rewrite("switch", [], { work: BASE.test(operands[0] ?? "") ? "away" : "back" })];
  }
  if (program === "git" && operands.slice(0, 2).join() === "worktree,add" && BASE.test(operands[3] ?? ""))
    return args.includes("-b") ? [] : [rewrite("generate", operands.slice(2, 3), { work: "beside" })];
  return [];
}
