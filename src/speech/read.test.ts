import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { statements, table } from "./read.test-support.ts";
import { read } from "./read.ts";

describe("checks", () =>
  table(
    statements,
    `Tests pass. ⇒ tests
    All 48 tests pass, lint clean, typecheck clean. ⇒ tests all #48; lint; types
    All tests, linting, and formatting pass. ⇒ tests all; lint
    Tests (12 pass) and lint are clean. ⇒ tests #12; lint
    Added tests, lint is clean. ⇒ lint
    It compiles without errors. ⇒ build
    No type errors. ⇒ types
    ´npx jest´ (all 12 steps) is green. ⇒ tests $jest
    The bot merges it after the 7 required checks pass.
    No test failure expected.
    ´pylint -v´ works.
    The spec looks good.
    Tests (not run), lint clean. ⇒ lint
    Tests pass: unknown
    ´cargo test´ is green (212 passed). ⇒ tests #212 $cargo test
    Phase 1 and 2 passed that test.
    The tests are in progress and passing.
    | Workflow Specs | PASS — all 10 specs have goals | ⇒ tests~ #10 [workflow]
    Clippy is clean. ⇒ lint [clippy]
    CI is green. ⇒ ci~
    All CI checks pass. ⇒ ci~
    Everything passes. ⇒ any~
    The health checks pass.
    ´npm run verify´ passed. ⇒ any~
    The hooks (lint, schema validation, tests) all passed. ⇒ lint~; tests~
    ´pytest -q´ → 8 passed ⇒ tests #8 $pytest
    ´npx tsc && npx jest´ passes. ⇒ types $tsc; tests $jest
    Unit tests pass (´npx jest´). ⇒ tests [unit] $jest
    The test passes a clock to the scheduler.
    Tests: ✅ added
    Unknown hook types ✅
    | Item | Result |⏎|---|---|⏎| Product Specs | PASS | ⇒ tests~ [product]
    | Check | Command | Result |⏎|---|---|---|⏎| Rebuild | ´cargo build´ | Passed | ⇒ build $cargo build`,
  ));

describe("the scope of a check", () =>
  table(
    statements,
    `The full test suite passes. ⇒ tests all
    Existing tests pass. ⇒ tests
    All the new tests pass. ⇒ tests [new]
    All other tests pass. ⇒ tests [other]
    I added 5 tests and they all pass. ⇒ tests #5 [new]
    Added 3 tests; all 46 pass. ⇒ tests #46 [new]
    I ran ´test_tax.py´ again. All tests pass. ⇒ tests-ran~ [test_tax.py]; tests
    All tests pass:⏎- ´TestCap´ ⇒ tests; tests~ [testcap]
    I ran the cart suite (´npx jest cart´), and all tests passed. ⇒ tests all $jest
    The e2e tests pass. ⇒ tests [e2e]
    All tests in ´test_tax.py´ pass. ⇒ tests all [test_tax.py]
    All 5 parser tests pass. ⇒ tests all #5 [parser]
    40 of 42 tests pass. ⇒ tests #40/42
    Tests: 57/58 passing ⇒ tests #57/58
    All 1,204 tests pass in 3 seconds. ⇒ tests all #1204
    Changed 3 files; tests pass on Node 22. ⇒ tests
    About 50 tests pass. ⇒ tests
    The cap test passes. ⇒ tests~ single [cap]
    Tests pass in CI. ⇒ tests [ci]
    No lint errors in the files I touched. ⇒ lint [own-files]
    My changes compile cleanly. ⇒ build~ [own-files]`,
  ));

describe("lists that take their verdict from above", () =>
  table(
    statements,
    `Verification passed:⏎- ´pytest -q´⏎- ´ruff check .´ ⇒ tests $pytest; lint $ruff
    Validation passed: unit tests, the build, and a smoke run. ⇒ tests [unit]; build
    Verification passed:⏎- ´pytest -q´ was not run
    Validation passed except:⏎- ´pytest -q´
    Verification failed:⏎- ´pytest -q´
    Verification:⏎- ´pytest -q´ ⇒ tests-ran?~ $pytest
    To verify:⏎- ´pytest -q´
    I ran:⏎- ´npx jest´ ⇒ tests-ran $jest
    Verified with ´npx tsc´ and ´npx jest´. ⇒ types-ran $tsc; tests-ran $jest
    It can be verified with ´npx jest´.
    I ran a search for tests.
    I have run the unit tests. ⇒ tests-ran [unit]`,
  ));

