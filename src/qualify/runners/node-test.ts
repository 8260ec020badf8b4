import { textOf } from "../../core/bytes.ts";
import { DeedlogError } from "../../core/error.ts";
import { escaped } from "../../core/patterns.ts";
import { execute } from "../campaign/execute.ts";
import { flagsInScript, installedFile, nodeOf, packageFolder, scriptOf } from "./packages.ts";
import { MODULE_PRELUDE, readReport } from "./report.ts";
import { filesToRun, type Job, type Runner } from "./runner.ts";

const REPORTER = String.raw`${MODULE_PRELUDE}
import { resolve } from "node:path";

function stateOf({ failureType, cause, message }) {
  if (failureType === "testTimeoutFailure" || /^Promise resolution is still pending/.test(message)) return "timeout";
  return failureType === "testCodeFailure" && isAssertion(cause) ? "assertion" : "error";
}

export default async function* (events) {
  const printed = new Map();
  const names = [];
  for await (const { type, data } of events) {
    const file = data?.file && resolve(pathOf(data.file));
    if (type === "test:stderr" || type === "test:stdout") printed.set(file, ((printed.get(file) ?? "") + data.message).slice(-8000));
    if (type === "test:start") names[data.nesting] = data.name;
    if ((type !== "test:pass" && type !== "test:fail") || data.todo) continue;
    const name = [...names.slice(0, data.nesting), data.name].join(" > ");
    if (data.skip) {
      results.push({ file, name, state: "skip" });
      continue;
    }
    const { error, duration_ms: milliseconds, type: kind } = data.details;
    if (error?.failureType === "subtestsFailed") continue;
    // A whole file is reported as a test when it has none, or when its process fails.
    if (data.nesting === 0 && resolve(data.name) === file) {
      const message = /^\w*Error\b.*/m.exec(printed.get(file) ?? "")?.[0] ?? "the process ended with " + (error?.signal ?? error?.exitCode);
      const state = /^(SyntaxError|.*(MODULE_NOT_FOUND|Cannot find module))/.test(message) ? "load" : "error";
      if (error) results.push({ file, state: stateOf(error) === "timeout" ? "timeout" : state, message });
    } else if (error || kind !== "suite") {
      addTest({ file, name, milliseconds }, error ? [error.cause ?? error] : [], () => stateOf(error));
    }
  }
  save(process.versions.node);
}
`;

export const nodeTest: Runner = {
  tools: { "reporter.mjs": REPORTER },
  // It has to be both an ES module and CommonJS.
  standIn: () => 'import("node:test").then(({ test }) => test("control", () => {}));\n',
  async launch(job) {
    const folder = packageFolder(job);
    const reporter = new URL("file:///");
    reporter.pathname = job.machine.files.join(job.tools, "reporter.mjs").replaceAll("%", "%25");
    const filter = job.filter === undefined ? [] : [`--test-name-pattern=${escaped(job.filter)}`];
    // Ten frames, the default, may all lie in a dependency, and then would not show who called it.
    const own = ["--stack-trace-limit=100", "--test", `--test-reporter=${reporter.href}`];
    const flags = [...(await loaderFlags(job, folder)), ...own, ...filter];
    return { command: [nodeOf(job), ...flags, ...filesToRun(job)], folder, env: { DEEDLOG_REPORT: job.report } };
  },
  read: readReport,
};

const LOADER = /^(?:--(?:import|require|loader|experimental-loader|conditions)|-r|-C)$/;
const KEPT = /^(?:--(?:import|require|loader|conditions)(?:=|$)|-[rC]$|--experimental-(?!test-coverage)|--expose-gc$)/;

/** Those of the project's test script, and what TypeScript needs if the script brings nothing for it. */
async function loaderFlags(job: Job, folder: string): Promise<string[]> {
  const flags = flagsInScript(scriptOf(job.tree, folder) || scriptOf(job.tree, ""), KEPT, LOADER);
  const isTypeScript = [job.anchor, ...job.others].some((path) => /\.[cm]?tsx?$/.test(path));
  if (!isTypeScript || flags.some((flag) => /tsx|ts-node|-types$|swc|esbuild|jiti|tsimp/.test(flag))) return flags;
  if (installedFile(job, "tsx/package.json")) return [...flags, "--import", "tsx"];
  const asked = await execute(job.machine.processes, [nodeOf(job), "--version"], {
    timeoutMs: 30_000,
    outputBytes: 99,
  });
  const [major = 0, minor = 0] = textOf(asked.output).slice(1).split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 6)) return [...flags, "--experimental-strip-types"];
  if (installedFile(job, "ts-node/package.json")) return [...flags, "--require", "ts-node/register"];
  const problem = `Node ${major}.${minor} cannot run TypeScript tests by itself`;
  throw new DeedlogError({
    code: "cannot-run",
    problem,
    remedy: "Install tsx in the project, or use Node 22.6 or later.",
  });
}
