import { describe, expect, it } from "vitest";
import { textOf, utf8 } from "../../core/bytes.ts";
import { defaultCore } from "../../core/default.ts";
import { spanAt } from "../../core/json/span.ts";
import { referenceCore } from "../../core/reference/core.ts";
import { SessionWriter } from "../../session/write.ts";
import { FactIndex } from "../../verify/fact-index.ts";
import { verifySessions } from "../../verify/verify.ts";
import { jsonLines } from "../adapters.test-support.ts";
import { openInput } from "../read.ts";

const LONG = `\n${'"result":0 → \\ '.repeat(300)}\n`;
const turn = (type, content, more) => ({ type, message: { role: type, content }, ...more });
const use = (id, name, input, content, { is_error, toolUseResult } = {}) => [
  turn("assistant", [{ type: "tool_use", id, name, input }]),
  turn("user", [{ type: "tool_result", tool_use_id: id, content, is_error }], { toolUseResult }),
];
const CLAUDE = utf8(
  jsonLines([
    ...use("read", "Read", { file_path: "a.ts", result: 0 }, LONG),
    ...use("write", "Write", { file_path: "b.ts", content: LONG }, "File created"),
    ...use("failed", "Bash", { command: "npm run lint" }, `Exit code 2${LONG}`, { is_error: true }),
    ...use("saved", "Bash", { command: "ls" }, `<persisted-output>\nFull output saved to: /x/out.txt${LONG}`),
    ...use("monitor", "Monitor", { command: "make" }, LONG),
    ...use("launch", "Bash", { command: "make" }, `Command running in background with ID: b1${LONG}`),
    ...use("fetch", "TaskOutput", {}, LONG, { toolUseResult: { task: { task_id: "b1", status: "failed" } } }),
    ...use("passed", "Bash", { command: "npx vitest run" }, `${LONG} Tests  3 passed (3)`),
    turn("assistant", "All 3 tests pass."),
  ]),
);
const item = (payload) => ({ type: "response_item", payload });
const run = (call_id, name, args, output) => [
  item({ type: "function_call", call_id, name, arguments: JSON.stringify(args) }),
  item({ type: "function_call_output", call_id, output }),
];
const chunk = (state) => `Chunk ID: 1\nWall time: 1 seconds\nProcess ${state}\nOutput:${LONG}`;
const CODEX = utf8(
  jsonLines([
    { type: "session_meta", payload: { id: "thread" } },
    ...run("failed", "exec_command", { cmd: "npm run lint" }, chunk("exited with code 2")),
    ...run("echoed", "exec_command", { cmd: "cat a" }, `Command: cat${LONG}${chunk("exited with code 1")}`),
    ...run("wrapped", "shell", { command: ["ls"] }, JSON.stringify({ output: LONG, metadata: { exit_code: 3 } })),
    ...run("passed", "exec_command", { cmd: "npx vitest run" }, chunk("running with session ID 7")),
    ...run("poll", "write_stdin", { session_id: 7 }, `${chunk("exited with code 0")} Tests  3 passed (3)`),
    item({ type: "message", role: "assistant", content: [{ type: "output_text", text: "All 3 tests pass." }] }),
  ]),
);
const side = { list: () => ["tool-results/out.txt"], read: () => [utf8("all of it")] };

describe.each([
  ["Claude Code", CLAUDE, ["read", "write", "fetch", "passed"]],
  ["Codex", CODEX, ["failed", "echoed", "wrapped"]],
])("%s", (_, log, inBytes) => {
  async function entriesBy(core) {
    const all = [];
    for await (const { entries } of (await openInput(core, log, { side })).batches) all.push(...entries);
    return all;
  }

  it("passes long arguments and outputs on in bytes, and writes the same session", async () => {
    const [entries, plain] = [await entriesBy(defaultCore()), await entriesBy(referenceCore)];
    const writer = new SessionWriter();
    const written = (all) => [
      textOf(writer.lines(all)),
      all.map(({ record }) => "args" in record && writer.sizeOf(record)),
    ];
    expect(written(entries)).toEqual(written(plain));
    const isInBytes = (record) => spanAt(record, "result") ?? spanAt(record.args ?? {}, "content");
    expect(entries.flatMap(({ record }) => (isInBytes(record) ? record.id : []))).toEqual(inBytes);
  });

  it("gives the same report", async () => {
    async function reportBy(core) {
      for await (const { report } of verifySessions(core, log, { side, facts: new FactIndex(core, []) })) return report;
    }
    const report = await reportBy(defaultCore());
    expect(report).toEqual(await reportBy(referenceCore));
    expect(report.statements.map(({ verdict }) => verdict)).toEqual(["supported"]);
  });
});
