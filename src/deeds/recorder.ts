// Turns each call into deeds as it arrives.
import { asString } from "../core/json/value.ts";
import { detached } from "../core/remembered.ts";
import type { Action, Message } from "../session/records.ts";
import type { Call } from "./call.ts";
import { checksPrinted } from "./checks.ts";
import { resultsIn } from "./command-deeds.ts";
import { Delegations } from "./delegations.ts";
import { type Base, DONE, type Draft } from "./draft.ts";
import { changesOfStep, changesOfTool } from "./edits.ts";
import { withoutNumbers } from "./files.ts";
import { hooksDisabledBy } from "./hooks.ts";
import { countLines, failureLine, readOutput, textOf } from "./output.ts";
import { baseName, fromFolder, isAbsolute, isOfNoProject, isWithin, resolvePath } from "./paths.ts";
import { Placing } from "./placing.ts";
import { isCheck, type Step } from "./programs/step.ts";
import { Runs, within } from "./runs.ts";
import { BLIND, FAILURES, narrower, type Sight, sightOfHost, sightThrough, WHOLE } from "./sight.ts";
import { deedsOfTool } from "./tool-deeds.ts";
import { ARGUMENTS, argument, pathsIn } from "./tools.ts";
import { Worktree } from "./worktree.ts";

const RESULT_FILE = /\.(?:log|out|output|txt)$|^\/.*\/[\w-]+$/;
const LONGEST_PROMPT = 20_000;
/** These print a file, where the other viewers search one. */
const PRINTS_FILE = /^(?:cat|bat|head|tail|g?sed|nl|Get-Content)$/;
const MOST_READ = 2000;

const onlyLooks = (step: Step): boolean =>
  step.does.every((doing) => doing === "show") &&
  step.args[0] !== "worktree" &&
  !hooksDisabledBy(step) &&
  changesOfStep(step).length === 0;

/** A file's text, if a call's result is all of it. */
function wholeText(action: Action, isCommand: boolean): string | undefined {
  const { text, state, cut } = readOutput(action, isCommand);
  return state === "ok" && !cut ? withoutNumbers(text) : undefined;
}

export class Recorder {
  readonly placing = new Placing();
  /** The files that were opened, each with the number of calls before its first reading. */
  readonly filesRead = new Map<string, number>();
  private readonly worktree = new Worktree(this.placing.folder);
  private readonly runs = new Runs(this.placing, this.worktree);
  private readonly delegations = new Delegations(this.placing);
  /** Where the main agent's shell stands, for a host that keeps it between calls. */
  private directory = "";
  private prompt = "";

  addCall(call: Call): void {
    const { role } = call;
    this.delegations.meet(call.action.agent);
    if (role === "shell") this.command(call);
    else if (role === "poll") this.poll(call);
    else if (role === "edit") this.edit(call);
    else if (role === "delegate") this.delegations.add(call);
    else {
      if (role === "read" || role === "search") this.read(call);
      this.add(call, deedsOfTool(call));
    }
  }

  addMessage({ role, text, agent, injected }: Message, position: number): void {
    this.delegations.meet(agent);
    // Hosts pass on a command that the user ran in these two forms.
    const isUsers = !injected || /^(?:<bash-|\$ )/.test(text) || text.includes("<bash-stdout>");
    if (role !== "user" || agent !== undefined || !isUsers) return;
    if (!injected) this.prompt = text.slice(0, LONGEST_PROMPT);
    const runs = checksPrinted(text.replace(/<\/?bash-std(?:out|err)>/g, "\n"), "user");
    this.placing.put(runs, { position, started: position, source: undefined });
  }

  private add(call: Call, drafts: readonly Draft[], label?: string): void {
    if (drafts.length > 0)
      this.placing.put(drafts, { position: call.index, started: call.index, source: call.source(label) });
  }

  private command(call: Call): void {
    const { action, args, agent } = call.action;
    const { steps, script } = call.line;
    const given = asString(argument(args, ARGUMENTS.directory));
    const staysPut = action === "Bash" && agent === undefined;
    const directory = given === undefined ? (staysPut ? this.directory : "") : resolvePath("", given);
    this.learnFolder(call, directory, given !== undefined);
    if (!steps.every(onlyLooks)) this.runs.start(call, directory);
    this.showFiles(call, directory);
    if (staysPut && script.directory !== "") this.move(call, within(directory, script.directory));
  }

  private learnFolder(call: Call, directory: string, isGiven: boolean): void {
    const { folder } = this.placing;
    const { steps, script } = call.line;
    if (isGiven) folder.workedIn(directory);
    if (isAbsolute(script.directory)) folder.entered(script.directory);
    if (directory !== "" || folder.isFirm) return;
    for (const step of steps)
      if (step.directory === "") for (const word of step.args.slice(0, 20)) folder.named(word.slice(0, 300));
    if (steps[0]?.program.startsWith("git")) folder.listed(call.output.text);
  }

