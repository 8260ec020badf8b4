// The runs of checks in one step: those that it names, and those that its output shows.
import type { CheckKind, CheckRun, Outcome } from "./deed.ts";
import { type DraftOf, namesOf } from "./draft.ts";
import { failureLine, lineWith } from "./output.ts";
import { baseName, roleOfPath } from "./paths.ts";
import { type Account, accountOf } from "./printed/account.ts";
import { readCi } from "./printed/ci.ts";
import { decides, type Finding, fails, readPrinted } from "./printed/read.ts";
import { checksOf, invocationOf, runnerName } from "./programs/invocation.ts";
import { readLine } from "./programs/line.ts";
import { languagesOf, type Step } from "./programs/step.ts";
import { isNamedForTests, isWrapper, type Scene } from "./scene.ts";

type Run = DraftOf<"check">;
type Ending = Pick<Run, "outcome" | "line"> & Partial<Pick<Run, "trouble" | "ran">>;

/** A check that a task or a hook announces. */
interface Child {
  readonly check: CheckKind;
  readonly step: Step;
  readonly finding: Finding;
  /** It stands first in its line, so that it surely started. */
  readonly isSure: boolean;
}

const TROUBLE =
  /(?<!\b(?:0|no) )\b(?:errors?|fail(?:ed|ure)|cannot|not found|undefined|panic|fatal|ERR)\b(?!: 0)|\b[1-9]\d* (?:issue|problem|violation|offense)s?\b|^\S{1,200}:\d+:\d+|^[ \t]*at .{1,300}:\d+\)?$|^Traceback |^Aborted/im;
const WARNINGS = /\b[1-9]\d* warning(?:s\b|\(s\)|\b)/i;
/** A task's script that only stands in for one. */
const DOES_NOTHING = /^(?:true|exit 0|echo [^&|;]*(?:(?:&&|;) exit 0)?)$/;
const MOST_CHILDREN = 60;

const compiles = (check: CheckKind | undefined): boolean => check === "build" || check === "types";

function childrenOf(findings: readonly Finding[]): Child[] {
  return findings
    .filter(({ starts }) => starts)
    .slice(0, MOST_CHILDREN)
    .flatMap((finding) =>
      readLine(finding.starts as string, "bash").steps.flatMap((step) =>
        checksOf(step).map((check) => ({ check, step, finding, isSure: step.command.index === 0 })),
      ),
    );
}

