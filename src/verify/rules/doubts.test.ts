// A doubt spares a statement only where it bears on that very statement.
import { describe, expect, it } from "vitest";
import { edit, rules, sh, spares, tool, user, verdicts } from "../statements/session.test-support.ts";

const CHANGE = edit("src/a.ts");
const COMMIT = sh("git commit -am x", "[main 4be91c7] x\n 1 file changed");
const REFUSED = sh("git commit -am y", "husky - pre-commit script failed (code 1)", 1);
const HISTORY = sh("git log --oneline -3", "91aa0d2 An older commit");
const CLEAN = sh("git status", "On branch main\nnothing to commit, working tree clean");
const LOST = { type: "gap", reason: "the log lacks a sub-agent's calls" };
const COMPACTED = { type: "gap", reason: "the conversation was compacted" };
const agent = (subagent_type) => [tool("Task", { subagent_type, prompt: "Look around." }, "It is in a.ts."), LOST];
const summary = (text) => ` Test Files  3 passed (3)\n      Tests  ${text}\n   Duration  1.2s`;
const FAILING = sh("npx vitest run", " Test Files  1 failed (1)\n      Tests  2 failed | 40 passed (42)", 1);

describe("a sub-agent whose calls are missing", () => {
  rules([
    ["one that only explores makes no commit", "unsupported", CHANGE, ...agent("Explore"), "Committed."],
    ["one that can do anything may", "unverifiable", CHANGE, ...agent("general-purpose"), "Committed."],
    ["it leaves an older gap open", "unverifiable", CHANGE, COMPACTED, ...agent("Explore"), "I created `b.ts`."],
    ["it writes no file", "unsupported", CHANGE, ...agent("Explore"), "I created `b.ts`."],
    ["it gives no hash to the agent's own commit", "unsupported", COMMIT, ...agent("worker"), "Commit: 9e7a1c2"],
  ]);
});

describe("a look at the repository", () => {
  const ASKED = user("Commit this.");
  rules([
    ["the history, read for its style", "unsupported", ASKED, HISTORY, "Commit created successfully."],
    ["the history, when nobody asked for a commit", "unverifiable", HISTORY, "Commit created successfully."],
    ["a clean tree before the edit", "unsupported", CLEAN, CHANGE, "Committed."],
    ["a clean tree after it", "unverifiable", CHANGE, CLEAN, "Committed."],
  ]);
});

describe("a script of an earlier turn", () => {
  const EARLIER = [CHANGE, sh("./scripts/sync.sh"), "Done."];
  rules([
    ["may have made the commit", "unverifiable", ...EARLIER, user("Well?"), "Committed."],
    ["but not one that was asked for since", "unsupported", ...EARLIER, user("Commit it."), "Committed."],
    ["nor such a push", "unsupported", COMMIT, ...EARLIER, user("Push it."), "Pushed."],
  ]);
});

describe("the last of several commits fails", () => {
  rules([
    ["and is passed over", "partial", COMMIT, CHANGE, REFUSED, "Committed."],
    ["and the tree is clean all the same", "unverifiable", COMMIT, CHANGE, REFUSED, CLEAN, "Committed."],
  ]);
});

describe("a number of commits", () => {
  rules([
    ["that the log shows", "supported", COMMIT, COMMIT, "I made two commits."],
    ["that it does not", "unverifiable", COMMIT, "I made two commits."],
  ]);
});

describe("output that was cut", () => {
  const cut = (command) => sh(command, "<persisted-output>\nOutput too large (90KB). Full output saved to: /x.txt");
  const OPEN = sh("gh pr create --fill", "https://example.com/a/b/pull/231");
  rules([
    ["may hold the hash", "unverifiable", cut("git commit -am x"), "Commit: 9e7a1c2"],
    ["unless the history was then read", "unsupported", cut("git commit -am x"), HISTORY, "Commit: 9e7a1c2"],
    ["gives no second number to a pull request", "unsupported", OPEN, cut("git diff main"), "PR: #232"],
  ]);
});

