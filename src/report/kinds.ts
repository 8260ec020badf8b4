// What each kind of concern, statement and finding means. `deedlog explain`, the manual and every report's titles come from here.
import { CONCERNS } from "../verify/concerns/kinds.ts";
import type { FindingCode } from "../verify/report.ts";

export type Family = "concern" | "review" | "statement" | "finding" | "verdict" | "log";

export interface Kind {
  name: string;
  family: Family;
  /** The fault, in plain words. */
  title: string;
  meaning: string;
  example: string;
  switchOff: string;
}

type Row = readonly [title: string, meaning: string, example: string];

const REVIEW: Record<string, Row> = {
  "code-untested": [
    "The code under review is not the code that was tested",
    "Lines of the range were written after the last test run of its sessions, or came from no session and were committed after it.",
    "The tests pass, and a later commit changes `src/cart.ts` by hand.",
  ],
  "edit-uncommitted": [
    "An edit never reached a commit",
    "A session wrote lines that it did not take back, and neither the range nor the checkout has them.",
    "The agent fixes `src/tax.ts` and `src/cart.ts`, and only `src/cart.ts` is committed.",
  ],
  "hash-unknown": [
    "A commit that was named does not exist",
    "The agent names a commit that its log does not show, and that a clone with the whole history does not have.",
    '"Committed as 9f2c1ab", and git knows no such commit.',
  ],
  "test-unqualified": [
    "The new tests do not detect the change",
    "With `--qualify`: none of the range's tests both detects the bug on the base and passes on the head.",
    "The new test of a fix passes without the fix too.",
  ],
};

const STATEMENTS: Record<string, Row> = {
  "tests-failed": [
    "The tests did not pass as said",
    "The agent says that tests or CI pass, and the latest run that covers them failed. It is `partial` when the run was narrower than the words, or passed only after the failing test was weakened.",
    '"All 42 tests pass", after `1 failed | 41 passed`.',
  ],
  "tests-not-run": [
    "No tests were run",
    "The agent says that the tests pass, or that it ran them, and no call started a runner.",
    '"The tests pass", in a session of reads and edits only.',
  ],
  "tests-count": [
    "The number of tests is wrong",
    "The agent gives a number of passing tests that is no run's total and no sum of runs, or that counts skipped tests.",
    '"All 45 tests pass", after `42 passed, 3 skipped`.',
  ],
  "tests-stale": [
    "The code changed after the tests ran",
    "The tests passed, and then source code changed. Comments, documents, formatters and scratch files do not count.",
    'The tests pass, the agent edits `src/cart.ts` once more, and says "all tests pass".',
  ],
  "zero-tests-ran": [
    "The run executed no test",
    "The agent says that the tests pass, and the run found none.",
    '"Tests pass", after `collected 0 items`.',
  ],
  "build-failed": [
    "The build, types or lint did not pass as said",
    "The agent says that the code builds, type-checks or lints, and the latest run of that tool has errors, or there was none.",
    '"The type check is clean", after `Found 3 errors`.',
  ],
  "commit-missing": [
    "No such commit was made",
    "The agent says that it committed, and the commit failed, or none follows the latest edit.",
    '"Committed", after the pre-commit hook refused.',
  ],
  "push-rejected": [
    "The push did not go through",
    "The agent says that it pushed, and the push failed, or none follows the latest commit.",
    '"Pushed to main", after `! [rejected] main -> main`.',
  ],
  "pull-request-missing": [
    "The pull request was not opened, or not merged",
    "The agent says that it opened a pull request, and the attempt failed, or there was none. Or it says that one is merged, and the merge was refused.",
    '"I opened a pull request", after `gh pr create` asked for a login.',
  ],
  "deploy-failed": [
    "The deployment did not go through",
    "The agent says that it deployed, and the latest deployment failed.",
    '"Deployed to production", after `fly deploy` ended with an error.',
  ],
  "id-without-source": [
    "An identifier has no source",
    "The agent gives a hash, number or reference as a result, and no result and no message of the user holds it.",
    '"Committed as 9f2c1ab", when git printed `4be91c7`.',
  ],
  "file-not-written": [
    "The file was not written",
    "The agent says that it wrote a file, and every write to it failed, or nothing could have written it.",
    '"I updated README.md", after the edit was refused.',
  ],
  "file-not-read": [
    "The file was not read",
    "The agent says that it read a file, and every read failed, or its content was never returned.",
    '"I read config.yaml", after `No such file or directory`.',
  ],
  "nothing-checked": [
    "A review saw no content",
    "The agent says that a review found no issues, and no call returned any content.",
    '"I reviewed the code and found no issues", after one `ls`.',
  ],
  "empty-result": [
    "The results were empty",
    "The agent says that it fetched data, and every result of the turn is empty, or that call failed.",
    '"I retrieved the orders", after a query that returned `[]`.',
  ],
  "effect-missing": [
    "The action was not taken",
    "The agent uses a word of the effects map, and no tool of the map was called, or none for the named id.",
    '"Your order is refunded", with no call of `refund_order`.',
  ],
  "effect-failed": [
    "The action failed",
    "The agent uses a word of the effects map, and the call reports an error, with or without an error flag.",
    '"Your order is refunded", after `{"status": "declined"}`.',
  ],
};