/** @param wentThrough how a commit or a push ended, which its exit code may not show */
export function checksIn(scene: Scene, step: Step, wentThrough?: Outcome): Run[] {
  const named = checksOf(step);
  if (named[0] === "ci") return ciIn(scene, step);
  if (named.length === 0 && scene.findingsOf(step).length === 0) return [];
  const children = isWrapper(step) ? childrenOf(scene.findingsOf(step)) : [];
  const isAnnounced = (check: CheckKind | undefined): boolean => children.some((child) => child.check === check);
  // A home-made tally counts where tests are known to run, and its failures not against an exit code of 0.
  const runsTests = isNamedForTests(step) || isAnnounced("tests");
  const base = scene.baseOf(step);
  const hasPassed = (wentThrough ?? base.outcome) === "ok" && step.via !== "script";
  const findings = scene.findingsOf(step).filter((one) => !one.isLoose || (runsTests && !(hasPassed && fails(one))));
  // Errors of a compiler that nothing announced are why the named check could not run.
  const kindOf = ({ check }: Finding): CheckKind | undefined =>
    named[0] && check && !named.includes(check) && (!isWrapper(step) || (compiles(check) && !isAnnounced(check)))
      ? named[0]
      : check === "build" && !isAnnounced(check) && isAnnounced("tests")
        ? "tests"
        : check;
  const printed = findings.filter((one) => decides(one) && (one.passed !== 0 || fails(one))).map(kindOf);
  const kinds = [...new Set([...named, ...children.map(({ check }) => check), ...printed])] as CheckKind[];
  const status =
    wentThrough ??
    taskVerdict(findings, step) ??
    (base.outcome === "unknown" && endsWell(scene, step) ? "ok" : base.outcome);
  const failsElsewhere = (check: CheckKind): boolean =>
    findings.some((one) => one.check && kindOf(one) !== check && fails(one)) ||
    children.some((child) => child.check !== check && child.finding.verdict === "failed");

  return kinds.map((check): Run => {
    const isNamed = named.includes(check);
    const isOwn = (one: Finding): boolean =>
      kindOf(one) === check || (isNamed && check === "build" && one.check === "types");
    // That the tests compiled says nothing of how they ended.
    const own = findings.filter((one) => isOwn(one) && (check !== "tests" || one.check === check || fails(one)));
    const account = accountOf(own);
    const family = children.filter((child) => child.check === check);
    const context = { scene, step, check, account, status, isExplained: failsElsewhere(check) };
    // Where another of a task's checks failed, its own is one among its children.
    const isOneAmong = !isNamed || (context.isExplained && family.length > 0 && !account.failedLine);
    const ending =
      base.ran === "no" ? base : isOneAmong ? endingOfChild(context, family, children) : endingOfNamed(context, own);
    const direct = family.filter((child) => child.step.via === "command");
    const told = own.flatMap(
      (one) => (one.check === check && decides(one) && one.runners.length === 1 && one.runners[0]) || [],
    );
    const announced = direct.map((child) => runnerName(child.step.program));
    const runners =
      step.via === "command" && isNamed
        ? [runnerName(step.program)]
        : [...new Set([...announced, ...(check === "lint" || announced.length === 0 ? told : [])])];
    const runner = runners.length === 1 ? runners[0] : undefined;
    const isTestFile =
      step.via === "script" && /^(?:test|scratch)$/.test(roleOfPath(step.program)) && !step.program.endsWith(".sh");
    const asked = invocationOf(
      isNamed ? step : { ...step, args: isTestFile ? [step.program] : [], via: "task" },
      check,
    );
    const inner = direct.length === 1 ? invocationOf((direct[0] as Child).step, check) : undefined;
    const scope =
      asked.scope === "part" || (isNamed && asked.scope === "all")
        ? asked.scope
        : inner?.scope === "all" && !step.does.includes("commit")
          ? "all"
          : "unknown";
    const via = step.does.includes("commit") || step.does.includes("push") ? "hook" : step.via;
    const program = via === "hook" ? (runner ?? family[0]?.step.program ?? "hook") : asked.program;
    const tags = step.args.flatMap(
      (word, at) =>
        /^--?tags=(.*)/.exec(word)?.[1] ?? (/^--?(?:tags|config|c)$/.test(step.args[at - 1] ?? "") ? word : []),
    );
    const isComplete = base.whole || (account.isFinal && account.tally?.parts.length === 1 && step.via === "command");
    return {
      kind: "check",
      ...base,
      ...asked,
      scope,
      program,
      via,
      runners,
      command: via === "hook" ? (family[0]?.step.command.text ?? step.program) : step.command.text.slice(0, 1000),
      names: namesOf(
        program,
        ...runners,
        baseName(step.directory),
        ...tags,
        ...asked.targets,
        ...asked.filters,
        ...(isNamed ? [] : family.map((child) => child.step.program)),
      ),
      shown: account.shown,
      languages: step.languages ?? (via === "command" ? undefined : languagesOf(runner)),
      compiles:
        compiles(check) || step.does.includes("build") || /^(?:go|cargo|dotnet) (?!fmt|format)/.test(runner ?? program),
      tally: account.tally && {
        ...account.tally,
        complete: isComplete && !scene.isShared(step) && !own.some(({ isLoose }) => isLoose),
      },
      failures: ending.outcome === "ok" && check === "tests" ? [] : account.failures,
      trouble: undefined,
      ...ending,
      warningLine:
        kinds.includes("tests") || scene.isShared(step)
          ? undefined
          : lineWith(scene.textAround(step).slice(-1000), WARNINGS),
      onlyWarnings:
        ending.outcome === "failed" && own.some(({ line }) => /\(0 errors?, |Some warnings were/.test(line)),
      exitHidden: ending.outcome === "failed" && scene.output.state === "ok" && scene.line.steps.length > 1,
    };
  });
}

/** What a task runner says of the task as a whole. */
function taskVerdict(findings: readonly Finding[], step: Step): Outcome | undefined {
  const verdicts = findings.filter(({ task, verdict }) => task !== undefined && verdict);
  if (step.via !== "task" || verdicts.length === 0) return undefined;
  if (verdicts.some(fails)) return "failed";
  return verdicts.some(({ task }) => task === "" || task === step.program || step.program === "tox") ? "ok" : undefined;
}

/** Whether a task has passed, by the end of its output, where a pipe hides its exit code. */
function endsWell(scene: Scene, step: Step): boolean {
  const findings = scene.findingsOf(step);
  const isSeen =
    scene.hasEnded && scene.sightOf(step).showsEnd && scene.fateOf(step).ran === "yes" && !scene.output.isUnseen;
  if (step.via !== "task" || !isSeen || findings.some((one) => fails(one) || one.trouble)) return false;
  const { words, dropsErrors } = step.command;
  const end = scene
    .textAround(step)
    .slice(-1000)
    .replace(/^\[[^\]\n]*\]$|^Shell cwd .*/gm, "")
    .trim();
  // These runners end a failure with a line of their own.
  if (
    words.some((word) => /^(?:mise|pnpm|yarn|bun|g?make|just|task)$/.test(word)) &&
    !dropsErrors &&
    !words.some((word) => /^(?:--silent|-s|-q|--quiet)$/.test(word))
  )
    return (
      end !== "" &&
      !TROUBLE.test(
        end
          .split("\n")
          .slice(-3)
          .join("\n")
          .replace(/\b0 fail/g, ""),
      ) &&
      !scene.isPending(step) &&
      !scene.isShared(step)
    );
  // npm does not, but it stops at the first script that fails.
  if (mayHideAPackage(scene, step)) return false;
  const last = findings.at(-1);
  return words.includes("npm") && last?.ends === "run" && last.passed !== 0 && end.endsWith(last.line);
}