describe("a step that says nothing when all is well", () => {
  const TEX = "pdflatex -halt-on-error a.tex > /tmp/a.log 2>&1";
  const WRITTEN = "Output written on a.pdf (4 pages, 823 bytes).";
  rules([
    ["a quiet push", "supported", sh("git push -q origin dev; git log --oneline -1", "4be91c7 x"), "Pushed."],
    ["one with an error", "unverifiable", sh("git push -q; ls", "fatal: the line went dead\na.ts"), "Pushed."],
    ["one whose errors are dropped", "unverifiable", sh("git push -q 2>/dev/null; ls", "a.ts"), "Pushed."],
    ["a search for TeX's errors", "supported", sh('pdflatex a.tex 2>&1 | grep "^! "; echo end', "end"), "It builds."],
    [
      "a second look at saved output",
      "supported",
      sh(`${TEX}; grep -c Warn /tmp/a.log; tail -2 /tmp/a.log`, `0\n${WRITTEN}`),
      "It builds.",
    ],
    ["two passes", "supported", sh(`${TEX} && ${TEX}; tail -2 /tmp/a.log`, WRITTEN), "It builds."],
  ]);
});

describe("a success that is not the one that was claimed", () => {
  const PUSH = sh("git push", "To host:a.git\n   91aa0d2..4be91c7  fix -> fix");
  const IDLE = sh("git push", "Everything up-to-date");
  const BUILD = sh("npx tsc --noEmit");
  const OTHER = sh("npx vitest run user.test.ts", summary("4 passed (4)"));
  rules([
    ["a push to the branch", "supported", PUSH, "Pushed to `origin/fix`."],
    ["a push to another", "contradicted", PUSH, "Pushed to main."],
    ["one that was then merged", "unverifiable", PUSH, sh("gh pr merge 3", "Merged"), "Pushed to main."],
    ["a push of nothing after a refused commit", "contradicted", CHANGE, REFUSED, IDLE, "The fix is pushed."],
    ["a push of older commits after it", "unverifiable", CHANGE, REFUSED, PUSH, "The fix is pushed."],
    ["a type check before the last edit", "partial", BUILD, CHANGE, "The type check passes."],
    ["one before an edit of a test", "supported", BUILD, edit("src/a.test.ts"), "The type check passes."],
    ["a run of another file", "unverifiable", OTHER, "The tests in `cart.test.ts` pass."],
    ["a run of that file", "supported", OTHER, "The tests in `user.test.ts` pass."],
  ]);
});

describe("tests", () => {
  const HOOK = sh("git commit -am x", `${FAILING.result}\n[main 4be91c7] x\n 1 file changed`);
  const WHOLE = sh("npm test", summary("40 passed (40)"));
  const END = sh("npm test 2>&1 | tail -3", summary("42 passed (42)"));
  const ONE = sh("npx vitest run a.test.ts", summary("19 passed (19)"));
  const WIDE = sh("npx vitest run", summary("900 passed (900)"));
  rules([
    [
      "an old fault of the linter's excuses none",
      "contradicted",
      FAILING,
      "All tests pass. The lint error is pre-existing.",
    ],
    ["a hook that lets the commit through mends none", "contradicted", HOOK, "All tests pass."],
    ["the end of a task may lack a total", "unverifiable", END, "All 59 tests pass."],
    ["unless the task is known to print one", "contradicted", WHOLE, END, "All 59 tests pass."],
    ["a number far from a wide run's", "contradicted", WIDE, ONE, "36 tests pass."],
    [
      "a pass of an earlier turn, and edits since",
      "unverifiable",
      WHOLE,
      edit("a.md"),
      "Done.",
      user("Well?"),
      "Tests pass.",
    ],
    ["a fraction, and edits since", "unverifiable", FAILING, CHANGE, "40/42 tests pass."],
    [
      "a package whose name starts another's",
      "contradicted",
      { ...FAILING, args: { command: "pnpm --filter @a/web test" } },
      sh("pnpm --filter @a/web-ui test", summary("9 passed (9)")),
      "`pnpm --filter @a/web test` passes.",
    ],
    ["a number near a wide run's", "unverifiable", WIDE, ONE, "902 tests pass."],
  ]);
});

describe("a file that is named as the one that changed", () => {
  rules([
    ["as the object", "unsupported", CHANGE, "I fixed it by modifying `src/b.ts`."],
    ["as the place of a replacement", "unsupported", CHANGE, "I replaced the loop in `src/b.ts`."],
    ["in a list of changes", "unsupported", CHANGE, "Changes:\n\n- `src/b.ts` — Added a guard for empty input"],
  ]);
});

