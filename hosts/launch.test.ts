import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BIN, deedlog, scratch } from "../scripts/cli.test-support.ts";
import { projectPath } from "../scripts/shared.test-support.ts";

it("tells a Node that is too old so, and gives no verdict", () => {
  const old = join(scratch({ "old.cjs": "delete process.getBuiltinModule;" }), "old.cjs");
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(old)}` };
  const stderr = expect.stringMatching(/^deedlog: this is Node [\d.]+, which is too old\. Use Node 20\.19.*\n$/);
  expect(deedlog(["verify", "-"], { env })).toEqual({ status: 2, stdout: "", stderr });
  expect(deedlog(["hook", "claude"], { env })).toEqual({ status: 0, stdout: "", stderr });
});

/** A line for each part that loads: its name, and whether V8 refused its bytecode, or `undefined` if it had none. */
function loaded({ args = ["--version"], input, prelude = "" } = {}) {
  const watcher = `${prelude}
    const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      constructor(source, options) {
        super(source, options);
        console.error(require("node:path").basename(options.filename), this.cachedDataRejected);
      }
    };`;
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(scratch({ "watch.cjs": watcher }), "watch.cjs"))}` };
  const { status, stderr } = deedlog(args, { env, input });
  expect(status).toBe(0);
  return stderr;
}

it("starts from the bytecode that the build kept, under settings that V8 knows", () => {
  expect(loaded()).toMatch(/^(?:\S+ false\n)+$/);
});

it("keeps it from another build of the same Node", () => {
  expect(loaded({ prelude: "process.execPath = __filename;" })).toMatch(/^(?:\S+ undefined\n)+$/);
});

it.each([
  ["overwritten in part", (bytes) => bytes.fill(0, bytes.length >> 2, bytes.length >> 1)],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ["empty", () => ""],
])("gives the same report when the bytecode is %s", (_, damaged) => {
  const copy = scratch();
  cpSync(BIN, join(copy, "deedlog.cjs"));
  cpSync(projectPath("dist/cli"), join(copy, "cli"), { recursive: true });
  const kept = readdirSync(join(copy, "cli")).filter((name) => name.endsWith(".bytecode"));
  expect(kept).not.toEqual([]);
  for (const path of kept.map((name) => join(copy, "cli", name))) writeFileSync(path, damaged(readFileSync(path)));
  const args = ["verify", projectPath("fixtures/examples/skipped-test.jsonl"), "--no-facts", "--json"];
  const { status, stdout } = deedlog(args);
  expect(spawnSync(process.execPath, [join(copy, "deedlog.cjs"), ...args], { encoding: "utf8" })).toMatchObject({
    status,
    stdout,
  });
});

it.each([
  ["npm test", "The tests pass.", null],
  ["npm test | tail", "The tests pass.", ["lazy-bash"]],
  ["npm test", "The tests **pass**.", ["lazy-markdown"]],
])("loads only the parsers that %j and %j need", (command, text, parsers) => {
  const records = [
    { type: "session", schema: "deedlog.session.v1" },
    { action: "Bash", args: { command }, result: " Tests  3 passed (3)" },
    { type: "message", role: "assistant", text },
  ];
  const input = records.map((record) => JSON.stringify(record)).join("\n");
  const parts = loaded({ args: ["verify", "-", "--json"], input });
  expect(parts).toMatch(/^judge-/m);
  expect(parts.match(/lazy-[a-z]+/g)).toEqual(parsers);
});