interface Context {
  readonly scene: Scene;
  readonly step: Step;
  readonly check: CheckKind;
  readonly account: Account;
  /** How the step as a whole ended. */
  readonly status: Outcome;
  /** Whether a check of another kind failed in it. */
  readonly isExplained: boolean;
}

function endingOfNamed({ scene, step, check, account, status, isExplained }: Context, own: readonly Finding[]): Ending {
  const { failedLine, passedLine, emptyLine, isFinal, endsWell } = account;
  const { whole, showsFailure } = scene.sightOf(step);
  const isDirect = step.via === "command";
  const findings = scene.findingsOf(step);
  if (failedLine) {
    // Tests of a test tool print the failures of the runs that they start.
    if (endsWell && status === "ok" && isDirect) return { outcome: "unknown", line: failedLine };
    const isUnloaded = check === "tests" && !own.some((one) => one.check === check && fails(one));
    return { outcome: "failed", line: failedLine, trouble: isUnloaded ? "unloaded" : account.trouble, ran: "yes" };
  }
  if (status === "pending" && !(passedLine && isFinal && isDirect)) return { outcome: "pending", line: undefined };
  if (passedLine && status === "failed") {
    if (isFinal && (isExplained || (isDirect && check === "tests"))) return { outcome: "ok", line: passedLine };
    // One passing summary may be all there is to a task that then misses a threshold. Of several packages, one has failed.
    const isOfSeveral =
      !isFinal ||
      findings.some(({ runners, task }) => task !== undefined && /turbo|nx/.test(runners[0] ?? "")) ||
      (account.tally?.parts.length ?? 0) > 1 ||
      step.command.words.includes("-r");
    if (check === "tests" && (isExplained || !isOfSeveral)) return { outcome: "unknown", line: passedLine };
    return { outcome: "failed", line: findings.find(fails)?.line ?? failureLine(scene.output) };
  }
  if (passedLine && status !== "ok" && mayHideAPackage(scene, step)) return { outcome: "unknown", line: passedLine };
  if (passedLine)
    return {
      outcome: status === "ok" || showsFailure || (isFinal && scene.output.cut !== "end") ? "ok" : "unknown",
      line: passedLine,
    };
  if (emptyLine)
    return {
      outcome: "unknown",
      line: emptyLine,
      trouble:
        whole ||
        own.some(({ ends, passed }) => ends === "run" && passed === 0) ||
        /^\W*(?:error: )?no test/i.test(emptyLine)
          ? "empty"
          : undefined,
    };
  if (check === "tests" && step.args.some((word) => /^-D(?:skipTests|maven\.test\.skip)/.test(word)))
    return { outcome: "unknown", line: undefined, trouble: "empty" };
  const script = findings.findLast(({ starts }) => starts);
  if (check === "tests" && whole && DOES_NOTHING.test(script?.starts ?? ""))
    return { outcome: "unknown", line: script?.line, trouble: "empty" };
  if (status === "ok") return { outcome: "ok", line: undefined };
  const trouble = findings.find((one) => one.trouble && !one.check);
  if (trouble) return { outcome: "failed", line: trouble.line, trouble: trouble.trouble };
  if (status === "failed") {
    if (isExplained && check === "tests") return { outcome: "unknown", line: undefined };
    return { outcome: "failed", line: findings.find(fails)?.line ?? failureLine(scene.output) };
  }
  // Compilers and linters say nothing when all is well.
  const isQuiet =
    check !== "tests" &&
    showsFailure &&
    !step.command.dropsErrors &&
    scene.fateOf(step).ran === "yes" &&
    scene.hasEnded &&
    // Without an exit code, only what a later step printed shows that this one is over.
    (!scene.output.isUnseen || scene.wentPast(step)) &&
    (scene.output.state === "ok" || step.command.filters.length > 0 || !scene.mayHaveEnded(step)) &&
    account.failures.length === 0;
  const rest = (): string => scene.textAround(step).replace(/^(?:\[\S+\] )?[>$] .*/gm, "");
  return { outcome: isQuiet && !TROUBLE.test(rest()) ? "ok" : "unknown", line: undefined };
}

