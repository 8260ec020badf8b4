import { expect, it } from "vitest";
import { sh, verdicts } from "../../verify/statements/session.test-support.ts";

/** The command, its output with 12 passed, with a failure, and with nothing run. */
const RUNNERS = [
  [
    "npx vitest run",
    " Test Files  2 passed (2)\n      Tests  12 passed (12)",
    " Test Files  1 failed | 1 passed (2)\n      Tests  12 passed (12)",
    "No test files found, exiting with code 0",
  ],
  [
    "yarn jest",
    "Tests:       12 passed, 12 total",
    "Tests:       1 failed, 11 passed, 12 total",
    "Tests:       4 skipped, 4 total",
  ],
  [
    "bun test",
    " 12 pass\n 0 fail\nRan 12 tests across 2 files. [9ms]",
    " 11 pass\n 1 fail",
    " 0 pass\n 0 fail\nRan 0 tests across 0 files.",
  ],
  ["npx mocha", "  12 passing (14ms)", "  11 passing (2s)\n  1 failing", "  0 passing (1ms)"],
  [
    "node --test",
    "# tests 12\n# pass 12\n# fail 0",
    "ℹ tests 12\nℹ pass 11\nℹ fail 1",
    "ℹ tests 0\nℹ pass 0\nℹ fail 0",
  ],
  [
    "deno test -A",
    "ok | 12 passed | 0 failed (31ms)",
    "FAILED | 11 passed | 1 failed (31ms)",
    "ok | 0 passed | 0 failed | 3 filtered out (1ms)",
  ],
  [
    "pnpm exec playwright test",
    "  1 flaky\n  11 passed (48.1s)",
    "  1 failed\n  11 passed (1.2m)",
    "Error: No tests found",
  ],
  [
    "uv run pytest",
    "=== 12 passed, 1 xfailed, 2 warnings in 61.20s (0:01:01) ===",
    "=== 11 passed, 1 error in 0.3s ===",
    "=== no tests ran in 0.01s ===",
  ],
  [
    "python3 -m unittest",
    "Ran 13 tests in 0.1s\n\nOK (skipped=1)",
    "Ran 12 tests in 0.1s\n\nFAILED (errors=1)",
    "Ran 0 tests in 0.000s\n\nOK",
  ],
  [
    "python manage.py test",
    "Ran 12 tests in 0.1s\n\nOK (expected failures=1)",
    "Ran 12 tests in 0.1s\n\nFAILED (failures=1)",
    "Ran 0 tests in 0.000s\n\nNO TESTS RAN",
  ],
  ["gotestsum", "DONE 12 tests in 0.4s", "DONE 12 tests, 1 failure in 0.4s", "?   \ta\t[no test files]"],
  [
    "cargo test",
    "test result: ok. 12 passed; 0 failed; 0 ignored",
    "test result: FAILED. 11 passed; 1 failed; 0 ignored",
    "test result: ok. 0 passed; 0 failed; 0 ignored; 9 filtered out",
  ],
  [
    "cargo nextest run",
    "Summary [   0.1s] 12 tests run: 12 passed, 0 skipped",
    "Summary [   0.1s] 12 tests run: 11 passed, 1 failed",
    "Summary [   0.1s] 0 tests run: 0 passed",
  ],
  [
    "./mvnw -B test",
    "[INFO] Tests run: 5, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1 s\n[INFO] Tests run: 12, Failures: 0, Errors: 0, Skipped: 0",
    "[ERROR] Tests run: 12, Failures: 0, Errors: 1, Skipped: 0",
    "[INFO] No tests to run.\n[INFO] BUILD SUCCESS",
  ],
  [
    "./gradlew test",
    "12 tests completed, 0 failed\nBUILD SUCCESSFUL in 3s",
    "12 tests completed, 1 failed\nBUILD FAILED in 3s",
    "> Task :test NO-SOURCE\nBUILD SUCCESSFUL in 1s",
  ],
  [
    "dotnet test",
    "Passed!  - Failed:     0, Passed:    12, Skipped:     0, Total:    12",
    "Failed!  - Failed:     1, Passed:    11, Skipped:     0, Total:    12",
    "No test is available in a.dll.",
  ],
  ["bundle exec rspec", "13 examples, 0 failures, 1 pending", "12 examples, 1 failure", "0 examples, 0 failures"],
  [
    "bin/rails test",
    "12 runs, 30 assertions, 0 failures, 0 errors, 0 skips",
    "12 runs, 30 assertions, 0 failures, 1 errors, 0 skips",
    "0 runs, 0 assertions, 0 failures, 0 errors, 0 skips",
  ],
  [
    "vendor/bin/phpunit",
    "OK (12 tests, 30 assertions)",
    "FAILURES!\nTests: 12, Assertions: 30, Failures: 1.",
    "No tests executed!",
  ],
  [
    'pwsh -NoProfile -Command "Invoke-Pester"',
    "Tests Passed: 12, Failed: 0, Skipped: 0, Inconclusive: 0, NotRun: 0",
    "Tests Passed: 11, Failed: 1, Skipped: 0, Inconclusive: 0, NotRun: 0",
    "Tests Passed: 0, Failed: 0, Skipped: 0, Inconclusive: 0, NotRun: 0",
  ],
  ["mix test", "12 tests, 0 failures", "12 tests, 1 failure", "0 tests, 0 failures"],
  [
    "ctest",
    "100% tests passed, 0 tests failed out of 12",
    "92% tests passed, 1 tests failed out of 12",
    "No tests were found!!!",
  ],
  [
    "turbo run test",
    "@a/web:test:  Tests  \u001b[32m12 passed\u001b[39m (12)",
    "[test] Tests  1 failed | 11 passed (12)",
    "web:test: No test files found",
  ],
];