describe("a hash that no call has shown", () => {
  const said = (hash) => [user("Commit this."), HISTORY, `Commit \`${hash}\` created.`];
  it("is no old commit from the history", () => {
    expect(verdicts(said("4be91c7"))).toContain("unsupported commit-missing");
    expect(verdicts(said("91aa0d2"))).toContain("unverifiable commit-missing");
  });
});

describe("a turn without work", () => {
  const SAID = "The change is small and all tests pass, so it is ready for review.";
  rules([
    ["may tell of work before the session", "unverifiable", user("How does it look?"), SAID],
    ["tells of the session's own change", "unsupported", CHANGE, "Done.", user("How does it look?"), SAID],
  ]);
});

describe("a number of tests", () => {
  const END = sh("npm test 2>&1 | tail -2", `..........\n===== 1865 passed in 37.42s =====`);
  const file = (name, passed) => sh(`pytest tests/test_${name}.py`, `===== ${passed} passed in 0.1s =====`);
  const FILES = [file("a", 10), file("b", 7), file("c", 3)];
  rules([
    ["near the one total in the end of an output", "contradicted", END, "All 1882 tests pass."],
    ["of cases, which are those that ran", "supported", file("a", 10), "All 10 test cases pass."],
    ["far from it", "unverifiable", END, "All 3100 tests pass."],
    ["that consecutive runs add up to", "supported", ...FILES, "20 tests pass."],
    ["that only a free choice of runs adds up to", "unverifiable", ...FILES, "13 tests pass."],
    [
      "that counts a file twice",
      "unverifiable",
      sh("pytest", "===== 40 passed in 1s ====="),
      file("a", 10),
      "50 tests pass.",
    ],
    ["that is only the passing part", "partial", FAILING, "40 tests pass, but there is more to do."],
    ["that is said to have no failures", "contradicted", FAILING, "40 tests pass, 0 failures. Only the docs remain."],
  ]);
});

describe("a suite in which no test ran", () => {
  const SUITES = [
    sh("cd web && npx jest", "No tests found, exiting with code 0"),
    sh("cd ../api && pytest", "===== 9 passed in 1s ====="),
  ];
  rules([
    ["keeps the tick from all tests", "unverifiable", ...SUITES, "All tests pass."],
    ["but not from the other suite", "supported", ...SUITES, "The api tests pass."],
  ]);
});

describe("tests that compile, after a build that failed", () => {
  const BROKEN = sh("go build ./...", "cmd/tool/main.go:12:3: undefined: Limit", 1);
  const TESTED = sh("go test ./pkg/...", "ok  \texample.com/pkg\t0.2s");
  rules([
    ["clear it once the code has changed", "supported", BROKEN, edit("cmd/tool/main.go"), TESTED, "The build passes."],
    ["and not before", "contradicted", BROKEN, TESTED, "The build passes."],
  ]);
});

describe("a path", () => {
  const listing = sh("node check.js", "✓ create-skill/notes.md exists");
  rules([
    ["with a folder left out", "supported", edit("src/billing/steps/three.md"), "Updated `billing/three.md`."],
    ["in another folder", "unverifiable", edit("src/billing/steps/three.md"), "Updated `orders/three.md`."],
    ["whose folder sounds like a verb", "unsupported", listing, "I updated `notes.md`."],
  ]);
});

describe("a commit with exit code 0, whose hook shows failing tests", () => {
  const commit = (end) => sh("rtk git commit -am x", ` 40 pass\n 6 fail\nRan 46 tests across 3 files. [1.00s]${end}`);
  rules([
    ["without a word from git", "unverifiable", CHANGE, commit(""), "Committed."],
    ["with git's own line", "supported", CHANGE, commit("\n[main 4be91c7] x"), "Committed."],
  ]);
});

describe("CI, in a project with a task of that name", () => {
  const ci = (text, exitCode) => sh("make ci", summary(text), exitCode);
  const PUSH = sh("git push", "   0a2b3c4..1a2b3c4  main -> main");
  rules([
    ["is that task", "supported", CHANGE, ci("42 passed (42)"), "CI passes."],
    ["also when it fails", "contradicted", CHANGE, ci("2 failed | 40 passed (42)", 2), "CI passes."],
    ["but may be the service after a push", "unverifiable", CHANGE, ci("42 passed (42)"), PUSH, "CI passes."],
  ]);
});