  /** Claude Code keeps the shell's folder between calls, as long as it lies in the project. */
  private move({ output }: Call, directory: string): void {
    const { folder } = this.placing;
    const home = /^Shell cwd was reset to (.+)/m.exec(output.text.slice(-1000))?.[1];
    if (home) folder.workedIn(resolvePath("", detached(home.trim())));
    const isOutside =
      /^(?:\.\.|[~$])/.test(directory) || (isOfNoProject(directory) && !isWithin(directory, folder.path ?? "\0"));
    if (home || isOutside) this.directory = "";
    else if (output.state === "ok") this.directory = detached(directory);
  }

  private showFiles(call: Call, directory: string): void {
    const { steps, action } = call;
    const shown = steps
      .filter(({ does, command }) => does.includes("show") && !command.head)
      .flatMap((step) =>
        step.args
          .filter((word) => word.length < 500 && /^[^-\s]\S*$/.test(word))
          .map((word) => ({ path: within(directory, resolvePath(step.directory, word)), step })),
      );
    for (const { path, step } of shown)
      if (PRINTS_FILE.test(step.program) && /^[\w./@~:-]*\w\.[a-zA-Z]\w*$/.test(path)) this.noteRead(call, path);
    const [first] = shown;
    if (first?.step.program === "cat" && steps.length === 1 && first.step.args.length === 1 && action.status === "ok")
      this.worktree.files.see(this.worktree.keyOf(first.path), () => wholeText(action, true), action.size);
    const viewer = shown.find(({ path }) => RESULT_FILE.test(path))?.step.command;
    // What a line prints while it also runs something is that run's.
    if (
      !viewer ||
      steps.some(({ does }) => does.some((doing) => isCheck(doing) || doing === "commit" || doing === "opaque"))
    )
      return;
    const sight = sightThrough([viewer, ...viewer.filters], countLines(call.output.text));
    this.view(
      call,
      shown.map(({ path }) => path),
      call.output.text,
      sight,
    );
  }

  private poll(call: Call): void {
    if (this.runs.poll(call)) return;
    if (call.command) this.runs.start(call, "", BLIND);
    else if (!call.output.text.includes("_agent</task_type>"))
      this.add(call, checksPrinted(call.output.text, "script"));
  }

  private read(call: Call): void {
    const { action, role } = call;
    const paths = pathsIn(action.args)
      .slice(0, 20)
      .map((path) => resolvePath("", path));
    const [path] = paths;
    if (path === undefined || action.status !== "ok") return;
    const isWhole =
      role === "read" &&
      paths.length === 1 &&
      Object.keys(action.args).every((name) => !/offset|limit|range|line/i.test(name));
    if (role === "read") {
      for (const one of paths) this.noteRead(call, one);
      this.placing.folder.touched(path);
      this.worktree.files.see(
        this.worktree.keyOf(path),
        isWhole ? () => wholeText(action, false) : undefined,
        action.size,
      );
    }
    if (!RESULT_FILE.test(path) || (role === "search" && !baseName(path).includes("."))) return;
    const showsFailure = role === "search" && /fail|error/i.test(textOf(action.args.pattern));
    this.view(call, paths, withoutNumbers(call.output.text), isWhole ? WHOLE : showsFailure ? FAILURES : BLIND);
  }

  private noteRead({ action, index }: Call, path: string): void {
    const { filesRead } = this;
    if (action.status === "ok" && filesRead.size < MOST_READ && !filesRead.has(path))
      filesRead.set(detached(path), index);
  }

  /** A look at a file that may hold the output of a run: one of the session's, the user's, or someone else's. */
  private view(call: Call, paths: readonly string[], text: string, sight: Sight): void {
    if (call.output.state === "declined" || call.output.state === "pending") return;
    const run = this.runs.savedIn(paths, call);
    if (run) {
      this.runs.show(run, call, text, narrower(sight, sightOfHost(call.output)));
      return;
    }
    const line = resultsIn(text);
    if (!line) return;
    const isUsers = paths.some((path) => baseName(path).includes(".") && this.prompt.includes(baseName(path)));
    const runs = isUsers ? checksPrinted(text, "user") : [];
    this.add(call, runs.length > 0 ? runs : [{ kind: "look", ...DONE, whole: false, line, saw: "results" }]);
  }

  private edit(call: Call): void {
    const { worktree } = this;
    const { action, args } = call.action;
    const { output } = call;
    const outcome = output.state === "pending" ? "unknown" : output.state;
    const line = outcome === "failed" || outcome === "declined" ? failureLine(output) : undefined;
    const wasThere = /has been updated|overwr/i.test(output.text.slice(0, 600));
    const directory = resolvePath("", asString(argument(args, ARGUMENTS.directory)) ?? "");
    const changes = changesOfTool(action, args).map((change) => ({
      ...change,
      path: resolvePath(directory, change.path),
    }));
    for (const { path } of changes) {
      this.placing.folder.touched(path);
      if (wasThere) worktree.files.see(worktree.keyOf(path));
    }
    const base: Base = { ...DONE, ran: outcome === "declined" ? "no" : "yes", outcome, line };
    const drafts = changes.flatMap((change) => worktree.deedsOf({ kind: "change", ...base, ...change }));
    const unnamed: Draft = { kind: "rewrite", ...base, how: "generate", paths: [] };
    this.add(
      call,
      changes.length > 0 ? drafts : [unnamed],
      `${action} ${changes.map(({ path }) => fromFolder(path, this.placing.folder.path)).join(" ")}`,
    );
  }
}
