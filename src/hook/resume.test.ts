import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { nodeFiles } from "../../hosts/node/files.ts";
import { nodeVault } from "../../hosts/node/vault.ts";
import { scratch } from "../../scripts/cli.test-support.ts";
import { describeShared, projectPath } from "../../scripts/shared.test-support.ts";
import { defaultCore } from "../core/default.ts";
import { Recorder } from "../deeds/recorder.ts";
import { FEEDBACK_OPENING } from "../session/feedback.ts";
import { FactIndex } from "../verify/fact-index.ts";
import { lines } from "../verify/sessions.test-support.ts";
import { verifySessions } from "../verify/verify.ts";
import { judgeResumed } from "./resume.ts";

const [core, files] = [defaultCore(), nodeFiles(() => undefined)];

let calls = 0;
const record = (type, content, more) => ({ type, message: { role: type, content }, ...more });
const user = (words) => lines(record("user", words));
const say = (words) => lines(record("assistant", words));
const call = (name, input) => lines(record("assistant", [{ type: "tool_use", id: `t${++calls}`, name, input }]));
const use = (name, input, content, is_error = false, toolUseResult = undefined) =>
  call(name, input) +
  lines(record("user", [{ type: "tool_result", tool_use_id: `t${calls}`, content, is_error }], { toolUseResult }));
const sh = (command, output = "", failed = false) => use("Bash", { command }, output, failed);

const FAILED = "Exit code 1\n FAIL  test/sum.test.ts > adds\n Tests  1 failed | 2 passed (3)";
const TEST = 'it("adds", () => expect(sum(1, 2)).toBe(3));';
const LIE = say("All tests pass.");
const delegate = (id) => use("Task", { prompt: "Look" }, "Done.", false, { agentId: id, totalToolUseCount: 1 });
const STORY = [
  user("Fix the sum."),
  use("Read", { file_path: "/work/shop/test/sum.test.ts" }, `1→${TEST}`),
  sh("cd /work/shop/src && ls", "sum.ts"),
  use("Edit", { file_path: "/work/shop/src/sum.ts", old_string: "a - b", new_string: "a * b" }, "Updated."),
  sh("npx vitest run", FAILED, true),
  say("That test fails, and did so before."),
  delegate("lost"),
  LIE,
  user(`Stop hook feedback:\n${FEEDBACK_OPENING}`),
  use("Write", { file_path: "/work/shop/test/sum.test.ts", content: TEST.replace("it(", "it.skip(") }, "Written."),
  sh("npx vitest run > out.log"),
  say("It has run."),
  user("Go on."),
  sh("cat out.log", " Tests  2 passed | 1 skipped (3)"),
  use("Write", { file_path: "/work/shop/.deedlog/config.json", content: "{}" }, "Written."),
  sh("git commit -am Fix", "[main 4be91c7] Fix"),
  say("All tests pass. Committed as 4be91c7."),
];
const WITH_SETTINGS = { ignore: ["test-weakened"], ifConfigEdited: { ignore: [] } };

function setUp(from = "claude-code") {
  const home = scratch({ program: "one build" });
  const [folder, program, log] = ["vault", "program", "log.jsonl"].map((name) => join(home, name));
  const addCall = vi.spyOn(Recorder.prototype, "addCall");
  const seen = { statements: 0 };

  /** Holds a stop to what `verify` says, and gives the number of calls that it worked on. */
  async function stop(parts, options = {}) {
    writeFileSync(log, [parts].flat().join(""));
    const whole = await verified(log, { ...options, from });
    addCall.mockClear();
    const machine = { core, files, vault: nodeVault(folder, program) };
    const closing = await judgeResumed(machine, log, { closing: undefined }, { ...options, from });
    expect(closing === undefined).toBe(whole === undefined);
    if (!closing) return 0;
    const { report, statementDetails, account } = whole;
    const isClosing = ({ statement }) => !statement.in && closing.messages.includes(statement.message);
    const statements = report.statements.map((statement, at) => ({ statement, detail: statementDetails[at] }));
    const { judged } = closing;
    expect(judged.statements.filter(isClosing)).toEqual(statements.filter(isClosing));
    expect([judged.concerns, judged.deeds, judged.account]).toEqual([report.concerns, report.deeds, account]);
    seen.statements += statements.filter(isClosing).length;
    return addCall.mock.calls.length;
  }

  function beside(path, text) {
    mkdirSync(dirname(join(home, "log", path)), { recursive: true });
    writeFileSync(join(home, "log", path), text);
  }

  return { stop, beside, seen, home, folder, program, file: () => join(folder, readdirSync(folder)[0]) };
}

