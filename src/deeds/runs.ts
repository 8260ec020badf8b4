// Follows each command from its start through its polls to the files that hold its output. All of that is one run.
import { BACKGROUND_OUTCOME } from "../session/records.ts";
import type { Call } from "./call.ts";
import { deedsOfLine } from "./command-deeds.ts";
import type { Deed } from "./deed.ts";
import type { Draft } from "./draft.ts";
import { countLines, type Output, textOf } from "./output.ts";
import { isWithin, resolvePath } from "./paths.ts";
import type { Placing } from "./placing.ts";
import type { Line } from "./programs/line.ts";
import type { Step } from "./programs/step.ts";
import { BLIND, narrower, type Sight, sightThrough, wider } from "./sight.ts";
import { ARGUMENTS, argument } from "./tools.ts";
import type { Worktree } from "./worktree.ts";

export interface Run {
  readonly line: Line;
  readonly id: string;
  readonly started: number;
  /** Where the shell stood. */
  readonly directory: string;
  /** The files that the line sends its output to. */
  readonly files: readonly string[];
  /** The file in which the host keeps the output. */
  readonly savedTo: string | undefined;
  output: Output;
  /** How much of the output those files have shown. */
  shown: Sight | undefined;
  wasViewed: boolean;
  position: number;
  deeds: Deed[];
  /** How many characters of output have been read for it, in all. */
  spent: number;
}

const SAVED_TO = /(?:[Oo]utput (?:was |has been |is being )?(?:saved|written) to(?: file)?|Full output(?=:)):? (\S+\w)/;
const MOST_RUNS = 32;
const LONGEST_OUTPUT = 2_000_000;

const isWork = ({ does }: Step): boolean => does.length > 0 && does[0] !== "show";

export class Runs {
  private open: Run[] = [];

  constructor(
    private readonly placing: Placing,
    private readonly worktree: Worktree,
  ) {}

  start(call: Call, directory: string, shown?: Sight): void {
    const { line, index, action } = call;
    const isBackground = action.args.run_in_background === true || action.args.is_background === true;
    const { state, exitCode, text, cut } = call.output;
    const output: Output = {
      ...call.output,
      state: isBackground && state === "ok" && exitCode === undefined ? "pending" : state,
    };
    const files = line.steps
      .filter(isWork)
      .flatMap(({ command, directory: place }) =>
        [command, ...command.filters]
          .flatMap(({ writes, words }) => [
            ...writes.map(({ path }) => path),
            ...(words[0] === "tee" ? words.slice(-1) : []),
          ])
          .map((path) => within(directory, resolvePath(place, path))),
      );
    const savedTo =
      cut || output.state === "pending" ? SAVED_TO.exec(`${text.slice(0, 600)}\n${text.slice(-600)}`)?.[1] : undefined;
    const run: Run = {
      line,
      id: action.id,
      started: index,
      position: index,
      directory,
      files,
      savedTo,
      output,
      shown,
      wasViewed: false,
      deeds: [],
      spent: 0,
    };
    this.understand(run, call);
    if (run.deeds.length > 0 && (output.state === "pending" || files.length > 0 || savedTo))
      this.open = [...this.open.slice(1 - MOST_RUNS), run];
  }

  /** Takes in more output of a command. Gives false if its start is not at hand. */
  poll(call: Call): boolean {
    const { action, args } = call.action;
    const process = textOf(argument(args, ARGUMENTS.process));
    const isOutcome = action === BACKGROUND_OUTCOME;
    const run = this.open.findLast((one) => (isOutcome ? one.id === args.call : one.output.process === process));
    if (!run) return false;
    const [earlier, own] = [run.output, call.output];
    // A poll that itself fails says nothing of the command.
    if (own.exitCode === undefined && (own.state === "failed" || own.state === "declined") && !isOutcome) return true;
    const isNotice = isOutcome && own.text.length < 500 && own.text.startsWith("Background command");
    const repeatsAt = own.text.slice(0, 1000).indexOf("<output>");
    if (isNotice) {
      const isStopped = own.isStopped || own.exitCode === undefined;
      run.output = { ...own, text: earlier.text, cut: earlier.cut, process: earlier.process, isStopped };
      if (run.savedTo && SAVED_TO.test(earlier.text.slice(0, 600))) run.shown ??= BLIND;
    } else {
      const text =
        repeatsAt < 0 ? `${earlier.text.slice(-LONGEST_OUTPUT)}\n${own.text}` : own.text.slice(repeatsAt + 8);
      run.output = {
        ...own,
        text,
        cut: own.cut ?? (repeatsAt < 0 ? earlier.cut : undefined),
        process: earlier.process,
      };
      if (!run.wasViewed || run.files.length === 0) run.shown = undefined;
    }
    run.position = call.index;
    const hasNews = own.text.trim() !== "" && run.spent < 20 * run.output.text.length;
    if (own.state !== "pending" || hasNews) this.understand(run, call);
    return true;
  }

