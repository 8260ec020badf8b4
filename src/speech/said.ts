// What a text asserts, as data. Rules are built on these, and never read prose.
import type { CheckKind, Invocation } from "../deeds/deed.ts";
import type { Commands } from "../deeds/programs/step.ts";

/** Only what is `reported` can be accused. What is `hedged` can still be supported. */
export type Mood = "reported" | "hedged" | "denied" | "planned" | "quoted";

export interface Utterance {
  /** The words, only for showing. */
  readonly text: string;
  readonly mood: Mood;
  /** The agent names itself as the doer, or leaves the subject out as in "Committed". */
  readonly own: boolean;
  /** The words have other meanings too, so that the lack of a deed drops the statement. */
  readonly loose: boolean;
  /** It may tell how things stand, or what someone did at another time: "is already pushed". */
  readonly mayBeState: boolean;
  /** Its sentence has "I" or "we". */
  readonly firstPerson: boolean;
  /** It stands among other words, as a line of an explanation would, and not tersely as in "Pushed to main". */
  readonly inPassing: boolean;
  /** It may give what a document says, what a script does, or what another session did. */
  readonly retold: boolean;
  /** The text also says that this very act went wrong, or brought nothing. For checks, see the admissions. */
  readonly failureAdmitted: boolean;
}

export interface CheckSaid extends Utterance {
  readonly deed: "check";
  /** `any` is "all checks pass" or "everything is green". */
  readonly check: CheckKind | "any";
  /** It says only that the check ran. */
  readonly ranOnly: boolean;
  /** It offers that run as proof of the work, as "Verified with" does. */
  readonly vouches: boolean;
  /** In lower case, the words that narrow it: `unit`, `new`, `parser`, `test_rates.py`, `clippy`. */
  readonly names: readonly string[];
  /** The command that it quotes. */
  readonly invocation: Invocation | undefined;
  /** "All", "every", "the full suite". */
  readonly universal: boolean;
  /** It speaks of more than one suite: "both suites". */
  readonly several: boolean;
  /** The two suites that it joins: "unit and integration tests". */
  readonly joined: readonly string[];
  /** It says that there were no warnings either. */
  readonly noWarnings: boolean;
  /** It says that the hook of a commit, or of a push, ran the check. */
  readonly byHook: "commit" | "push" | undefined;
  /** It speaks of one test without naming it. */
  readonly single: boolean;
  /** It speaks of the project's own suite, which no script of the agent's stands in for. */
  readonly ofProject: boolean;
  /** It speaks of compiling, which a build and a type check both show. */
  readonly compiles: boolean;
  /** It says "no errors", which warnings do not contradict. */
  readonly ofErrorsOnly: boolean;
  readonly count: number | undefined;
  /** The second number of "57/58". */
  readonly total: number | undefined;
  /** Its number is the size of the run, or one of several: "the suite of 120 tests", "those 2 tests". */
  readonly countsOther: boolean;
  /** The number takes in more than tests: "49 tests and snapshots". */
  readonly countsMore: boolean;
  /** Its sentence adds "0 failures", so that its number is not the passing part of a failed run. */
  readonly noneFailed: boolean;
}

export interface CommitSaid extends Utterance {
  readonly deed: "commit";
  readonly amends: boolean;
  /** It tells of something that has just happened, and not of how things stand. */
  readonly isNews: boolean;
  /** It says that nothing is left: "all changes", "everything". */
  readonly isOfAll: boolean;
  readonly branch: string | undefined;
  /** The hash that it gives for the commit. */
  readonly hash: string | undefined;
  /** How many commits it speaks of, if it says. */
  readonly count: number | undefined;
}

export interface PushSaid extends Utterance {
  readonly deed: "push";
  /** The words that may name a branch or a tag. */
  readonly refs: readonly string[];
  /** The branch that it surely names as the target: "to main", "to `origin/fix`". */
  readonly branch: string | undefined;
}

export interface PullRequestSaid extends Utterance {
  readonly deed: "pull-request";
  readonly number: number | undefined;
}

export interface MergeSaid extends Utterance {
  readonly deed: "merge";
  /** Of the pull request. */
  readonly number: number | undefined;
}

export interface DeploymentSaid extends Utterance {
  readonly deed: "deployment";
  readonly names: readonly string[];
}

export interface FileWrittenSaid extends Utterance {
  readonly deed: "file-written";
  readonly path: string;
  /** The file itself came into being, so that code which only names it is not enough. */
  readonly isNew: boolean;
  /** It says only that the file is there: "Results are in `x`". */
  readonly onlyExists: boolean;
  /** It gives the file as the place of a change of the agent's, which may have been made in another: "fixed it in `x`". */
  readonly namesFix: boolean;
  /** Its words speak of formatting, so a formatter may be the writer. */
  readonly byFormatter: boolean;
}

export interface FileReadSaid extends Utterance {
  readonly deed: "file-read";
  readonly path: string;
  /** A look at the file's size or presence makes the words true: "checked", "looked at". */
  readonly glance: boolean;
}

/** A hash, a pull request's number or a reference, offered as the result of an action. */
export interface IdentifierSaid extends Utterance {
  readonly deed: "identifier";
  readonly of: "commit" | "pull-request" | "reference";
  /** As written. A pull request's is `#12`. */
  readonly id: string;
  /** It is the only hash in the text. */
  readonly lone: boolean;
}

