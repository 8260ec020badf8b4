// What a test runner has to supply: how to start it, and how to read its report.
import type { Tree } from "../../core/machine/workspaces.ts";
import type { FirstOutcome } from "../../evidence/manifest/manifest.ts";
import type { Machine } from "../machine.ts";
import type { Overlay } from "../trees.ts";

export const RUNNER_NAMES = ["node-test", "vitest", "jest", "pytest", "go-test", "command"] as const;
export type RunnerName = (typeof RUNNER_NAMES)[number];

export interface Adapter {
  readonly runner: RunnerName;
  /** The whole command of the `command` runner; for the others, a node, python or go to use. */
  readonly command?: readonly string[] | undefined;
  /** Tests that pass in every world. They are the controls, and also run beside each candidate. */
  readonly baseTests: readonly string[];
  /** Only the candidate's tests with this in their name are run. */
  readonly filter?: string | undefined;
}

/** Absolute paths. */
export interface Places {
  readonly machine: Machine;
  readonly checkout: string;
  readonly world: string;
}

export interface Job extends Places {
  readonly adapter: Adapter;
  readonly tree: Tree;
  /** The candidate's test files; none in a control. */
  readonly tests: readonly string[];
  /** The test files that are not the candidate's. */
  readonly others: readonly string[];
  /** A test file whose place decides the folder and the configuration, even in a control. */
  readonly anchor: string;
  readonly filter: string | undefined;
  /** The folder with the runner's `tools`. */
  readonly tools: string;
  /** The file that the report is expected in. */
  readonly report: string;
  /** A folder that lasts as long as the campaign. */
  readonly cache: string;
  /** Whether a cache that the user keeps outside the checkout may be used. */
  readonly sharesCaches: boolean;
  /** Whether the run is timed, and so has to keep all that it compiles in `cache`. */
  readonly measuresCaches: boolean;
  readonly variables: Readonly<Record<string, string>>;
}

export interface Launch {
  readonly command: readonly string[];
  /** Where to start it, within the world. */
  readonly folder: string;
  readonly env?: Record<string, string>;
}

/** `load` and `compile` are faults of a file. `error` is a fault of a test, or of none. */
export type State = "pass" | "skip" | "assertion" | "error" | "timeout" | "load" | "compile";

export interface Result {
  readonly state: State;
  /** Of an error: that a name or module is missing, or else that the project's own code threw it. */
  readonly cause?: "missing" | "product" | undefined;
  readonly isCandidates: boolean;
  readonly name: string;
  readonly message: string;
  readonly milliseconds: number;
}

export interface Failure {
  readonly name: string;
  readonly message: string;
  readonly isAssertion: boolean;
}

export interface Finding {
  /** By the rules of version 1.0.0. */
  readonly outcome: FirstOutcome;
  /** Of each test, if the runner tells them. */
  readonly results?: readonly Result[];
  readonly tests: number;
  readonly candidateTests: number;
  readonly failures: readonly Failure[];
  readonly version?: string | undefined;
  /** When the runner had started up, in milliseconds since 1970. */
  readonly readyAt?: number | undefined;
  /** The time spent within tests. */
  readonly testMs?: number | undefined;
}

export interface Runner {
  /** Reporters and plug-ins, by file name. */
  readonly tools?: Readonly<Record<string, string>>;
  /** Whether the report is its standard output, and not a file. */
  readonly reportsOnOutput?: boolean;
  /** The source of a test that passes, to stand at `path`. */
  standIn?(path: string): string;
  /** Changes that a world needs because it lies elsewhere than the checkout. */
  adjust?(tree: Tree, places: Places): Overlay;
  launch(job: Job): Launch | Promise<Launch>;
  /** For a runner whose report does not tell it. */
  version?(job: Job): Promise<string | undefined>;
  read(job: Job, report: string | undefined, exitCode: number | null): Finding;
}

export const unjudged = (outcome: FirstOutcome, message?: string): Finding => ({
  outcome,
  tests: 0,
  candidateTests: 0,
  failures: message === undefined ? [] : [{ name: "", message, isAssertion: false }],
});

export const filesToRun = ({ machine, world, others, tests }: Job): string[] =>
  [...others, ...tests].map((path) => machine.files.join(world, path));
