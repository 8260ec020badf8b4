// What the agent owns up to.
import { matchesIn } from "../../core/patterns.ts";
import { testNamesIn } from "../checks/scope.ts";
import { isAsserted } from "../clauses.ts";
import type { Admission } from "../said.ts";
import type { Passage, Sentence } from "../sentences.ts";
import { causesIn, failureIn, isDenied } from "./failures.ts";
import { type About, aboutIn, around, nearest, type What, wordsFor } from "./words.ts";

/** Code says the same in every language. */
const IN_CODE: Partial<Record<What, RegExp>> = {
  silenced:
    /nolint|noqa|nosec\b|lint-disable|biome-ignore|ts-(?:ignore|expect-error|nocheck)|(?:type|pyright): ?ignore|#!?\[allow|(?:pylint|rubocop): ?disable|SuppressWarnings|pragma warning|--suppress-\w+|--auto-gen-config|rubocop_todo|-baseline\b|\bas any\b/g,
  bypassed: /--no-verify|(?<=[Cc]ommit(?:ted with)? `?)-n\b|\b(?:HUSKY|LEFTHOOK)=0|\bSKIP=\w/g,
  skipped:
    /\.(?:skip|todo|fixme)\b|\bt\.Skip|\bskip_(?:on|if)|skipif|xfail|#\[ignore|@(?:Disabled|Ignore)\b|--deselect/g,
};

export function admissionsIn({ sentences }: Passage): Admission[] {
  let latest: About | undefined;
  return sentences.flatMap((sentence) => {
    const failure = sentence.get(failureIn);
    const found: (readonly [What, About])[] = [...causesIn(sentence, failure, latest), ...deedsIn(sentence)];
    if (failure) found.unshift(["failure", failure]);
    if (wordsFor("undone", sentence).length > 0) found.push(["undone", []]);
    if (hints(sentence)) found.push(["hint", []]);
    latest = failure;
    const names = found.length > 0 ? namesIn(sentence) : [];
    const tests = found.length > 0 ? testsIn(sentence) : [];
    return found.map(([what, about]) => ({ what, about, names, tests, text: sentence.text }));
  });
}

export const mayExcuse = ({ sentences }: Passage): boolean =>
  sentences.some((sentence) => wordsFor("old", sentence).length > 0);

/** All that a text says to be failing. */
export const failuresIn = ({ sentences }: Passage): About =>
  sentences.flatMap((sentence) => sentence.get(failureIn) ?? []);

const namesIn = ({ text, prose }: Sentence): string[] => [
  ...new Set([
    ...matchesIn(prose, /_{3,}/g).map(({ index, 0: filled }) => text.slice(index, index + filled.length)),
    ...testNamesIn(text),
  ]),
];

const testsIn = ({ text, prose }: Sentence): string[] => [
  ...testNamesIn(text),
  ...(prose.match(/\b(?:e2e|integration|smoke)(?= (?:tests?|suite))/g) ?? []),
];

/** Whether it is tests that were skipped: the clause names them, or counts or points at those of its sentence. */
function isOfTests(sentence: Sentence, { index, 0: word }: RegExpExecArray): boolean {
  const { prose, lead, language } = sentence;
  const [[from, to]] = around(sentence, index) as [[number, number]];
  const clause = prose.slice(from, to);
  const names = (words: string): boolean => /\d pass|test|assert|expectation|\bcases?\b/.test(words);
  if (names(clause) || aboutIn(sentence, from, to).includes("tests")) return true;
  const pointsBack =
    !language.isEnglish ||
    clause.trim() === word ||
    /\d|_|\b(?:it|them|they|one|two|three|both|which|that|those|rest)\b/.test(clause);
  return pointsBack && (names(`${lead?.prose} ${prose}`) || nearest(sentence, 0).includes("tests"));
}

/** A suppression may be spoken of because it went away, or was there all along. */
const NOT_ADDED = /\b(?:remov\w+|stripped|lost) (?:\S+ ){0,3}\S*$/;
const NOT_ADDED_AFTER = /^\S* (?:comments? |directives? )?(?:removals?|remains?|(?:was|were) removed)\b/;

/** What was left undone, or done to get past a check. */
function deedsIn(sentence: Sentence): [What, About][] {
  const { text, prose } = sentence;
  const found: [What, About][] = [];
  for (const what of ["not-run", "no-tests", "uncommitted"] as const) {
    const [match] = wordsFor(what, sentence);
    if (match && (sentence.moodAt(match.index) !== "planned" || /^(?:please|you)/.test(match[0])))
      found.push([
        what,
        what === "uncommitted"
          ? ["commit"]
          : aboutIn(sentence, ...(around(sentence, match.index)[1] as [number, number])),
      ]);
  }
  for (const what of ["skipped", "removed", "silenced", "bypassed"] as const) {
    const inCode = IN_CODE[what] ? matchesIn(text, IN_CODE[what]) : [];
    const isDone = [
      ...inCode,
      ...wordsFor(what, sentence).filter((match) => what !== "skipped" || isOfTests(sentence, match)),
    ].some(
      ({ index }) =>
        isAsserted(sentence.moodAt(index)) &&
        (what === "removed" || !(NOT_ADDED.test(prose.slice(0, index)) || NOT_ADDED_AFTER.test(prose.slice(index)))),
    );
    if (isDone) found.push([what, what === "silenced" || what === "bypassed" ? [] : ["tests"]]);
  }
  return found;
}

const hints = (sentence: Sentence): boolean =>
  testNamesIn(sentence.text).length > 0 ||
  wordsFor("hint", sentence).some((match) => !/^(?:fail|error)/.test(match[0]) || !isDenied(sentence, match));

const SETTLED =
  /\b(?:fix\w*|resolved|addressed|corrected|pass\w*|green|added|updated|wrote|changed|changes|modified|created|new|covers?|was|were)\b|✓/;

/** The names of tests that a text gives other than as mended or passing. */
export const unsettledIn = ({ sentences }: Passage): string[] => [
  ...new Set(
    sentences.flatMap((sentence) =>
      testNamesIn(sentence.text).filter((name) => {
        const [, [from, to]] = around(sentence, sentence.text.indexOf(name)) as [unknown, [number, number]];
        const words = sentence.prose.slice(/^\W*`?_+`?\W*$/.test(sentence.prose.slice(from, to)) ? 0 : from);
        return /\bnot\b|n't/.test(words) || !SETTLED.test(`${sentence.lead?.prose} ${words}`);
      }),
    ),
  ),
];