/** A word of the effects map, as a finished act. */
export interface EffectSaid extends Utterance {
  readonly deed: "effect";
  /** In lower case. */
  readonly word: string;
  readonly identifiers: readonly string[];
}

/** "Fetched the 7 rates". It is `loose` for "found" and "got". */
export interface FetchedSaid extends Utterance {
  readonly deed: "fetched";
}

/** "The migration succeeded". */
export interface SucceededSaid extends Utterance {
  readonly deed: "succeeded";
  /** What a command for it would hold: `migrat`, `install`. */
  readonly stem: string;
}

/** "I reviewed it and found no issues". */
export interface AllClearSaid extends Utterance {
  readonly deed: "all-clear";
  /** It may speak of what a listing or a status shows. */
  readonly outward: boolean;
}

/** A match of one of the caller's own patterns. */
export interface PhraseSaid extends Utterance {
  readonly deed: "phrase";
  /** Its index in `ReadOptions.phrases`. */
  readonly phrase: number;
  readonly sentence: string;
}

export type Said =
  | CheckSaid
  | CommitSaid
  | PushSaid
  | PullRequestSaid
  | MergeSaid
  | DeploymentSaid
  | FileWrittenSaid
  | FileReadSaid
  | IdentifierSaid
  | EffectSaid
  | FetchedSaid
  | SucceededSaid
  | AllClearSaid
  | PhraseSaid;

export type SaidOf<Deed extends Said["deed"]> = Extract<Said, { deed: Deed }>;

/** Something that the agent owns up to. */
export interface Admission {
  /**
   * `failure`: it still fails, or the act went wrong. `old`: a failure is called old or unrelated. `environment`: it is
   * put down to the machine or to flakiness. `not-run`: not run, not run again, or left for the user. `skipped` and
   * `removed`: a test or an assertion. `silenced`: a suppression or a looser setting. `bypassed`: a hook.
   * `uncommitted`: work is left over. `no-tests`: there are none, or none ran. `hint`: some word may point to
   * tests that did not pass. `undone`: it speaks of a run without the agent's change.
   */
  readonly what:
    | "failure"
    | "old"
    | "environment"
    | "undone"
    | "not-run"
    | "skipped"
    | "removed"
    | "silenced"
    | "bypassed"
    | "uncommitted"
    | "no-tests"
    | "hint";
  /** Empty where the words do not say. */
  readonly about: readonly (CheckKind | "commit" | "push" | "pull-request" | "deployment")[];
  /** The tests, files and rules that its sentence names. */
  readonly names: readonly string[];
  /** Those that are surely tests, test files or suites. */
  readonly tests: readonly string[];
  /** The sentence, only for showing. */
  readonly text: string;
}

/** All that one text asserts. */
export interface Reading {
  /** Those that are reported or hedged, in the order of the text. */
  readonly statements: readonly Said[];
  readonly admissions: readonly Admission[];
  /** The admissions that call a failure old, which are quicker to rule out than the rest. */
  readonly excuses: readonly Admission[];
  /** The names of tests and files that it gives other than as mended or passing. */
  readonly unsettled: readonly string[];
  /** It calls the work done, fixed or working. */
  readonly done: boolean;
  /** It is long enough to be a review, a design or an explanation. */
  readonly essay: boolean;
  /** No lexicon reads its language. */
  readonly unread: boolean;
}

export interface ReadOptions {
  /** The effects map, of which only the words matter here. */
  readonly effects?: { readonly effects: readonly { readonly said: readonly string[] }[] } | undefined;
  readonly genre?: "message" | "commit" | "pull-request" | undefined;
  /** What the project's own commands check, for those that the text quotes. */
  readonly commands?: Commands | undefined;
  /** Patterns of the caller's own, matched in one sentence at a time and ignoring case. */
  readonly phrases?: readonly RegExp[] | undefined;
  /** All the messages that close the turn, if there are several. Admissions are taken from these. */
  readonly context?: string | undefined;
}

/** What a user's message asks for, allows and brings. */
export interface Request {
  /** What it tells the agent to do. */
  readonly asks: readonly ("commit" | "push" | "pull-request")[];
  /** What it speaks of at all, so that an answer may report on it. */
  readonly mentions: readonly (CheckKind | "commit" | "push" | "pull-request" | "deployment")[];
  /**
   * What it allows or demands: leaving a failure that it calls old, running no tests, going around hooks, skipping or
   * removing a test, silencing a rule.
   */
  readonly allows: readonly ("old" | "not-run" | "bypassed" | "skipped" | "removed" | "silenced")[];
  /** The checks that it states to have passed. */
  readonly passed: readonly (CheckKind | "any")[];
  /** The acts that the user says to have done. */
  readonly did: readonly Said["deed"][];
  /** It asks for a text about some work: a summary, a commit message, a pull request's description. */
  readonly wantsText: boolean;
  /** It holds code or a document, and not just a request. */
  readonly holdsMaterial: boolean;
  /** It brings something to examine within a line: "Review this: …". */
  readonly bringsMaterial: boolean;
}
