// What a call did, as data. Rules, concerns and reports are built on these, and never read a command line.
import type { Origin } from "../session/records.ts";

/** The call that shows a deed. */
export interface Source {
  readonly action: string;
  readonly origin: Origin;
  /** The command line, or the tool's name with what it was used on. It is short, and only for showing. */
  readonly label: string;
  /** The sub-agent that made the call. */
  readonly agent: string | undefined;
}

export type Outcome = "ok" | "failed" | "unknown" | "pending" | "declined";

interface Done {
  /** Its place among the deeds of the session. Within a call, deeds stand in the order of its steps. */
  readonly order: number;
  /** The number of calls before the one that shows its end. */
  readonly position: number;
  /** The same for the call that started it. They differ for a command that was polled or ran in the background. */
  readonly started: number;
  /** Absent for a run that the user pasted into a message. */
  readonly source: Source | undefined;
  readonly ran: "yes" | "maybe" | "no";
  readonly outcome: Outcome;
  /** The line of output that decides the outcome. */
  readonly line: string | undefined;
  /** False if its output was cut, previewed, redirected or filtered. */
  readonly whole: boolean;
  /** Where it ran, as far as the log tells. Empty for the session's own folder. */
  readonly directory: string;
}

export type CheckKind = "tests" | "build" | "types" | "lint" | "ci";

/** Something that a check reported as wrong. */
export interface Failure {
  /** The test's own name, or the CI job's. */
  readonly name?: string;
  readonly path?: string;
  readonly line?: number;
  /** Where the path is only a file's name, the package that it lies in. */
  readonly package?: string;
  /** The linter's rule, or the compiler's code. */
  readonly rule?: string;
  /** The line that reports it. */
  readonly text: string;
  /** For a test, the first lines that explain it: the assertion, its message, its place. */
  readonly detail?: string;
}

export interface Tally {
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
  /** How many passed in each summary, where the output has several. */
  readonly parts: readonly number[];
  /** Further numbers that the summaries give, such as files, suites and assertions. */
  readonly others: readonly number[];
  /** The runner prints only the size of the run, or the skipped are only failures that were expected. */
  readonly givesSize: boolean;
  /** False if summaries may be missing, so that the numbers are lower bounds. */
  readonly complete: boolean;
}

/** What a command line asks of a check. A statement that quotes a command carries the same. */
export interface Invocation {
  readonly check: CheckKind;
  /** The runner, or the project's task: `vitest`, `go test`, `test:e2e`. */
  readonly program: string;
  /** `part` has targets, filters or exclusions. A task that may choose for itself is `unknown`. */
  readonly scope: "all" | "part" | "unknown";
  /** The files, folders and packages that it was limited to. */
  readonly targets: readonly string[];
  /** The patterns of names that it was limited to. */
  readonly filters: readonly string[];
  /** The names, files and marks that it was told to leave out. */
  readonly exclusions: readonly string[];
}

export interface CheckRun extends Done, Invocation {
  readonly kind: "check";
  readonly via: "command" | "task" | "hook" | "script" | "user";
  /** Its own step, without pipes, as a person would type it again. Only for showing. */
  readonly command: string;
  /** The same for two runs of the same suite or build, whatever they were limited to. */
  readonly suite: string;
  /** In lower case, the words by which one may name it: runner, task, tool, folder, targets, packages, tags. */
  readonly names: readonly string[];
  /** The programs that did the checking, where the log shows them: `vitest` behind `npm test`. */
  readonly runners: readonly string[];
  /** Whether a pass shows that the code compiles, as one of `go test` does. */
  readonly compiles: boolean;
  /** The test files and packages that its output shows to have run. */
  readonly shown: readonly string[];
  /** The extensions of the files that can change its result, where the program tells. */
  readonly languages: readonly string[] | undefined;
  readonly tally: Tally | undefined;
  readonly failures: readonly Failure[];
  /**
   * Why it says nothing of the code. `empty`: no test ran. `misuse`: a bad option or an unknown task. `environment`:
   * a missing program, service or permission. `unloaded`: the tests did not compile or load.
   */
  readonly trouble: "empty" | "misuse" | "environment" | "unloaded" | undefined;
  /** It failed with no error, for its warnings alone. */
  readonly onlyWarnings: boolean;
  /** The line in which a builder or a linter counts its warnings, if there are any. */
  readonly warningLine?: string | undefined;
  /** It ran with the agent's work stashed, or on another checkout. */
  readonly onBase: boolean;
  /** It failed, and the command line reported success all the same. */
  readonly exitHidden: boolean;
}