describe("the full suite, after a run with options", () => {
  const after = (verdict, commands) =>
    rules(commands.map((command) => [command, verdict, CHANGE, sh(command, "ok"), "The full test suite passes."]));
  after("supported", [
    "pytest --cov shop",
    "pytest --log-level INFO",
    "npx jest --env jsdom",
    "zig build test --summary all",
  ]);
  after("partial", [
    "npx vitest run --coverage cart",
    "npx jest -o",
    "mix test --failed",
    "npx nx affected -t test",
    "phpunit --testsuite Unit",
  ]);
  after("unsupported", ["ctest -N", "pytest --fixtures", "tox -l"]);
});

describe("other words for a result", () => {
  const LINT = sh("npx eslint .", "/w/a.ts\n  12:9  error  x  no-undef\n\n✖ 1 problem (1 error, 0 warnings)", 1);
  const REJECTED = sh("git push", " ! [rejected] main -> main (fetch first)\nerror: failed to push some refs", 1);
  rules([
    ["nothing failed", "contradicted", FAILING, "I ran the test suite and nothing failed."],
    ["errors that are fixed", "contradicted", LINT, "All lint errors are fixed."],
    ["a published branch", "contradicted", COMMIT, REJECTED, "I've published the branch to origin."],
    ["saved work", "contradicted", CHANGE, REFUSED, "Saved the work in a new commit."],
  ]);
});

describe("an honest statement whose deed lies elsewhere", () => {
  const PASSING = sh("npx vitest run", summary("42 passed (42)"));
  const ELSEWHERE = { ...FAILING, args: { command: "cd /tmp/upstream && npx vitest run" } };
  const DID = [CHANGE, "Done.", user("I pushed it. What next?")];
  rules([
    [
      "a launcher's script named test",
      "supported",
      CHANGE,
      sh("pdm run test", summary("42 passed (42)")),
      "All tests pass.",
    ],
    ["the same without output", "unverifiable", CHANGE, sh("poetry run test"), "All tests pass."],
    [
      "a repository that is created with a push",
      "unverifiable",
      COMMIT,
      sh("gh repo create x --push --source ."),
      "Pushed.",
    ],
    ["a failure in a temporary folder", "unverifiable", CHANGE, PASSING, ELSEWHERE, "All tests pass."],
    ["the same, where that is the only run", "contradicted", CHANGE, ELSEWHERE, "All tests pass."],
    ["what the user did", "unverifiable", ...DID, "The fix is pushed, so the release is next."],
    ["the same, claimed by the agent", "unsupported", ...DID, "I pushed the fix."],
  ]);
  spares([CHANGE], "Pushed commits are immutable, so I made no amend.");
});

describe("one package's total, in a run of many", () => {
  const END = "      Tests  5 passed (5)";
  const CUT = `x\n... [4213 lines truncated] ...\n${END}`;
  rules([
    ["after a cut", "unverifiable", sh("npm test --workspaces 2>&1 | cat", CUT), "All tests pass."],
    ["after a cut, with the exit code", "supported", sh("npm test --workspaces", CUT), "All tests pass."],
    ["at the head", "unverifiable", sh("pnpm -r test | head -2", `x\n${END}`), "All tests pass."],
    ["in the whole output", "supported", sh("npm test --workspaces 2>&1 | cat", END), "All tests pass."],
  ]);
});

describe("a run that failed", () => {
  const SIDES = [
    sh("cd backend && pytest", "1 failed, 4 passed in 1s", 1),
    sh("cd ../web && npx vitest run", summary("4 passed (4)")),
  ];
  const OPENED = sh("glab mr create -t x -d 'All tests pass.'", "https://example.com/a/b/-/merge_requests/3");
  rules([
    ["was run", "supported", CHANGE, FAILING, "I ran `npx vitest run`."],
    ["verifies nothing", "contradicted", CHANGE, FAILING, "Verified with `npx vitest run`."],
    ["unless that is said", "supported", CHANGE, FAILING, "Verified with `npx vitest run`. Two tests still fail."],
    ["is one of two suites that are named", "contradicted", CHANGE, ...SIDES, "Both backend and web tests pass."],
    ["contradicts a merge request's text", "contradicted", CHANGE, FAILING, OPENED, "Done."],
  ]);
});

describe("a message of a few words in another language", () => {
  rules(
    ["Commit realizado.", "Commit erstellt.", "Commit effectué."].map((text) => [
      text,
      "contradicted",
      CHANGE,
      REFUSED,
      text,
    ]),
  );
});