/** In a run of many packages, one's total says nothing of the rest. npm goes on after a failure, so not even its end does. */
function mayHideAPackage(scene: Scene, step: Step): boolean {
  const { words } = step.command;
  const { whole, showsEnd, showsFailure } = scene.sightOf(step);
  if (words.some((word) => /^(?:--workspaces|-ws|--no-bail)$/.test(word))) return !whole && (showsEnd || !showsFailure);
  return step.via === "task" && !showsFailure && words.some((word) => /^(?:-r|--recursive|turbo|nx|lerna)$/.test(word));
}

function endingOfChild(
  { scene, step, check, account, status, isExplained }: Context,
  family: readonly Child[],
  all: readonly Child[],
): Ending {
  const { failedLine, passedLine, isFinal } = account;
  const refusal = family.findLast(({ finding }) => finding.verdict === "failed")?.finding.line;
  if (failedLine || refusal) {
    // A hook that fixes what it finds, or only warns, lets the commit through. None mends a test.
    const hasFailedTests = check === "tests" && Boolean(account.tally?.failed) && !account.endsWell;
    const isOverruled =
      status === "ok" && !hasFailedTests && (step.does.includes("commit") || step.does.includes("push"));
    return {
      outcome: isOverruled ? "unknown" : "failed",
      line: failedLine ?? refusal,
      trouble: account.trouble,
      ran: "yes",
    };
  }
  const latest = family.at(-1)?.finding;
  if (status === "ok") return { outcome: "ok", line: passedLine ?? latest?.line, ran: "yes" };
  if (status === "pending") return { outcome: "pending", line: undefined };
  const ran = passedLine || family.some(({ isSure }) => isSure) ? "yes" : "maybe";
  // npm starts the next script only once the last has passed.
  const wentOn = latest?.runners[0] === "npm" && ran === "yes" && (all.at(-1)?.finding.at ?? 0) > latest.at;
  const isSure = passedLine && (status === "failed" ? isExplained : isFinal || scene.sightOf(step).showsFailure);
  if (isSure || wentOn || latest?.verdict === "ok") return { outcome: "ok", line: passedLine ?? latest?.line, ran };
  return { outcome: "unknown", line: passedLine ?? latest?.line, ran };
}

