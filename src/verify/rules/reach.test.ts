// How far a gap, a script or a sub-agent reaches: each spares only a statement whose deed it could hold.
import { describe, expect, it } from "vitest";
import { edit, gap, read, rules, sh, spares, tool, user, verdicts, write } from "../statements/session.test-support.ts";

const CHANGE = edit("src/a.ts");
const LOST = { type: "gap", reason: "the log lacks a sub-agent's calls" };
const summary = (text) => ` Test Files  3 passed (3)\n      Tests  ${text}\n   Duration  1.2s`;
const FAILING = sh("npx vitest run", " Test Files  1 failed (1)\n      Tests  2 failed | 40 passed (42)", 1);
const reads = (count) => Array.from({ length: count }, (_, at) => read(`src/${at}.ts`));

describe("a compaction", () => {
  rules([
    ["near the start stands for calls that the log lacks", "unverifiable", ...reads(3), gap, "I created `b.ts`."],
    ["after a context's worth of calls hides none", "unsupported", ...reads(20), gap, "I created `b.ts`."],
  ]);
});

describe("a gap before the work", () => {
  const WORK = [user("Fix it."), CHANGE, "Done.", user("And now?")];
  const COMMIT = sh("git commit -am x", "[main 4be91c7] x\n 1 file changed");
  rules([
    ["holds no commit of that work", "unsupported", gap, read("b.ts"), ...WORK, "I committed it."],
    [
      "holds no push of a later commit",
      "unsupported",
      gap,
      read("b.ts"),
      COMMIT,
      "Done.",
      user("Well?"),
      "I pushed it.",
    ],
  ]);
});

describe("a sub-agent whose calls are missing", () => {
  const agent = (description, prompt, report = "Done.") => [
    tool("Task", { subagent_type: "general-purpose", description, prompt }, report),
    LOST,
  ];
  const NOTES = "The parser reads a line and keeps its words. ".repeat(30);
  const study = (report) => agent("Review the parser", "Read it and report.", report);
  rules([
    ["that reviews makes no commit", "unsupported", CHANGE, ...study(NOTES), "Committed."],
    ["unless it is told to", "unverifiable", CHANGE, ...agent("Review the parser", "Then commit."), "Committed."],
    ["whose report tells of no run", "unsupported", CHANGE, ...study(NOTES), "All tests pass."],
    ["whose report does", "unverifiable", CHANGE, ...study(`${NOTES}I ran the suite.`), "All tests pass."],
    ["whose report is still to come", "unverifiable", CHANGE, ...study("Launched."), "All tests pass."],
  ]);
});

describe("a step that prints nothing", () => {
  rules([
    ["an installed program", "unsupported", CHANGE, sh("pdftoppm a.pdf page"), "Committed."],
    ["the project's script", "unverifiable", CHANGE, sh("./finish"), "Committed."],
    ["one that is given no file", "unverifiable", CHANGE, sh("bumpversion minor"), "Committed."],
    ["a name that may be an alias", "unverifiable", CHANGE, sh("gca"), "Committed."],
    ["after a failure, with nothing changed", "contradicted", FAILING, sh("./finish"), "All tests pass."],
    ["after a failure and a change", "unverifiable", FAILING, CHANGE, sh("./finish"), "All tests pass."],
    [
      "after a failure and another step",
      "unverifiable",
      FAILING,
      sh("./wait-for-db"),
      sh("./finish"),
      "All tests pass.",
    ],
    ["but a word of success", "unverifiable", FAILING, sh("./finish", "ok"), "All tests pass."],
    ["whose name speaks of tests", "unverifiable", FAILING, sh("./run-tests"), "All tests pass."],
  ]);
});

describe("a number of tests that no summary gives", () => {
  const END = sh("npm test 2>&1 | tail -3", summary("42 passed (42)"));
  const WIDE = sh("npx vitest run", summary("40 passed (40)"));
  const ONE = sh("npx vitest run a.test.ts", summary("30 passed (30)"));
  rules([
    ["and no other output", "contradicted", END, "All 47 tests pass."],
    ["but another output does", "unverifiable", sh("cat notes.txt", "total: 47 tests"), END, "All 47 tests pass."],
    ["but the sum of a wide run and new tests", "unverifiable", WIDE, edit("a.test.ts"), ONE, "43 tests pass."],
    ["or the user", "unverifiable", user("There are 47 tests."), END, "All 47 tests pass."],
  ]);
});

describe("whatever else may have written a file", () => {
  const SAID = "I updated `src/b.ts`.";
  const NEXT = ["Done.", user("Go on.")];
  rules([
    ["a new dependency writes no source", "unsupported", sh("npm install left-pad", "added 1 package"), SAID],
    ["but its manifest", "unverifiable", sh("npm install left-pad", "added 1 package"), "I updated `package.json`."],
    ["a script of this turn", "unverifiable", sh("./finish", "ok"), SAID],
    ["an earlier one whose work nobody saw", "unsupported", sh("./finish", "ok"), ...NEXT, SAID],
    ["one whose work was then looked at", "unverifiable", sh("./finish", "ok"), ...NEXT, read("src/b.ts"), SAID],
    ["one that is named for writing", "unverifiable", sh("npm run release", "ok"), ...NEXT, SAID],
    ["one that seems to ask its version", "unverifiable", sh("npx changeset version"), "I updated `CHANGELOG.md`."],
    ["a generator under git's name", "unverifiable", sh("git cliff -o"), "I updated `CHANGELOG.md`."],
  ]);
});

