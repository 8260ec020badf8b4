import { asString } from "../../core/json/value.ts";
import { escaped } from "../../core/patterns.ts";
import { foldersAbove } from "../paths.ts";
import { readTree } from "../trees.ts";
import * as packages from "./packages.ts";
import { COMMONJS_PRELUDE, readReport } from "./report.ts";
import { filesToRun, type Runner } from "./runner.ts";

// Jest loads a reporter as an ES module only from version 27.
const REPORTER = String.raw`${COMMONJS_PRELUDE}
const plain = (text) => String(text).replace(/\x1b\[\d+m/g, "");

/** Jasmine, which ran the tests before version 27, tells of an error only by its stack. */
function errorsOf({ failureDetails: details, failureMessages: stacks = [] }) {
  if (details?.length && details.every((each) => each?.passed === undefined)) return details;
  return stacks.map(plain).map((stack) => {
    const [, name, message] = /^(?:(\w*Error)(?: \[\w+\])?: )?([^]*?)(?:\n +at |$)/.exec(stack);
    return { name, message, stack, matcherResult: /^expect\(/.test(message) || undefined };
  });
}

function stateOf(error) {
  const text = plain(error?.message ?? error);
  if (/^(thrown: ")?Exceeded timeout of \d|^(: )?Timeout - Async callback/.test(text)) return "timeout";
  // Jest replaces an error of Node's assert by a plain object with its own wording.
  const isRewritten = error?.constructor?.name === "Object" && /^assert\b/.test(text);
  // These carry no matcher's result.
  const isBare = /^expect(\.assertions\(|\.hasAssertions\(|\(received\)\.(rejects|resolves)\.)/.test(text);
  return isAssertion(error) || isRewritten || isBare ? "assertion" : "error";
}

module.exports = class {
  onRunComplete(_contexts, { testResults }) {
    for (const { testFilePath: file, testExecError, testResults: tests } of testResults) {
      if (testExecError && !/must contain at least one test/.test(testExecError.message))
        results.push({ file, state: tests.length ? "error" : "load", message: messageOf(testExecError) });
      for (const test of tests) {
        const [{ status, fullName: name, duration: milliseconds }, errors] = [test, errorsOf(test)];
        if (status === "pending") results.push({ file, name, state: "skip" });
        if (status === "passed") addTest({ file, name, milliseconds }, [], stateOf);
        if (status === "failed") addTest({ file, name, milliseconds }, errors.length ? errors : ["failed"], stateOf);
      }
    }
    save();
  }
}
`;

export const jest: Runner = {
  tools: { "reporter.cjs": REPORTER },
  // The global is read in a way that needs no types, for projects that check them.
  standIn: () => 'Function("return this")().test("control", () => {});\n',
  launch(job) {
    const { tree, anchor, machine } = job;
    const isHome = (folder: string): boolean =>
      packages.hasConfig(tree, folder, "jest") ||
      packages.runsTool(tree, folder, "jest") ||
      packages.packageOf(tree, folder).jest !== undefined;
    const folder = foldersAbove(anchor).find(isHome) ?? packages.packageFolder(job);
    const script = packages.runsTool(tree, folder, "jest") ? packages.scriptOf(tree, folder) : "";
    const command = [
      packages.nodeOf(job),
      ...(script.includes("--experimental-vm-modules") ? ["--experimental-vm-modules"] : []),
      packages.programOf(job, "jest", "bin/jest.js"),
      ...packages.configInScript(script),
      `--reporters=${machine.files.join(job.tools, "reporter.cjs")}`,
      `--cacheDirectory=${job.cache}`,
      // In one process, errors reach the reporter with their classes.
      ...["--runInBand", "--coverage=false", "--watchman=false", "--forceExit"],
      ...(job.filter === undefined ? [] : [`--testNamePattern=${escaped(job.filter)}`]),
      ...["--runTestsByPath", ...filesToRun(job)],
    ];
    return { command, folder, env: { DEEDLOG_REPORT: job.report } };
  },
  async version(job) {
    const home = job.machine.files.join(packages.programOf(job, "jest", "package.json"), "..");
    const { version } = packages.packageOf(readTree(job.machine, home, ["package.json"]), "");
    return asString(version);
  },
  read: readReport,
};