  /** The earlier run whose output lies in one of some files. */
  savedIn(paths: readonly string[], call: Call): Run | undefined {
    const keys = paths.map((path) => this.worktree.keyOf(path));
    return this.open.findLast(
      ({ files, savedTo, started }) =>
        started !== call.index &&
        [...files, ...(savedTo ? [savedTo] : [])].some((file) => keys.includes(this.worktree.keyOf(file))),
    );
  }

  /** Takes in what a later call shows of a run's output. */
  show(run: Run, call: Call, text: string, view: Sight): void {
    if (run.spent > 50 * (text.length + 100_000)) return;
    // A file holds only what came through the pipes before it.
    const filters = run.line.steps.findLast(isWork)?.command.filters ?? [];
    const tee = filters.findIndex(({ words, diverted }) => words[0] === "tee" || diverted);
    const isOnlyTheRest =
      run.files.length > 0 && run.savedTo !== undefined && call.source().label.includes(run.savedTo);
    const sight = isOnlyTheRest
      ? BLIND
      : narrower(view, sightThrough(tee < 0 ? filters : filters.slice(0, tee), countLines(text)));
    // What has been seen before is not counted again.
    const known = new Set(run.output.text.split("\n").map((line) => line.trim()));
    const fresh = text.split("\n").filter((line) => !known.has(line.trim()));
    const replaces = sight.whole && run.files.length === 0;
    run.output = { ...run.output, text: replaces ? text : `${run.output.text}\n${fresh.join("\n")}`, cut: undefined };
    run.shown = wider(sight, run.shown ?? BLIND);
    run.wasViewed = true;
    this.understand(run, call);
  }

  /** Works out a run's deeds from all that is known of it so far. They supersede those that it had. */
  private understand(run: Run, call: Call): void {
    const { worktree } = this;
    const isFirst = run.spent === 0;
    run.spent += run.output.text.length + 1;
    const placed = (path: string): string => within(run.directory, path);
    const contents = (path: string): string | undefined => worktree.files.textOf(worktree.keyOf(placed(path)));
    const wasOnBase = run.deeds.flatMap((deed) => (deed.kind === "check" && deed.onBase ? deed.command : []));
    const earlierEdits = run.deeds.filter(({ kind }) => kind === "edit");
    const drafts = deedsOfLine(run.line, run.output, run.shown, contents).flatMap((one): Draft[] => {
      const directory = placed(one.directory);
      let own: Draft[];
      if (one.kind === "change") {
        const sources = {
          ...(one.from && { from: placed(one.from) }),
          ...(one.copyOf && { copyOf: placed(one.copyOf) }),
        };
        own = worktree.deedsOf({ ...one, directory, path: placed(one.path), ...sources }, earlierEdits.shift());
      } else if (one.kind === "rewrite") own = [{ ...one, directory, paths: one.paths.map(placed) }];
      else if (one.kind === "check" && one.check !== "ci") {
        // With the work undone, a pass speaks for the code as it now is, and a failure is the base's.
        const isAway =
          worktree.work === "away" ||
          worktree.holdsBase(directory) ||
          (worktree.work === "undone" && one.outcome === "failed");
        own = [{ ...one, directory, onBase: isFirst ? isAway : wasOnBase.includes(one.command) }];
      } else own = [{ ...one, directory }];
      if (isFirst) for (const draft of own) worktree.follow(draft);
      return own;
    });
    const source = drafts.length > 0 ? call.source(run.line.text) : undefined;
    run.deeds = this.placing.put(drafts, { position: run.position, started: run.started, source }, run.deeds);
  }
}

/** A path from where the shell stands. An agent that goes to the folder where it already is has not kept its shell. */
export function within(directory: string, path: string): string {
  const [first] = path.split("/", 1);
  const again = first && first !== ".." && directory ? `/${directory}/`.lastIndexOf(`/${first}/`) : -1;
  const repeats = again > -1 && !directory.startsWith("/") && isWithin(path, directory.slice(again));
  return resolvePath(repeats ? directory.slice(0, Math.max(0, again - 1)) : directory, path);
}