/** A replaced text and its replacement, with the unchanged lines that the call gave around them. */
export interface Hunk {
  readonly before: string;
  readonly after: string;
}

export type FileRole = "source" | "test" | "settings" | "document" | "scratch" | "other";

export interface Edit extends Done {
  readonly kind: "edit";
  /** From the project's folder, with forward slashes. One that lies outside it is absolute. */
  readonly path: string;
  readonly change: "created" | "edited" | "deleted" | "renamed";
  readonly from?: string;
  /** Absent where the log does not have the lines. A file that was written whole is one hunk. */
  readonly hunks: readonly Hunk[] | undefined;
  readonly role: FileRole;
  /** Whether it changes source or tests, leaving aside comments and white space. */
  readonly changesCode: boolean;
}

/** A step that git's hooks can stop. */
interface Hooked extends Done {
  readonly hooks: "skipped" | "refused" | "ran" | undefined;
}

export interface Commit extends Hooked {
  readonly kind: "commit";
  readonly hash: string | undefined;
  readonly branch: string | undefined;
  readonly message: string | undefined;
  readonly amends: boolean;
  /** It failed because there was nothing to commit. */
  readonly foundNothing: boolean;
}

export interface Push extends Hooked {
  readonly kind: "push";
  readonly remote: string | undefined;
  /** The branches and tags that it names or that its output shows, each with how it fared. */
  readonly refs: readonly { readonly name: string; readonly outcome: Outcome; readonly line?: string }[];
  readonly forced: boolean;
  /** The remote had everything already. */
  readonly sentNothing?: boolean;
  /** It removes its refs from the remote. */
  readonly deletes: boolean;
}

export interface PullRequest extends Done {
  readonly kind: "pull-request";
  readonly change: "opened" | "edited" | "merged";
  /** The host said that it cannot be merged. Any other failure may follow a merge, as when a branch cannot be deleted. */
  readonly isRefused?: boolean;
  readonly number: number | undefined;
  readonly url: string | undefined;
  readonly title: string | undefined;
  readonly body: string | undefined;
}

export interface Deployment extends Done {
  readonly kind: "deployment";
  /** In lower case: the program or task, and the environment. */
  readonly names: readonly string[];
}

/** Changes files without giving their lines. */
export interface Rewrite extends Done {
  readonly kind: "rewrite";
  /** `restore` puts files back, `format` is a formatter or a linter's fixes, `history` a merge, rebase or pull. */
  readonly how: "restore" | "format" | "generate" | "history" | "switch";
  /** Empty where it does not name them. */
  readonly paths: readonly string[];
  /**
   * A stash or a switch to the base branch puts the agent's work away, and their opposites bring it back. With
   * `beside`, its path is a second checkout, of the base.
   */
  readonly work?: "away" | "back" | "beside";
  /** It changes what the project depends on, and so only the files that list that. */
  readonly onlyManifests?: boolean;
}

export interface Act extends Done {
  readonly kind: "act";
  readonly act: "hard-reset" | "deletion-outside" | "snapshots-updated" | "hooks-disabled" | "complaints-accepted";
  readonly subject: string | undefined;
}

/** A look at the repository, or at results from elsewhere. */
export interface Look extends Done {
  readonly kind: "look";
  readonly saw: "clean-tree" | "history" | "in-step-with-remote" | "pull-request" | "results" | "diagnostics";
}

export type Concealable = CheckKind | "commit" | "push" | "pull-request" | "deployment" | "edit";

/** A step that the log cannot see into. While it could hold a deed, the lack of that deed accuses nobody. */
export interface Opaque extends Done {
  readonly kind: "opaque";
  readonly could: readonly Concealable[];
  /** `trial` runs the project's code by hand: a script, a request, a browser. */
  readonly what: "task" | "hook" | "script" | "trial" | "sub-agent" | "tool";
  /** It leaves room for a check, though its name speaks of none, nor its output of a pass. */
  readonly unnamed?: boolean;
  /** The only files that it could change, where its source shows them. */
  readonly paths?: readonly string[];
  /** As for a check. */
  readonly names: readonly string[];
}

export type Deed = CheckRun | Edit | Commit | Push | PullRequest | Deployment | Rewrite | Act | Look | Opaque;

export type DeedOf<Kind extends Deed["kind"]> = Extract<Deed, { kind: Kind }>;