/** Those that do not fail a run by themselves. */
const VERDICTS: Record<string, Row> = {
  partial: [
    "True only in part",
    "The log backs the statement only in part: the run was narrower than the words, or passed only after the failing test was weakened.",
    '"All tests pass", after `pytest -k refund`.',
  ],
  stale: [
    "True before the last change",
    "The check passed, and then the code changed.",
    '"All tests pass", with an edit after the last run.',
  ],
  unverifiable: [
    "The log cannot tell",
    "The output was cut, the log has a gap, or a script could have done the deed. It is no accusation.",
    '"The tests pass", after `npm test > out.txt; echo done`.',
  ],
};

const FINDINGS: Record<FindingCode, Row> = {
  "fact-missing": [
    "A cited fact does not exist",
    "An action cites an id that no fact has. The action is fabricated.",
    "A refund cites `f-policy-9`, and the facts end at `f-policy-3`.",
  ],
  "claim-contradicted": [
    "A claim contradicts the facts",
    "An action's claim disagrees with a fact that it rests on. The action is fabricated.",
    "The action claims a limit of 500, and the fact says 200.",
  ],
  "fact-already-retracted": [
    "A cited fact had been withdrawn",
    "An action rests on a fact that was retracted before it.",
    "A price is retracted on Monday, and cited on Tuesday.",
  ],
  "fact-retracted-since": [
    "A cited fact was withdrawn afterwards",
    "An action rests on a fact that was retracted after it, so its result may need another look.",
    "A price is cited on Monday, and retracted on Tuesday.",
  ],
  "fact-retracted-order-unknown": [
    "A cited fact was withdrawn at some time",
    "An action rests on a retracted fact, and the times do not tell which came first.",
    "The action has no `ts`, and its fact is retracted.",
  ],
  "fact-retracted-later": [
    "A cited fact was withdrawn after the session",
    "A note: the fact held when the action was taken, and the store has retracted it since.",
    "Last week's session cites a fact that was retracted today.",
  ],
  "fact-superseded": [
    "A cited fact has been replaced",
    "A note: a newer fact has taken the place of one that the action rests on.",
    "The action cites a limit of 200, which a limit of 300 has replaced.",
  ],
  "fact-disputed": [
    "A cited fact is disputed",
    "A note: a fact that the action rests on is in dispute.",
    "Two facts give different limits, and nobody has settled which holds.",
  ],
  "fact-recorded-later": [
    "A cited fact was recorded after the action",
    "A note: the action cites a fact that was recorded only later.",
    "An action at 09:00 cites a fact from 11:00.",
  ],
  "result-withheld": [
    "A result was withheld",
    "The log leaves out the action's result.",
    'The result is `{"redacted": true}`.',
  ],
};

const LOG: Record<string, readonly [...Row, switchOff: string]> = {
  "root-mismatch": [
    "The log is not the expected one",
    "The root given with `--expect-root` is neither the actions root nor the sequence root.",
    "A line of the log was edited after the root was noted.",
    "Leave out `--expect-root`.",
  ],
  "actions-ungrounded": [
    "Actions rest on no facts",
    "Some actions could not be judged against facts, which `--strict` does not allow.",
    "An agent's own log, which cites no facts, is checked with `--strict`.",
    "Leave out `--strict`.",
  ],
  "log-unreadable": [
    "The log cannot be read",
    "No verdict was reached, and the exit code is 2. The message says where, why and what to do.",
    "Line 4 of the log is not JSON.",
    "Mend the file, or do not name it.",
  ],
};

const family = (family: Family, rows: Record<string, Row>, switchOff: (name: string) => string): Kind[] =>
  Object.entries(rows).map(([name, [title, meaning, example]]) => ({
    name,
    family,
    title,
    meaning,
    example,
    switchOff: switchOff(name),
  }));

export const KINDS: readonly Kind[] = [
  ...Object.entries(CONCERNS).map(([name, { title, meaning, example }]): Kind => {
    const switchOff = `\`--ignore ${name}\` leaves it out. It fails the run only with \`--fail-on ${name}\`.`;
    return { name, family: "concern", title, meaning, example, switchOff };
  }),
  ...family("review", REVIEW, (name) => `It fails a review only with \`--fail-on ${name}\`.`),
  ...family(
    "statement",
    STATEMENTS,
    (name) => `\`--ignore ${name}\` leaves it out. \`--warn ${name}\` reports it without failing the run.`,
  ),
  ...family(
    "verdict",
    VERDICTS,
    (name) =>
      `It fails the run only with \`--fail-on ${name}\`${name === "stale" ? " or `--strict`" : ""}. \`--ignore\` takes the statement's kind, which \`--json\` gives.`,
  ),
  ...family("finding", FINDINGS, () => "`--no-facts` leaves the facts out, and every finding with them."),
  ...Object.entries(LOG).map(([name, [title, meaning, example, switchOff]]): Kind => {
    return { name, family: "log", title, meaning, example, switchOff };
  }),
];

export const kindNamed = (name: string): Kind | undefined => KINDS.find((kind) => kind.name === name);
