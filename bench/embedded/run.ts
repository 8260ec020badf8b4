// npm run bench -- embedded [--runs N] [--calls N]: the Python and Go commands beside deedlog, in one run.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../../scripts/project.ts";
import { DEEDLOG, describeMachine, median } from "../measure.ts";
import { FOLDER, grownTranscript, made } from "../speed/inputs.ts";

const { values } = parseArgs({
  options: { runs: { type: "string", default: "5" }, calls: { type: "string", default: "10000" } },
});
const folder = join(FOLDER, "embedded");
const [python, go] = [join(folder, "venv/bin/python"), join(folder, "deedlog-go")];
const env = { PATH: process.env.PATH, HOME: folder };

mkdirSync(folder, { recursive: true });
execFileSync("python3", ["-m", "venv", join(folder, "venv")]);
execFileSync(python, [
  "-m",
  "pip",
  "install",
  "--quiet",
  "--disable-pip-version-check",
  "--compile",
  join(ROOT, "hosts/python"),
]);
execFileSync("go", ["-C", join(ROOT, "hosts/go"), "build", "-o", go, "./cmd/deedlog-go"]);

const PROGRAMS = { Node: [process.execPath, DEEDLOG], Python: [join(folder, "venv/bin/deedlog-py")], Go: [go] };

/** Cut at the end of a line, since a transcript grows in steps that are larger than the small size. */
const transcriptOf = (megabytes: number): string =>
  made(`transcript-cut-${megabytes}.jsonl`, (path) => {
    const whole = readFileSync(grownTranscript(megabytes));
    writeFileSync(path, whole.subarray(0, whole.indexOf("\n", megabytes * 1e6 - 1) + 1));
  });

function timed(command: readonly string[], log: string): { report: string; wall: number; cpu: number } {
  const script = 'TIMEFORMAT="%3R %3U %3S"; time "$@" 2>/dev/null';
  const words = ["-c", script, "bash", ...command, "verify", log, "--json"];
  const { stdout, stderr, status } = spawnSync("bash", words, {
    cwd: folder,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 && status !== 1) throw new Error(`${command.join(" ")} exited with ${status}.`);
  const [wall = 0, user = 0, system = 0] = stderr.split(" ").map(Number);
  return { report: stdout, wall, cpu: user + system };
}

console.log(`${describeMachine()}. Medians of ${values.runs} whole processes, with a warm cache.`);
for (const log of [0.5, 10].map(transcriptOf)) {
  const round = () => Object.values(PROGRAMS).map((command) => timed(command, log));
  if (new Set(round().map(({ report }) => report)).size > 1)
    throw new Error("The reports differ. Run: npm run engine:build");
  const rounds = Array.from({ length: Number(values.runs) }, round);
  const shown = (at: number, clock: "wall" | "cpu"): string => {
    const [own = 0, node = 0] = [at, 0].map((which) => median(rounds.map((runs) => runs[which]?.[clock] ?? 0)));
    return `${clock} ${own.toFixed(2)} s (${(own / node).toFixed(2)}×)`;
  };
  for (const [at, name] of Object.keys(PROGRAMS).entries()) {
    console.log(
      `${(statSync(log).size / 1e6).toFixed(1)} MB  ${name.padEnd(7)}${shown(at, "wall")}  ${shown(at, "cpu")}`,
    );
  }
}

const MANY_CALLS = `
import deedlog, resource, sys
calls = int(sys.argv[2])
for call in range(1, calls + 1):
    assert deedlog.verify(sys.argv[1], no_facts=True)
    if call in (100, calls):
        print(f"Python's peak memory after {call} calls: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB")`;
execFileSync(python, ["-c", MANY_CALLS, join(ROOT, "fixtures/examples/clean.jsonl"), values.calls], {
  env,
  stdio: "inherit",
});

for (const calls of ["100", values.calls]) {
  const words = ["-C", join(ROOT, "hosts/go"), "test", "-run=^$", "-bench=ManyCalls", `-benchtime=${calls}x`, "."];
  const [, live] = /([\d.]+) MiB/.exec(execFileSync("go", words, { encoding: "utf8" })) ?? [];
  console.log(`Go's live memory after ${calls} calls: ${Number(live)} MiB`);
}
