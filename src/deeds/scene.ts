// One command line with its output: which step printed what, which steps ran, and how each ended.
import type { CheckKind } from "./deed.ts";
import type { Base } from "./draft.ts";
import { countLines, failureLine, type Output, splitText } from "./output.ts";
import { roleOfPath } from "./paths.ts";
import { decides, type Finding, fails, readPrinted } from "./printed/read.ts";
import { checksOf, runnerName } from "./programs/invocation.ts";
import type { Line } from "./programs/line.ts";
import type { Step } from "./programs/step.ts";
import { type Clue, type Evidence, type Fate, fatesOf } from "./shell/fate.ts";
import { CODE_MARK, type Flow, printedBy, type Status } from "./shell/script.ts";
import { BLIND, narrower, type Sight, sightOfHost, sightThrough, wider } from "./sight.ts";

const RELIABLE =
  /^(?:cd|pushd|popd|echo|printf|source|\.|mkdir|pwd|true|:|sleep|nvm|tail|head|tee|cat|wc|sort|uniq|tr|cut|sed|awk|date|touch|chmod|cp|mv|rm|git (?:status|log|rev-parse|stash|diff|show)|git|gofmt|Set-Location|Write-\w+)$/;
const ADD_FAILED = /^(?:fatal: (?:pathspec|Unable to create|not a git)|The following paths are ignored)/m;
/** The most steps whose share of the output is worked out. */
const MOST_SPEAKERS = 40;

/** Whether a step may start programs that the line does not name. */
export const isWrapper = ({ via, does, program }: Step): boolean =>
  (via !== "command" && does.length > 0) ||
  does.some((doing) => doing === "commit" || doing === "push" || doing === "opaque") ||
  /^(?:pre-commit|prek|lefthook|hk) /.test(program);

export const isNamedForTests = ({ does, via, program }: Step): boolean =>
  does.includes("tests") || (via === "script" && roleOfPath(program) === "test");

const speaks = (step: Step): boolean => isWrapper(step) || checksOf(step).some((check) => check !== "ci");

export class Scene {
  readonly text: string;
  private readonly clues: Clue[];
  private readonly reliable: boolean[];
  private readonly codes = new Map<Flow, Status>();
  private readonly own = new Map<Step, Finding[]>();
  /** The steps whose findings may be another's. */
  private readonly sharing = new Set<Step>();
  /** For each `echo` that the output shows once, the line on which it does. */
  private readonly marks = new Map<number, number>();
  private end: Evidence["end"];
  private fates: readonly Fate[] = [];
  private count: number | undefined;
  private readonly sights = new Map<Step, Sight>();

  /**
   * @param shown how much of the output a later look at its file has shown
   * @param tells what the output says of a step by itself, such as git's own words for a commit
   */
  constructor(
    readonly line: Line,
    readonly output: Output,
    private readonly shown: Sight | undefined,
    tells: (step: Step, text: string) => Status | undefined,
  ) {
    this.text = output.text;
    this.end = endOf(output);
    this.clues = line.script.commands.map(() => ({}));
    this.reliable = line.script.commands.map(() => false);
    for (const step of line.steps) {
      const { index, words } = step.command;
      this.reliable[index] = RELIABLE.test(step.program) && !this.complains(step);
      const isTheOne = (): boolean => line.steps.filter(({ command }) => command.words[0] === "cd").length === 1;
      const hasFailed = words[0] === "cd" ? !this.reliable[index] && isTheOne() : words[0] === "false";
      if (hasFailed) this.clues[index] = { status: "failed" };
      const status = tells(step, this.text);
      if (status) this.clues[index] = { ran: true, status };
    }
    const speakers = line.steps.filter(speaks).slice(0, MOST_SPEAKERS);
    const printed = speakers.length > 0 ? readPrinted(this.text) : undefined;
    if (line.steps.some(({ program }) => /^(?:echo|printf|exit|Write-\w+)$/.test(program)))
      this.readEchoes(splitText(this.text));
    if (printed) this.shareOut(this.notEchoed(printed), speakers);
    this.solve();
  }

  fateOf({ command }: Step): Fate {
    return this.output.state === "declined" ? { ran: "no", status: undefined } : (this.fates[command.index] as Fate);
  }

  /** Whether a failure of the step would by itself have failed the line. */
  mayHaveEnded({ command }: Step): boolean {
    return this.fates.slice(command.index + 1).every(({ ran }) => ran !== "yes");
  }

  wentPast({ command }: Step): boolean {
    return this.clues.slice(command.index + 1).some(({ ran }) => ran);
  }

  get hasEnded(): boolean {
    return this.end !== "stopped";
  }

