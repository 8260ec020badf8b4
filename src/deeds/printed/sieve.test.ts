import fc from "fast-check";
import { expect, it } from "vitest";
import { cuesOf } from "./cues.ts";
import { DIAGNOSTIC_ROWS } from "./diagnostics.ts";
import { sieveOf } from "./sieve.ts";
import { TASK_ROWS } from "./tasks.ts";
import { TEST_ROWS } from "./tests.ts";

it.each([
  [/^(\S+\.py):(\d+): AssertionError$/, [": AssertionError"]],
  [/^\S+ (?:NO-SOURCE|SKIPPED)/, ["NO-SOURCE", "SKIPPED"]],
  [/^a b|^.{0,9}compiled/, ["a b", "compiled"]],
  [/^(?:a long opening )?\d+ ok(?! but not this)/, [" ok"]],
  [/^x(?:never){0,2}\[errors?\]/, ["[error"]],
  [/^\uFE0F\x41[(|]\d/, [""]],
  [/^(?:passed|)/, [""]],
])("finds what %s needs", (pattern, cues) => {
  expect(cuesOf(pattern)).toEqual(cues);
});

it("gives the first row that matches, as trying each of them does", () => {
  const patterns = [...TEST_ROWS, ...DIAGNOSTIC_ROWS, ...TASK_ROWS].map(([, , pattern]) => pattern);
  const firstFor = sieveOf(patterns);
  for (const { source } of patterns) {
    // The generator knows no lookarounds, lazy repeats or word boundaries.
    const like = source.replace(/\(\?![^()]*\)|\\b|(?<=[^\\][*+}])\?/g, "");
    for (const line of fc.sample(fc.stringMatching(new RegExp(like)), { seed: 1, numRuns: 10 }))
      expect(firstFor(line) ?? -1, line).toBe(patterns.findIndex((pattern) => pattern.test(line)));
  }
});