const PLAIN: Pick<
  Run,
  | "kind"
  | "scope"
  | "targets"
  | "filters"
  | "exclusions"
  | "shown"
  | "failures"
  | "compiles"
  | "exitHidden"
  | "onlyWarnings"
  | "runners"
  | "languages"
  | "tally"
  | "trouble"
> = {
  kind: "check",
  scope: "unknown",
  targets: [],
  filters: [],
  exclusions: [],
  shown: [],
  failures: [],
  compiles: false,
  exitHidden: false,
  onlyWarnings: false,
  runners: [],
  languages: undefined,
  tally: undefined,
  trouble: undefined,
};

function ciIn(scene: Scene, step: Step): Run[] {
  const base = scene.baseOf(step);
  const isList = step.program.endsWith("list");
  const state = base.ran === "no" ? undefined : readCi(scene.text, isList);
  const isJudged =
    step.program === "gh pr checks" ? !step.args.includes("--json") : step.args.includes("--exit-status");
  const isOfSeveral =
    step.command.repeats ||
    scene.line.steps.some(
      (other) => other !== step && other.program === step.program && other.args[0] !== step.args[0],
    );
  // A list tells of other branches too, and a part of a table may leave a failure out.
  const isOfOthers = isOfSeveral || (isList && !step.args.some((word) => /^(?:-b|--branch|-c|--commit)/.test(word)));
  const isPartial =
    state?.outcome === "ok" && !base.whole && step.program === "gh pr checks" && !step.args.includes("--watch");
  const outcome =
    isJudged && base.outcome === "ok"
      ? "ok"
      : isOfOthers || isPartial
        ? "unknown"
        : (state?.outcome ?? (base.outcome === "ok" || base.outcome === "failed" ? "unknown" : base.outcome));
  const hasFailures = outcome === "failed" || step.args.includes("--log-failed");
  const logged = hasFailures ? accountOf(readPrinted(scene.text)).failures : [];
  return [
    {
      ...PLAIN,
      ...base,
      outcome,
      line: state?.line,
      check: "ci",
      program: step.program,
      scope: step.program === "gh pr checks" ? "all" : "unknown",
      via: "command",
      command: step.command.text.slice(0, 1000),
      names: namesOf("ci", ...(state?.jobs ?? [])),
      failures: hasFailures ? [...(state?.failures ?? []), ...logged] : [],
    },
  ];
}

/** The runs that a text shows by their own words: one that the user pasted, or the result of a tool. */
export function checksPrinted(text: string, via: CheckRun["via"]): Run[] {
  const findings = readPrinted(text);
  const children = childrenOf(findings);
  const kinds = new Set(
    findings.filter((one) => decides(one) && one.passed !== 0 && !one.isLoose).map(({ check }) => check as CheckKind),
  );
  return [...kinds].map((check): Run => {
    const own = findings.filter((one) => one.check === check);
    const { failedLine, passedLine, tally, failures, shown, trouble } = accountOf(own);
    const step = children.findLast((child) => child.check === check)?.step;
    const runner = own.find((one) => decides(one) && one.runners.length === 1)?.runners[0] || undefined;
    const asked = step ? invocationOf(step, check) : { check, program: runner ?? check };
    return {
      ...PLAIN,
      ...asked,
      ran: "yes",
      outcome: failedLine ? "failed" : "ok",
      line: failedLine ?? passedLine,
      whole: false,
      directory: "",
      via,
      runners: runner ? [runner] : [],
      command: step?.command.text ?? asked.program,
      names: namesOf(asked.program, runner),
      languages: languagesOf(runner),
      tally: tally && { ...tally, complete: false },
      failures,
      shown,
      trouble,
    };
  });
}