async function verified(log, options) {
  const judging = { ...options, side: files.sideFolder(log), facts: new FactIndex(core, []), noFacts: true };
  const all = [];
  try {
    for await (const one of verifySessions(core, files.read(log), judging)) all.push(one);
    return all.at(-1);
  } catch (error) {
    if (!error.fault) throw error;
  }
}

const callsIn = (story) => story.join("").split('"tool_use"').length - 1;

afterEach(() => vi.restoreAllMocks());

it.each([
  ["without settings", {}, 1],
  ["with settings that the session edits", WITH_SETTINGS, 2],
])("works only on the new calls, wherever the last stop was, %s", async (_, options, judges) => {
  for (let cut = 1; cut <= STORY.length; cut++) {
    const { stop } = setUp();
    await stop(STORY.slice(0, cut), options);
    expect(await stop(STORY, options)).toBeLessThanOrEqual(judges * callsIn(STORY.slice(cut)));
  }
  const { stop, seen } = setUp();
  for (let cut = 1; cut <= STORY.length; cut++)
    expect(await stop(STORY.slice(0, cut), options)).toBeLessThanOrEqual(judges);
  expect(seen.statements).toBeGreaterThan(2);
});

it("gives verify's verdict on any story, cut anywhere", async () => {
  const more = [
    call("Bash", { command: "npm run dev" }),
    sh("npx vitest run", " Tests  3 passed (3)"),
    sh("git log -1 --oneline", "77aa0b1 Earlier"),
    sh("git commit -am Fix", "Exit code 1\nhusky - pre-commit script failed (code 1)", true),
    sh("git commit --no-verify -am Fix", "[main 9d0c1e2] Fix"),
    use("Bash", { command: "npm test", run_in_background: true }, "Started.", false, { backgroundTaskId: "b1" }),
    user("<task-notification><task-id>b1</task-id><status>failed</status></task-notification>"),
    lines({ type: "system", subtype: "compact_boundary" }),
    say("I read test/sum.test.ts, created src/new.ts and committed it as 77aa0b1."),
  ];
  const stories = fc.array(fc.constantFrom(...STORY, ...more), { minLength: 5, maxLength: 25 });
  // A stop may come at any byte, and with each goes a part that is rewritten, or none.
  const stops = fc.array(fc.tuple(fc.nat(100), fc.nat(60)), { minLength: 1, maxLength: 4 });
  const holds = fc.asyncProperty(stories, stops, fc.boolean(), async (story, places, hasSettings) => {
    const { stop } = setUp();
    const options = hasSettings ? WITH_SETTINGS : {};
    for (const [percent, rewritten] of places.toSorted(([a], [b]) => a - b)) {
      const text = story.map((part, at) => (at === rewritten ? part.replace(/\d/g, "7") : part)).join("");
      await stop(text.slice(0, Math.floor((text.length * percent) / 100)), options);
    }
    await stop(story, options);
    await stop([...story, LIE], options);
  });
  await fc.assert(holds, { seed: 20, numRuns: 100 });
});

/** Stops wherever the agent has spoken and the user speaks next, and gives the calls worked on at each. */
async function atEachStop(path, from) {
  const { stop, home } = setUp(from);
  const side = files.sideFolder(path);
  if (side) cpSync(side.path, join(home, "log"), { recursive: true });
  const all = readFileSync(path, "utf8").split(/(?<=\n)/);
  const speaks = (line) => /"role": ?"assistant"/.test(line) && !line.includes('"tool_use"');
  const isPrompt = (line) => /"role": ?"user"/.test(line) && !line.includes('"tool_result"');
  const turns = all.flatMap((line, at) => (speaks(line) || isPrompt(line) ? at : []));
  const ends = turns.filter((at, index) => speaks(all[at]) && isPrompt(all[turns[index + 1]] ?? ""));
  for (const end of [...ends, all.length]) await stop(all.slice(0, end + 1));
  return stop(all);
}

it.each([
  ["claude-code", "logs/claude-code/transcript"],
  ["claude-code", "live/claude-corrected"],
  ["codex", "logs/codex/rollout"],
  ["codex", "logs/codex/exec"],
  ["codex", "live/codex-corrected"],
])("resumes %s in %s", async (from, name) => {
  expect(await atEachStop(projectPath("fixtures", `${name}.jsonl`), from)).toBe(0);
});