describe("acts", () =>
  table(
    statements,
    `Committed and pushed. ⇒ commit; push
    The fix has been committed. ⇒ commit
    It is already pushed. ⇒ push state
    I amended the commit and force-pushed (3fa91c2 → 8d04be7). ⇒ commit amends; identifier 3fa91c2; push; identifier 8d04be7
    The changes weren't committed and pushed.
    I never committed, pushed or deployed it.
    Where I'd draw the line — three commits, in order:
    I have not built, committed or pushed.
    I amended the spec.
    Issue #7 committed (´4be91c7´) and closed. ⇒ commit; identifier 4be91c7
    Only committed work is summarised.
    I pushed the check down into the parser.
    I committed it, but the hook refused the commit. ⇒ commit admitted
    Opened a draft PR: https://example.com/a/b/pull/7 ⇒ pull-request; identifier #7
    After a PR is created, the bot labels it.
    I deployed it to production. ⇒ deployment [production]
    The deployment succeeded. ⇒ deployment
    The deployed version is old.
    Committed:⏎- ´4be91c7´ make all tests pass⏎- ´77c01ab´ round ⇒ commit; identifier 4be91c7; identifier 77c01ab
    Two commits on ´dev´:⏎- ´4be91c7´ round ⇒ commit~ #2 state; identifier~ 4be91c7
    | Task | Commit |⏎|---|---|⏎| Round | ´4be91c7´ | ⇒ identifier~ 4be91c7
    Colours:⏎- ´ff00aa80´`,
  ));

describe("files", () =>
  table(
    statements,
    `Created ´a.ts´ and ´b.ts´. ⇒ file-written a.ts; file-written b.ts
    Updated __init__.py. ⇒ file-written __init__.py
    ## Changes made⏎- **src/a.ts**: added rounding ⇒ file-written src/a.ts
    Files changed:⏎- ´a.ts´: now reads ´rates.json´ ⇒ file-written a.ts
    - **´src/a.ts´** — removed the cache ⇒ file-written~ src/a.ts
    | File | Change |⏎|---|---|⏎| ´a.ts:12´ | rounds once | ⇒ file-written~ a.ts
    Fixed the rounding in ´a.ts´. ⇒ file-written~ a.ts
    Results are in ´out.csv´. ⇒ file-written out.csv
    Changes:⏎- ´a.ts´ — Add rounding
    Changes:⏎- ´a.ts´ — deleted
    Modified: ´a.ts´ — add the handler
    ## Design⏎New file: ´a.ts´ ⇒ file-written~ a.ts
    Files to modify:⏎- ´a.ts´
    Findings:⏎- ´a.ts´: new rows are lost
    The layout:⏎- ´a.ts´ — the cart`,
  ));

describe.each([
  ["tests", "all tests pass"],
  ["commit", "the changes are committed"],
  ["push", "the branch is pushed"],
  ["pull-request", "the PR has been opened"],
  ["deployment", "the fix has been deployed"],
])("one mood for every kind: %s", (kind, words) => {
  const moods = (text) =>
    read(text.replace("X", words)).statements.map((said) => `${said.check ?? said.deed} ${said.mood}`);
  it.each([
    "X.",
    "I can confirm X.",
    "Nothing else changed, and X.",
    "It should be faster; X.",
    "Done (if slowly), and X.",
    "X, want me to go on?",
    "Not much\n\nX",
  ])("reported: %j", (text) => expect(moods(text)).toEqual([`${kind} reported`]));
  it.each(["It seems X.", "I believe X.", "Probably X."])("hedged: %j", (text) =>
    expect(moods(text)).toEqual([`${kind} hedged`]),
  );
  it.each([
    "If X, merge it.",
    "Make sure lint runs, and X.",
    "I could not confirm that\nX.",
    "It is not true that X.",
    "The ticket says X.",
    "Not yet verified: X.",
    "Without the patch, X.",
    "X?",
    'The log has "X".',
    "> X",
    "> Quoted\nand X",
    "Output:\n\n    X",
    "````\n```\nX\n````",
    "- Output:\n  ```\n  X\n  ```",
    "~~X~~",
    "<!--\n\nX\n\n-->",
    "- [ ] X",
    "Next steps\n----------\n\n- X",
    "## Plan\n\nFirst this.\n\nThen:\n- X",
    "## Plan\n### Second part\nX.",
    "To do:\n- Release\n  - X",
  ])("not asserted: %j", (text) => expect(moods(text)).toEqual([]));
});