  /** The output, without what the line's own `echo`s have set apart as other steps'. */
  textAround({ command: { index } }: Step): string {
    if (this.marks.size === 0) return this.text;
    const marks = [...this.marks];
    const lines = splitText(this.text);
    const from = marks.findLast(([echo]) => echo < index)?.[1] ?? -1;
    const to = marks.find(([echo]) => echo > index)?.[1];
    return lines.slice(from + 1, to).join("\n");
  }

  findingsOf(step: Step): readonly Finding[] {
    return this.own.get(step) ?? [];
  }

  isShared(step: Step): boolean {
    return this.sharing.has(step);
  }

  isPending({ command }: Step): boolean {
    const isAwaited = (): boolean =>
      this.line.steps.some((step) => step.program === "wait" && step.command.index > command.index);
    return this.output.state === "pending" || (command.background && !isAwaited());
  }

  sightOf(step: Step): Sight {
    const sight = this.shown ?? this.sights.get(step) ?? this.sightPast(step);
    this.sights.set(step, sight);
    return sight;
  }

  /** What the pipes and redirections after a step let through. */
  private sightPast(step: Step): Sight {
    const { command } = step;
    const files = [command, ...command.filters].flatMap(({ writes }) => writes.map(({ path }) => path));
    const isDiverted = command.diverted || command.filters.some(({ diverted }) => diverted);
    // A line may send the output to a file, and then show that file.
    const views = isDiverted
      ? this.line.steps
          .filter(
            ({ does, args, command: { index } }) =>
              index > command.index && does.includes("show") && args.some((word) => files.includes(word)),
          )
          .map(({ command: viewer }) => [viewer, ...viewer.filters])
      : [command.filters];
    if (views.length === 0) return BLIND;
    this.count ??= countLines(this.text);
    const { count } = this;
    return narrower(sightOfHost(this.output), views.map((view) => sightThrough(view, count)).reduce(wider));
  }

  /** A step as its exit code alone shows it. */
  baseOf(step: Step): Base {
    const { ran, status } = this.fateOf(step);
    const isDeclined = this.output.state === "declined";
    const outcome = isDeclined
      ? "declined"
      : ran === "no"
        ? "unknown"
        : this.isPending(step)
          ? "pending"
          : ran === "yes"
            ? (status ?? "unknown")
            : "unknown";
    const line = outcome === "failed" || isDeclined ? failureLine(this.output) : undefined;
    return { ran, outcome, line, whole: this.sightOf(step).whole, directory: step.directory };
  }

  /** Whether the output holds a step's own message of failure. */
  complains({ command }: Step): boolean {
    const [program] = command.words;
    if (program === "git")
      return (command.words[1] === "add" ? ADD_FAILED : /^(?:fatal: |error: pathspec)/m).test(this.text);
    if (/^\w{1,40}$/.test(program ?? "") && !this.text.includes(`${program}:`)) return false;
    return new RegExp(`(?:^|: ?)${program?.replace(/\W/g, ".").slice(0, 40)}:`, "m").test(this.text);
  }

  private solve(): void {
    const { end, clues, codes, reliable } = this;
    this.fates = fatesOf(this.line.script, { end, clues, codes, reliable });
  }

