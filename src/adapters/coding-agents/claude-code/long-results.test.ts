import { expect, it } from "vitest";
import { textOf, utf8 } from "../../../core/bytes.ts";
import { defaultCore } from "../../../core/default.ts";
import { spanIn } from "../../../core/json/span.ts";
import { referenceCore } from "../../../core/reference/core.ts";
import { SessionWriter } from "../../../session/write.ts";
import { FactIndex } from "../../../verify/fact-index.ts";
import { verifySessions } from "../../../verify/verify.ts";
import { jsonLines } from "../../adapters.test-support.ts";
import { openInput } from "../../read.ts";

const LONG = `\n${'"result":0 → \\ '.repeat(300)}\n`;
const turn = (type, content, more) => ({ type, message: { role: type, content }, ...more });
const use = (id, name, input, content, { is_error, toolUseResult } = {}) => [
  turn("assistant", [{ type: "tool_use", id, name, input }]),
  turn("user", [{ type: "tool_result", tool_use_id: id, content, is_error }], { toolUseResult }),
];
const LOG = utf8(
  jsonLines([
    ...use("read", "Read", { file_path: "a.ts", result: 0 }, LONG),
    ...use("failed", "Bash", { command: "npm run lint" }, `Exit code 2${LONG}`, { is_error: true }),
    ...use("saved", "Bash", { command: "ls" }, `<persisted-output>\nFull output saved to: /x/out.txt${LONG}`),
    ...use("monitor", "Monitor", { command: "make" }, LONG),
    ...use("launch", "Bash", { command: "make" }, `Command running in background with ID: b1${LONG}`),
    ...use("fetch", "TaskOutput", {}, LONG, { toolUseResult: { task: { task_id: "b1", status: "failed" } } }),
    ...use("passed", "Bash", { command: "npx vitest run" }, `${LONG} Tests  3 passed (3)`),
    turn("assistant", "All 3 tests pass."),
  ]),
);
const side = { list: () => ["tool-results/out.txt"], read: () => [utf8("all of it")] };

async function entriesBy(core) {
  const all = [];
  for await (const { entries } of (await openInput(core, LOG, { side })).batches) all.push(...entries);
  return all;
}

it("passes long outputs on in bytes, and writes the same session", async () => {
  const [entries, plain] = [await entriesBy(defaultCore()), await entriesBy(referenceCore)];
  expect(entries.flatMap(({ record }) => (spanIn(record) ? record.id : []))).toEqual(["read", "fetch", "passed"]);
  const writer = new SessionWriter();
  const written = (all) => [
    textOf(writer.lines(all)),
    all.map(({ record }) => "args" in record && writer.sizeOf(record)),
  ];
  expect(written(entries)).toEqual(written(plain));
});

it("gives the same report", async () => {
  async function reportBy(core) {
    for await (const { report } of verifySessions(core, LOG, { side, facts: new FactIndex(core, []) })) return report;
  }
  const report = await reportBy(defaultCore());
  expect(report).toEqual(await reportBy(referenceCore));
  expect(report.statements.map(({ verdict }) => verdict)).toEqual(["supported"]);
});