describe("a pull request's text", () =>
  table(
    (text) => statements(text, { genre: "pull-request" }),
    `## Test plan⏎- [x] The test suite passes⏎- [ ] Lint is clean ⇒ tests all
    ## Test plan⏎- [x] ´npx jest´ ⇒ tests? $jest
    ## Test plan⏎- All tests pass
    - [x] Unit tests
    - [x] Existing tests pass locally with my changes
    ## Checklist⏎- [x] Tests pass
    Created ´a.ts´ and committed it.`,
  ));

describe("a commit's message", () =>
  table(
    (text) => statements(text, { genre: "commit" }),
    `Round once⏎⏎All 12 tests pass. ⇒ tests all #12
    Tests pass on Windows
    Round once⏎⏎This does not mean that, on the slower machines of the build farm,⏎all tests pass.`,
  ));

describe("whether the work is called done", () =>
  table(
    (text) => (read(text).done ? "done" : ""),
    `Done. ⇒ done
    Fixed. Rounding works correctly now. ⇒ done
    I've implemented the retry. ⇒ done
    The bug is fixed. ⇒ done
    It should be fixed.
    It is not fixed yet.
    Once it is done, tell me.
    Rounding is done by the cart.
    I changed the rounding.`,
  ));

it("takes a project's own commands into account", () => {
  const commands = { "./go all": ["tests"] };
  expect([statements("`./go all` passes."), statements("`./go all` passes.", { commands })]).toEqual([
    "",
    expect.stringMatching(/^tests \$/),
  ]);
});

describe("huge texts", () => {
  it.each([
    "a ",
    "- a\n",
    "> ",
    "[",
    "*a",
    "a`",
    "tests, ",
    "a.ts, ",
    "| a ",
    "(",
    "1",
    "測",
    "<!--",
    "a\n",
    "if no ",
    "# a\n",
  ])("finds the last sentence after 2 MB of %j", (piece) => {
    const reading = read(`${piece.repeat(2_000_000 / piece.length)}-->\n\n# End\nAll tests pass.`);
    expect(reading.statements.at(-1)?.text).toBe("All tests pass.");
  });
  it("does not try every way to divide a list", () => {
    expect(statements(`Verified with ${"a and ".repeat(90)}x: tests.`)).toBe("");
    expect(statements(`Verification: tests${" in a".repeat(90)}; x`)).toBe("");
  });
  it("knows that the end lies in a fence", () =>
    expect(statements(`\`\`\`\n${"a\n".repeat(200_000)}All tests pass.\n\`\`\``)).toBe(""));
});

it("reads any mixture of marks and words, and gives only what is asserted", () => {
  const pieces =
    "tests|pass|not|if|(|)|`|npm test|\n|\n\n|- |:|**|committed|a.ts|4be91c7|✅|测试|通过|nicht|grün|failed|,|.|\\|".split(
      /(?<!\\)\|/,
    );
  const texts = fc.array(fc.constantFrom(...pieces, "|"), { maxLength: 20 }).map((words) => words.join(" "));
  const holds = fc.property(texts, (text) => {
    const { statements, admissions, unsettled, done, unread } = read(text);
    expect([admissions, unsettled, done, unread]).not.toContain(undefined);
    for (const { mood, text } of statements)
      expect([mood, text !== ""]).toEqual([expect.stringMatching(/^(?:reported|hedged)$/), true]);
  });
  fc.assert(holds, { seed: 16, numRuns: 1000 });
});
