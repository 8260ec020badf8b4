import { escaped } from "../../core/patterns.ts";
import { foldersAbove } from "../paths.ts";
import { configInScript, hasConfig, nodeOf, programOf, runsTool, scriptOf } from "./packages.ts";
import { MODULE_PRELUDE, readReport } from "./report.ts";
import { filesToRun, type Runner } from "./runner.ts";

const REPORTER = String.raw`${MODULE_PRELUDE}
function stateOf(error) {
  if (/^(Test|Hook) timed out in \d/.test(error?.message)) return "timeout";
  // A snapshot throws a plain error that carries values. Old versions give every error two that read "undefined".
  const compares = [error?.actual, error?.expected].some((value) => value !== undefined && value !== "undefined");
  const isAddedMatcher = error?.constructor === "Function<JestExtendError>";
  return isAssertion(error) || compares || isAddedMatcher || /^expected (number of|any number of) assertion/.test(error?.message) ? "assertion" : "error";
}

function visit(task, file, names) {
  const { state, errors = [], duration: milliseconds } = task.result ?? {};
  if (task.tasks) {
    const kind = names.length === 0 && task.tasks.length === 0 ? "load" : "error";
    for (const error of errors.filter(({ message }) => !/^No test (suite )?found/.test(message)))
      results.push({ file, state: stateOf(error) === "timeout" ? "timeout" : kind, message: messageOf(error) });
    for (const inner of task.tasks) visit(inner, file, [...names, inner.name]);
  } else if (state === "pass" || state === "fail") {
    addTest({ file, name: names.join(" > "), milliseconds }, state === "pass" ? [] : errors.length ? errors : ["failed"], stateOf);
  } else if (state === "run") results.push({ file, name: names.join(" > "), state: "error", message: "it never ended" });
  else if (task.mode !== "todo") results.push({ file, name: names.join(" > "), state: "skip" });
}

export default class {
  onInit({ version }) {
    this.version = version;
  }
  // Vitest calls this one from version 3, and the other up to version 3.
  onTestRunEnd(modules, errors) {
    this.onFinished(modules.map(({ task }) => task), errors);
  }
  onFinished(files = [], errors = []) {
    results.length = 0;
    for (const file of files) visit(file, file.filepath, []);
    for (const error of errors) results.push({ state: "error", message: messageOf(error) });
    save(this.version);
  }
}
`;

export const vitest: Runner = {
  tools: { "reporter.mjs": REPORTER },
  standIn: () => 'import { test } from "vitest";\ntest("control", () => {});\n',
  launch(job) {
    const { tree, anchor, machine } = job;
    const isHome = (folder: string): boolean => hasConfig(tree, folder, "vitest") || runsTool(tree, folder, "vitest");
    const above = foldersAbove(anchor);
    const folder = above.find(isHome) ?? above.find((each) => hasConfig(tree, each, "vite")) ?? "";
    const flags = [
      ...(runsTool(tree, folder, "vitest") ? configInScript(scriptOf(tree, folder)) : []),
      `--reporter=${machine.files.join(job.tools, "reporter.mjs")}`,
      // A retry would hide a flaky test, and one file cannot meet a project's coverage threshold.
      "--retry=0",
      "--coverage.enabled=false",
      ...(job.filter === undefined ? [] : [`--testNamePattern=${escaped(job.filter)}`]),
    ];
    const command = [nodeOf(job), programOf(job, "vitest", "vitest.mjs"), "run", ...filesToRun(job), ...flags];
    return { command, folder, env: { DEEDLOG_REPORT: job.report } };
  },
  read: readReport,
};