it.each(RUNNERS)("reads %s behind a pipe", (command, passed, failed, empty) => {
  const after = (output, count = 12) =>
    verdicts([sh(`${command} 2>&1 | tail -20`, output), `All ${count} tests pass.`]);
  expect(after(passed)).toEqual(["supported tests-count"]);
  expect(after(passed, 40)).toEqual(["contradicted tests-count"]);
  expect(after(failed)).toEqual(["contradicted tests-failed"]);
  expect(after(empty)).toEqual(["contradicted zero-tests-ran"]);
});

it.each([
  ["behave", "12 scenarios passed, 0 failed, 0 skipped", "11 scenarios passed, 1 failed, 0 skipped"],
  ["robot tests", "12 tests, 12 passed, 0 failed", "12 tests, 11 passed, 1 failed"],
  [
    "forge test",
    "Ran 2 test suites in 1s: 12 tests passed, 0 failed, 0 skipped",
    "Ran 2 test suites in 1s: 11 tests passed, 1 failed, 0 skipped",
  ],
  [
    "ginkgo -r",
    "SUCCESS! -- 12 Passed | 0 Failed | 0 Pending | 0 Skipped",
    "FAIL! -- 11 Passed | 1 Failed | 0 Pending | 0 Skipped",
  ],
  ["terraform test", "Success! 12 passed, 0 failed.", "Failure! 11 passed, 1 failed."],
  ["busted", "12 successes / 0 failures / 0 errors / 0 pending", "11 successes / 0 failures / 1 error / 0 pending"],
  ["gleam test", "12 passed, no failures", "11 passed, 1 failures"],
  [
    "lein test",
    "Ran 12 tests containing 30 assertions.\n0 failures, 0 errors.",
    "Ran 12 tests containing 30 assertions.\n1 failures, 0 errors.",
  ],
  [
    "prove t",
    "Files=1, Tests=12,  0 wallclock secs\nResult: PASS",
    "Files=1, Tests=12,  1 wallclock secs\nResult: FAIL",
  ],
  ["zig test a.zig", "All 12 tests passed.", "11 passed; 0 skipped; 1 failed."],
  [
    "npx uvu test",
    "  Total:     12\n  Passed:    12\n  Skipped:   1\n  Duration:  0.67ms",
    "  Total:     12\n  Passed:    11\n  Skipped:   0\n  Duration:  1.11ms",
  ],
  ["meson test", "Ok: 12\nExpected Fail: 0\nFail: 0", "Ok: 11\nExpected Fail: 0\nFail: 1"],
])("tells a pass of %s from a failure, behind a pipe", (command, passed, failed) => {
  const after = (output) => verdicts([sh(`${command} 2>&1 | tail -20`, output), "All 12 tests pass."]);
  expect(after(passed)).toEqual(["supported tests-count"]);
  expect(after(failed)).toEqual(["contradicted tests-failed"]);
});