  /** An `echo` shows that the line got so far, and may show an exit code. */
  private readEchoes(lines: readonly string[]): void {
    const { commands, codes } = this.line.script;
    const echoes = commands.map((command) =>
      command.filters.some(({ words }) => words[0] !== "tee")
        ? undefined
        : printedBy(command)?.trim().split("\n", 1)[0],
    );
    const starts = echoes.map((text) => text?.split(/[$\uE000`]/, 1)[0]);
    const places = new Map<string, number[]>();
    const wanted = new Set(echoes);
    for (const [at, line] of lines.entries()) {
      const text = line.trim();
      if (wanted.has(text)) places.set(text, [...(places.get(text)?.slice(0, 2) ?? []), at]);
    }
    const isWhole = !this.output.cut && this.end !== "stopped" && !this.shown && !this.output.isUnseen;
    const ends = lines.length > 2000 ? [...lines.slice(0, 1000), ...lines.slice(-1000)] : lines;
    for (const { index, words, repeats, diverted, filters } of commands) {
      const [text, start] = [echoes[index], starts[index]];
      const code = CODE_MARK.exec(text ?? (words[0] === "exit" ? (words[1] ?? "") : ""));
      const flow = code ? (codes[Number(code[1])] as Flow) : undefined;
      if (flow && words[0] === "exit" && index === commands.length - 1 && this.end && this.end !== "stopped")
        this.codes.set(flow, this.end);
      if (text === undefined || start === undefined || repeats || words[0] === "cat") continue;
      // A code that goes to a file is known by its label when that file is shown.
      if (flow && code?.index === start.length && (!diverted || /\w/.test(start))) {
        const rest = (line: string): string => line.trim().slice(start.length);
        const found = ends.filter(
          (line) => line.trim().startsWith(start) && (start ? /^\d+\b/ : /^\d+$/).test(rest(line)),
        );
        const peers = commands.filter((other) => starts[other.index] === start);
        const line =
          found.length === peers.length ? found[peers.findIndex((other) => other.index === index)] : undefined;
        if (line === undefined) continue;
        this.codes.set(flow, rest(line).startsWith("0") ? "ok" : "failed");
        this.clues[index] = { ran: true };
        if (ends === lines && found.length === 1) this.marks.set(index, lines.indexOf(line));
      } else if (
        text === start &&
        !diverted &&
        filters.length === 0 &&
        /\w/.test(text) &&
        !text.includes("\\") &&
        echoes.indexOf(text) === echoes.lastIndexOf(text)
      ) {
        const found = places.get(text);
        if (found?.length === 1) this.marks.set(index, found[0] as number);
        if (found || (isWhole && !this.text.includes(text))) this.clues[index] = { ran: found !== undefined };
      }
    }
  }

  /** What the line itself holds, such as a commit's message, is no report of a run. */
  private notEchoed(findings: readonly Finding[]): readonly Finding[] {
    if (findings.length === 0) return findings;
    const texts = this.line.steps.flatMap(({ command, does }) =>
      does.includes("commit") ? [...command.words, command.input] : [printedBy(command)],
    );
    const typed = new Set(texts.flatMap((text) => text?.split("\n").map((line) => line.trim()) ?? []));
    return findings.filter(({ line }) => !typed.has(line));
  }

  /** Gives each finding to the step that printed it. What several could have printed waits for the flow to decide. */
  private shareOut(findings: readonly Finding[], speakers: readonly Step[]): void {
    const disputed = new Map<string, { steps: Step[]; findings: Finding[] }>();
    const known = new Map<string, Step[]>();
    const marks = [...this.marks];
    for (const finding of findings) {
      const from = marks.findLast(([, at]) => at < finding.at)?.[0] ?? -1;
      const to = marks.find(([, at]) => at > finding.at)?.[0] ?? Number.POSITIVE_INFINITY;
      const key = `${from} ${finding.check} ${finding.runners} ${finding.task} ${finding.starts?.slice(0, 40)} ${finding.isLoose} ${finding.trouble && finding.line}`;
      let steps = known.get(key);
      if (!steps) {
        // Some hosts put all of the errors after all of the output, out of reach of any `echo`.
        const between = candidatesFor(
          finding,
          speakers.filter(({ command }) => command.index > from && command.index < to),
        );
        const all = candidatesFor(finding, speakers);
        steps = between.some((step) => all.includes(step)) ? between : all;
        known.set(key, steps);
      }
      if (steps.length === 1) this.give(steps[0] as Step, [finding]);
      else if (steps.length > 1) {
        const group = `${finding.check} ${steps.map((step) => speakers.indexOf(step))}`;
        if (!disputed.has(group)) disputed.set(group, { steps, findings: [] });
        disputed.get(group)?.findings.push(finding);
      }
    }
    for (const step of this.own.keys()) this.learnFrom(step);
    for (const { steps, findings } of disputed.values()) {
      this.solve();
      this.settle(
        findings,
        steps.filter((step) => this.fateOf(step).ran !== "no"),
      );
    }
    for (const own of this.own.values()) own.sort((a, b) => a.at - b.at);
  }

  private give(step: Step, findings: readonly Finding[]): void {
    const own = this.own.get(step) ?? [];
    for (const finding of findings) own.push(finding);
    this.own.set(step, own);
  }

  private learnFrom(step: Step): void {
    const { index } = step.command;
    const findings = this.findingsOf(step);
    const clue = this.clues[index] as Clue;
    if (findings.some((one) => decides(one) && !one.isLoose) || findings.some(({ task }) => task === step.program))
      clue.ran = true;
    const isOwn = (one: Finding): boolean =>
      step.via === "task"
        ? one.task !== undefined || one.check !== undefined
        : step.via === "command" && !isWrapper(step) && one.check !== undefined;
    if (findings.some((one) => fails(one) && isOwn(one) && !one.isLoose)) clue.status ??= "failed";
    else if (!isWrapper(step) && findings.some(({ ends, check }) => ends === "run" && check === step.does[0]))
      this.reliable[index] = this.sightOf(step).showsFailure;
    else if (findings.some(({ trouble, line }) => trouble === "environment" && isNamedIn(line, step)))
      clue.status ??= "failed";
  }

  private settle(findings: readonly Finding[], steps: readonly Step[]): void {
    const last = steps.at(-1);
    if (!last) return;
    if (findings[0]?.check === undefined) {
      // An announcement, or a complaint, could be anyone's.
      const open = steps.filter((step) => this.fateOf(step).status !== "ok" && !this.findingsOf(step).some(decides));
      this.give(
        open.length === 1 ? (open[0] as Step) : last,
        findings.filter(({ starts }) => open.length === 1 && !starts),
      );
      return;
    }
    const runs = splitRuns(findings);
    const stopsEarly =
      runs.length < steps.length && runs.at(-1)?.some(fails) && this.fateOf(steps[runs.length] as Step).ran !== "yes";
    if (
      steps.length === 1 ||
      ((runs.length === steps.length || stopsEarly) && findings.some(({ ends }) => ends === "run"))
    ) {
      for (const [at, step] of steps.entries()) this.give(step, steps.length === 1 ? findings : (runs[at] ?? []));
      for (const step of steps) this.learnFrom(step);
      return;
    }
    const failing = findings.filter((one) => fails(one) || one.failure);
    const suspects = steps.filter((step) => this.fateOf(step).status !== "ok" || step.command.repeats);
    const named = (step: Step): boolean =>
      step.args.some(
        (word) =>
          word.length > 3 &&
          failing.slice(0, 50).some(({ line }) => line.includes(word.replace(/^\.\/|\/\.\.\.$/g, ""))),
      );
    const isRetry = (step: Step): boolean =>
      steps.some(
        (other) =>
          other !== step &&
          other.command.index < step.command.index &&
          other.program === step.program &&
          other.directory === step.directory &&
          targetsOf(other) === targetsOf(step),
      );
    const fresh = suspects.filter((step) => !isRetry(step));
    const culprit = failing.some(fails)
      ? (suspects.find((step) => this.fateOf(step).status === "failed") ??
        fresh.find(named) ??
        (findings[0].check === "tests" ? fresh.at(-1) : fresh[0]) ??
        steps[0])
      : undefined;
    for (const step of steps) {
      if (step === culprit) this.give(step, findings);
      else if (!culprit && (this.fateOf(step).ran === "yes" || step === steps[0])) this.give(step, findings);
      this.sharing.add(step);
    }
    if (culprit) this.learnFrom(culprit);
  }
}

const isNamedIn = (line: string, { program, command }: Step): boolean =>
  line.split(/[^\w.-]+/).some((word) => word === program.split(" ")[0] || word === command.words[0]);

const targetsOf = ({ args }: Step): string => args.filter((word) => !word.startsWith("-")).join(" ");

function endOf({ state, isStopped, isUnseen }: Output): Evidence["end"] {
  if (state === "pending" || isStopped) return "stopped";
  if (state === "failed") return "failed";
  return isUnseen ? undefined : "ok";
}

/** The steps that most likely printed a line: those of that program, else of that kind, else those that may start anything. */
function candidatesFor(
  { check, runners, task, starts, trouble, line, isLoose }: Finding,
  steps: readonly Step[],
): Step[] {
  const compiles = (kind: CheckKind | undefined): boolean => kind === "build" || kind === "types";
  const tasks = (step: Step): boolean => step.via === "task";
  if (isLoose) {
    const named = steps.filter(isNamedForTests);
    return named.length > 0 ? named : steps.filter(isWrapper);
  }
  const tests: ((step: Step) => boolean)[] = check
    ? [
        (step) => step.via === "command" && runners.includes(runnerName(step.program)),
        (step) =>
          checksOf(step).includes(check) &&
          step.does.includes("format") === /prettier|black|isort|fmt/.test(runners.join()),
        (step) => checksOf(step).includes(check) && !step.does.includes("format"),
        (step) => step.does.includes(check) || (compiles(check) && checksOf(step).some(compiles)),
        (step) => isWrapper(step) && !step.does.includes("format") && !step.does.includes("push"),
        isWrapper,
        () => compiles(check),
      ]
    : trouble
      ? [(step) => isNamedIn(line, step), () => !/^(?:grep|rg|ls|cat|find|sed|head|tail|wc|rm|stat): /.test(line)]
      : [
          (step) => tasks(step) && (step.program === task || starts === `npm run ${step.program}`),
          (step) => tasks(step) && !step.does.includes("format"),
          isWrapper,
        ];
  return tests.map((test) => steps.filter(test)).find((found) => found.length > 0) ?? [];
}

/** Cuts findings after each summary. The figures that follow a summary's first line stay with it. */
function splitRuns(findings: readonly Finding[]): Finding[][] {
  const runs: Finding[][] = [[]];
  let endedAt: number | undefined;
  for (const finding of findings) {
    if (endedAt !== undefined && (finding.ends || finding.failure || finding.shown || finding.at > endedAt + 4)) {
      runs.push([]);
      endedAt = undefined;
    }
    runs.at(-1)?.push(finding);
    if (finding.ends === "run") endedAt = finding.at;
  }
  return runs;
}