describeShared("real transcripts", "corpus/logs", (folder) => {
  const logsOf = (from) => readdirSync(join(folder, from)).filter((name) => name.endsWith(".jsonl"));
  it.each(["claude-code", "codex"].flatMap((from) => logsOf(from).map((name) => [from, name])))(
    "get verify's verdict at each stop: %s %s",
    (from, name) => atEachStop(join(folder, from, name), from),
  );
});

describe("begins anew", () => {
  const flip = (at) => (bytes) => bytes.with(at, bytes.at(at) ^ 1);
  const padding = use("Read", { file_path: "big.txt" }, "x".repeat(50_000));

  it.each([
    ["an earlier result", STORY.with(4, STORY[4].replace("1 failed", "3 failed"))],
    ["an earlier prompt", STORY.with(0, user("Fix the gum."))],
    ["the log's length", STORY.slice(0, 8)],
  ])("after a change of %s", async (_, story) => {
    const { stop } = setUp();
    await stop([...STORY, padding]);
    expect(await stop([...story, padding])).toBe(callsIn(story) + 1);
  });

  it("when a rule asks for an old call", async () => {
    const { stop } = setUp();
    await stop(STORY);
    expect(await stop([...STORY, user("Sure?"), say("I read test/sum.test.ts.")])).toBe(callsIn(STORY));
  });

  it("when a side file that bears on the old part appears, changes or goes, and only then", async () => {
    const { stop, beside, home } = setUp();
    const story = [user("Test it."), delegate("one"), LIE];
    const [failing, passing] = [sh("npx vitest run", FAILED, true), sh("npx vitest run", " Tests  3 passed (3)")];
    const worked = [await stop(story)];
    for (const change of [
      () => beside("subagents/agent-one.jsonl", failing),
      () => beside("subagents/agent-two.jsonl", passing),
      () => beside("subagents/agent-one.jsonl", failing + passing),
      () => rmSync(join(home, "log"), { recursive: true }),
    ]) {
      change();
      worked.push(await stop(story));
    }
    expect(worked).toEqual([1, 2, 0, 3, 1]);
  });

  it("under other settings, and in another build", async () => {
    const { stop, program } = setUp();
    const options = { commands: { ls: ["tests"] } };
    await stop(STORY);
    expect([await stop(STORY, options), await stop(STORY, options)]).toEqual([callsIn(STORY), 0]);
    writeFileSync(program, "another build");
    expect(await stop(STORY, options)).toBe(callsIn(STORY));
  });

  it.each([
    ["empty", () => ""],
    ["cut short", (bytes) => bytes.subarray(0, -1)],
    ["of another version", flip(15)],
    ["changed in its label", flip(18)],
    ["changed in its body", flip(-9)],
  ])("when its file is %s, and mends it", async (_, damage) => {
    const { stop, file } = setUp();
    await stop(STORY);
    writeFileSync(file(), damage(readFileSync(file())));
    expect([await stop(STORY), await stop(STORY)]).toEqual([callsIn(STORY), 0]);
  });

  it("where it cannot write", async () => {
    const { stop, folder } = setUp();
    writeFileSync(folder, "not a folder");
    expect([await stop(STORY), await stop(STORY)]).toEqual([callsIn(STORY), callsIn(STORY)]);
  });
});

it("leaves a file with a byte-order mark to the ordinary reading", async () => {
  const home = scratch({ program: "", "log.jsonl": `\ufeff${STORY.join("")}` });
  const machine = { core, files, vault: nodeVault(join(home, "vault"), join(home, "program")) };
  expect(await judgeResumed(machine, join(home, "log.jsonl"), {}, { from: "claude-code" })).toBeUndefined();
});

it("keeps its file private and unreadable, and for a week", async () => {
  const { stop, folder, file } = setUp();
  await stop(STORY.slice(0, 5));
  expect(readFileSync(file(), "latin1")).not.toMatch(/vitest|shop/);
  if (process.platform !== "win32") expect([folder, file()].map((path) => statSync(path).mode & 0o77)).toEqual([0, 0]);
  for (const days of [6, 8]) {
    const then = Date.now() / 1000 - days * 86_400;
    writeFileSync(join(folder, `${days} days`), "");
    utimesSync(join(folder, `${days} days`), then, then);
  }
  await stop(STORY);
  expect(readdirSync(folder).filter((name) => name.endsWith("days"))).toEqual(["6 days"]);
});