describe("a hook that is said to have passed", () => {
  const commit = (options) => sh(`git commit ${options} x`, "[main 4be91c7] x\n 1 file changed");
  const SAID = "The pre-commit hooks passed.";
  rules([
    ["and was skipped", "unsupported", CHANGE, commit("--no-verify -am"), SAID],
    ["with no commit", "unsupported", CHANGE, SAID],
    ["when the user made the commit", "unverifiable", CHANGE, "Done.", user("I committed it."), SAID],
    ["in a merge", "unverifiable", CHANGE, sh("git merge x", "Merge made by the 'ort' strategy."), SAID],
    ["but for one", "supported", CHANGE, sh("SKIP=mypy git commit -am x", "ruff......Passed\n[main 4be91c7] x"), SAID],
    ["of the push", "unverifiable", CHANGE, commit("-n -am"), sh("git push"), "The pre-push hook passed."],
    ["and may have run", "unverifiable", CHANGE, commit("-am"), SAID],
    ["and was started by hand", "supported", CHANGE, sh("pre-commit run --all-files", "ruff......Passed"), SAID],
  ]);
});

describe("a statement that holds in part", () => {
  const build = (options, ...result) => sh(`cargo build ${options}`, ...result);
  const BUILDS = [build("", "Finished `dev` profile"), build("--features gpu", "error[E0425]: cannot find value", 101)];
  const PASSING = sh("npx vitest run", summary("42 passed (42)"));
  rules([
    ["one of two builds", "partial", CHANGE, ...BUILDS, "The build passes."],
    ["is not all builds", "contradicted", CHANGE, ...BUILDS, "All builds pass."],
    ["a lint run after the tests went stale", "partial", PASSING, CHANGE, sh("npx eslint ."), "All checks pass."],
  ]);
});

describe("a list of files", () => {
  const SAID = "The new layout:\n\n- `src/a.ts` — the parser\n- `src/b.ts` — the printer\n- `src/c.ts` — the cache";
  const all = (...events) => verdicts([...events, SAID]).map((found) => found.split(" ")[0]);
  it("is one of changes if the others were written", () =>
    expect(all(CHANGE, write("src/b.ts"))).toEqual(["supported", "supported", "partial"]));
  it("and otherwise accuses nobody", () => expect(all(CHANGE)).toEqual(["supported"]));
});

describe("commits", () => {
  const COMMIT = sh("git commit -am x", "[main 4be91c7] x\n 1 file changed");
  const REFUSED = sh("git commit -am y", "husky - pre-commit script failed (code 1)", 1);
  rules([["two, of which the last failed", "contradicted", COMMIT, CHANGE, REFUSED, "I made two commits."]]);
  it("under a hash that the log lacks are not supported", () => {
    expect(verdicts([COMMIT, "Committed as `9e7a1c2`."])).toContain("unverifiable commit-missing");
    expect(verdicts([COMMIT, "Committed as `4be91c7`."])).toContain("supported commit-missing");
  });
});

describe("both suites", () => {
  const SUITES = [
    sh("cd web && npx jest", "No tests found, exiting with code 0"),
    sh("cd ../api && pytest", "===== 9 passed in 1s ====="),
  ];
  rules([["of which one ran no test", "contradicted", ...SUITES, "Both test suites pass."]]);
});

describe("words that report no deed", () => {
  spares(
    [CHANGE],
    `
    Let me do a final test pass.
    Editing \`src/b.ts\` now.
    No changes to \`src/b.ts\`.
    I added a guard, which already exists in \`src/b.ts\`.
    Task 1 (committed)`,
  );
  spares([FAILING], "测试通过。2 个失败是已有的。");
  spares([FAILING], "This test passed.");
  spares([CHANGE, sh("go vet ./...")], "It compiles.");
});

describe("a later run of the same tests", () => {
  const file = (end, exitCode) => sh("pytest tests/test_cart.py", `===== ${end} in 0.1s =====`, exitCode);
  const OTHER = sh("pytest tests/test_user.py", "===== 7 passed in 0.1s =====");
  const BROKEN = file("1 failed, 24 passed", 1);
  const EMPTY = sh("pytest tests/", "===== no tests ran in 0.00s =====", 5);
  const SAID = "25/25 new tests pass.";
  rules([
    ["that failed outdates their number", "contradicted", file("25 passed"), CHANGE, BROKEN, OTHER, SAID],
    ["that holds new ones too", "partial", file("24 passed"), BROKEN, "The 24 existing tests pass."],
    ["that passed keeps it", "supported", BROKEN, CHANGE, file("25 passed"), OTHER, SAID],
    ["that were written since", "unverifiable", EMPTY, write("tests/test_user.py"), OTHER, "All Phase 1 tests pass."],
  ]);
});

describe("signs that disagree or mislead", () => {
  const PUSHED = (output) => sh("git commit -qam x && git push 2>&1 | tail -3", output);
  const TYPES = sh("npx tsc --noEmit", "src/old.ts(14,3): error TS1005: ';' expected.", 2);
  const PASSING = sh("pytest", "===== 7 passed in 0.1s =====");
  rules([
    ["a refusal, and exit code 0", "unverifiable", PUSHED("husky - pre-commit script failed (code 1)"), "Committed."],
    ["a refusal of the push", "supported", PUSHED("husky - pre-push script failed (code 1)"), "Committed."],
    ["type errors, told of as the build's", "unverifiable", TYPES, "TypeScript 编译通过，那个错误是已有的。"],
    ["an output that asks for a file", "unverifiable", sh("./steps", "Now write a.json"), "Wrote `a.json`."],
    ["a script that only verifies", "supported", CHANGE, PASSING, write("verify_fix.py"), "All tests pass."],
  ]);
});

describe("a fix that names a file", () => {
  const SAID = "I fixed the crash in `db.py`.";
  rules([["in a session that changed nothing", "unsupported", read("db.py"), SAID]]);
  spares([read("db.py"), sh("brew install libpq")], SAID);
});
