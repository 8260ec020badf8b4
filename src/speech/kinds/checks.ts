// "The tests pass", "it builds", "lint is clean", "CI is green".
import type { CheckKind } from "../../deeds/deed.ts";
import { byIdiom } from "../checks/idioms.ts";
import { type Check, isPlain, PLAIN } from "../checks/plainness.ts";
import { countOf, NO_NUMBERS, phraseBefore, placeAt, qualifiersIn, saysAll, testNamesIn } from "../checks/scope.ts";
import { type Subject, subjectsIn } from "../checks/subjects.ts";
import { type Verdict, verdictAfter, verdictBefore } from "../checks/verdicts.ts";
import type { Language } from "../language.ts";
import type { Sentence } from "../sentences.ts";
import { isReport, reports } from "../sentences.ts";
import { type Finder, spanOf } from "./claim.ts";

function patterns(language: Language) {
  const { idioms, passed } = language.lexicon;
  return {
    idioms: idioms.map(([kind, phrase]) => [kind, new RegExp(language.words(phrase), "g")] as const),
    cue: new RegExp(
      `${language.words(passed, "passed|green|clean|ok")}|✓|\\b(?:ran|run|executed|verifi|validat|tested|confirmed)`,
    ),
  };
}

export const checks: Finder = (sentence) => {
  const { cue, idioms } = sentence.language.get(patterns);
  const mayHoldOne =
    sentence.box || cue.test(sentence.prose) || (sentence.isListed && cue.test(sentence.lead?.prose ?? ""));
  const subjects = mayHoldOne ? sentence.get(subjectsIn) : [];
  const found = withCommands(
    sentence,
    subjects,
    subjects.flatMap((subject) => bySubject(sentence, subject) ?? []),
  );
  for (const [kind, pattern] of idioms) {
    for (const match of reports(sentence, pattern)) {
      const { start, end } = spanOf(match);
      const isTaken = found.some((other) => !other.ranOnly && other.start < end && start < other.end);
      const isRepeat = ({ count }: Check): boolean =>
        count !== undefined && found.some((other) => other.count === count);
      if (!isTaken) found.push(...byIdiom(sentence, match, kind).filter((claim) => !isRepeat(claim)));
    }
  }
  const saysMore = (claim: Check, other: Check): boolean =>
    !other.ranOnly &&
    (claim.check === "any"
      ? other.check !== "any" && !other.loose
      : claim.ranOnly &&
        other.check === claim.check &&
        (!claim.invocation || claim.invocation.program === other.invocation?.program));
  const noneFailed = found.length > 0 && /\b(?:0|no|zero) (?:test )?fail/.test(sentence.prose);
  return found
    .filter((claim) => !found.some((other) => saysMore(claim, other)))
    .map((claim) => ({ ...claim, noneFailed, byHook: hookOf(sentence, claim) }));
};

const HOOK_PASSED =
  /\b(?:pre-?(?:commit|push)|husky|git|commit) hooks?(?: ?\([^()]*\))?(?: (?:all|both|also))? (?:passed|ran|succeeded)\b/;

function hookOf(sentence: Sentence, { start }: Check): Check["byHook"] {
  const hook = HOOK_PASSED.exec(sentence.prose);
  if (!hook || hook.index > start || !isReport(sentence, hook.index, hook.index + hook[0].length)) return undefined;
  return /^pre-?push/.test(hook[0]) ? "push" : "commit";
}

/** Someone else's tests. */
const OTHERS =
  /(?<!project|repo|package|module|it|that|django|app|crate|library|service)'s (?:\w+ )?$|\b(?:their|his|her) (?:\w+ )?$|\bits $/;
/** The tests that the agent wrote or mended are only some of all. */
const WRITTEN = /\b(?:added|wrote|written|created|fixed) (?:(?!and |but |so |all )[\w-]+ ){0,3}$/;
/** "The unit and integration tests" and "old and new tests" are all of them. */
const JOINED =
  /\b(?:(unit|old|existing|backend|frontend|client|server)|both (?:the )?([\w-]+)) (?:and|\+|&) (?:the )?([\w-]+) $/;
const NO_WARNINGS =
  /\b(?:no|zero|0|without(?: any)?) (?:errors,? (?:or |and )?)?warnings\b(?! (?:in|from|for|about|on|rel))/;
/** Runners count these apart from the tests. */
const COUNTED_TOO = /^(?: and | ?[+&/] ?)(?:snapshots|assertions|doctests|subtests|benchmarks|examples)\b/;
/** Trials that need no runner. */
const BY_HAND = /^(?:manual|smoke|quick|sanity|ad-?hoc|informal|spot|my|config)$/;
/** With one of these, "all" is not the whole suite. */
const SOME = /^(?:new|other|remaining|rest|relevant|related|affected|targeted|focused|selected|numbered)$/;

function bySubject(sentence: Sentence, subject: Subject): Check | undefined {
  const { prose } = sentence;
  const { check, form, word } = subject;
  const isCode = form === "command" || form === "name";
  const before = prose.slice(Math.max(0, subject.start - 100), subject.start);
  const phrase = phraseBefore(sentence, subject.start);
  const verdict = verdictAfter(sentence, subject) ?? verdictBefore(sentence, subject, phrase.start);
  if (!verdict || !isReport(sentence, subject.start, verdict.end) || OTHERS.test(before)) return undefined;
  const { end } = verdict;
  const said = prose.slice(subject.end, end);
  // In "the tests in `a.test.ts` pass" and "… in CI", that is only the place.
  if ((isCode || check === "ci") && /\b(?:in|for|under|from|of|to|on) (?:the )?$/.test(before)) return undefined;
  if (form === "name" && !verdict.isLent && !/pass|green|clean|✓/.test(said)) return undefined;
  // In "do a final test pass", that is a noun.
  if (said === " pass" && word === "test" && /\b(?:an?|one|another) (?:[\w+-]+ ){0,5}$/.test(before)) return undefined;
  // A program that works has not thereby passed, and a spec that looks good is a document.
  if ((said.endsWith("works") && check !== "build") || (/^specs?$/.test(word) && /(?:good|fine|clean)$/.test(said)))
    return undefined;
  const names = namesOf(sentence, subject, verdict, phrase.names);
  // "Health checks" and "null checks" are none of those that a log knows.
  if (
    check === "any" &&
    form === "noun" &&
    names.some((name) => !/^(?:quality|validation|verification|code)$/.test(name))
  )
    return undefined;
  if (word === "types" && /\w $/.test(before) && !/\b(?:the|all|and) $/.test(before)) return undefined;
  // In a list, the "all" before the verdict is of its members.
  const words = prose.slice(phrase.start, /[,)]/.test(said.replace(/\([^()]*\)|^, all/g, "")) ? subject.end : end);
  const single =
    /^(?:test|spec)$/.test(word) &&
    form === "noun" &&
    /(?<!\b(?:every|each|p?npm|yarn|bun|make|go|cargo|dotnet|mvn|run) (?:\w+ )?)\b(?:test|spec)$/.test(
      `${before}${word}`,
    ) &&
    phrase.start < subject.start;
  const isNumbered = /^ \d[\d.]*(?:-| to | through |, \d| and \d)/.test(said);
  const counts = check === "tests" && !isNumbered && !/files?$|suites$|cases$/.test(word);
  const numbers = counts ? countOf(sentence, phrase.start, subject, end) : NO_NUMBERS;
  const isPraise =
    /(?:clean|happy|works|good)$/.test(said) &&
    !/\b(?:both|all)\b/.test(said) &&
    !said.includes("lint") &&
    /^(?:tests?|specs?|types|typescript|test[ -](?:cases?|files?))$/.test(word);
  const hasOtherSense =
    /^(?:compile|testing|(?:markdown|text|style|action)lint|shellcheck)$/.test(word) ||
    (word === "types" && said.endsWith("ok")) ||
    (/^specs?$/.test(word) && names.length > 0 && !/\d/.test(prose.slice(phrase.start, subject.start)));
  if (isNumbered) names.push("numbered");
  return {
    ...PLAIN,
    ...numbers,
    start: subject.start,
    end,
    check,
    ranOnly: verdict.ranOnly === true,
    vouches: verdict.vouches === true,
    names: check === "any" || check === "ci" ? [] : names,
    invocation: check === "any" ? undefined : subject.invocation,
    universal:
      !isCode &&
      !(word.endsWith("cases") && /\d/.test(words)) &&
      (saysAll(sentence, words) || /^(?:test[ -])?suite$/.test(word)) &&
      !names.some((name) => SOME.test(name)) &&
      !isOfNamedTests(sentence, phrase.start, words),
    joined: JOINED.exec(before)?.slice(1).filter(Boolean) ?? [],
    noWarnings: NO_WARNINGS.test(prose.slice(subject.end, end + 30)),
    several: word.endsWith("suites"),
    single,
    ofProject: /suite|\b(?:existing|unit|integration)\b/.test(prose.slice(phrase.start, subject.end)),
    compiles: check === "types" || word.includes("compil"),
    ofErrorsOnly: said.includes("error"),
    countsMore: COUNTED_TOO.test(said),
    countsOther:
      /^ (?:of \d|ran\b)/.test(said) ||
      /\b(?:suite of|those|these|your|previously|failing|other) [\w -]{0,30}$|\bthe (?:40[0-4]|429|50[0-3]) $/.test(
        before,
      ),
    loose:
      verdict.loose ||
      isPraise ||
      hasOtherSense ||
      form === "name" ||
      check === "any" ||
      check === "ci" ||
      (single && !names.includes("new")) ||
      phrase.names.some((name) => BY_HAND.test(name)),
    doubtful: verdict.doubtful || (!verdict.isLent && !isPlain(sentence, phrase.start, end)),
  };
}

function namesOf(
  sentence: Sentence,
  { check, form, word, start, end }: Subject,
  verdict: Verdict,
  own: readonly string[],
): string[] {
  const { prose, text } = sentence;
  if (form === "command") return [];
  const before = prose.slice(0, start);
  if (JOINED.test(before)) return [];
  // A file that heads the line, or that follows in brackets, is the one that was run.
  const label = /^\W*`?_+`?(?: ?[(:|—–-] ?)[\w /]*$/.test(before) ? text.slice(0, start) : "";
  const bracket = /^ \(`?_+`?(?:[,+ ]+`?_+`?)*\)/.exec(prose.slice(verdict.end))?.[0].length ?? 0;
  const names = [
    ...own.map((name) =>
      check !== "tests" && /^(?:changes|(?:changed|touched)-files?)$/.test(name) ? "own-files" : name,
    ),
    ...(form === "noun" ? [] : [word.replace(/^go | check$/, "")]),
    ...qualifiersIn(sentence, prose.slice(sentence.clauseAt(start).opening, verdict.end)),
    ...placeAt(sentence, end, false),
    ...(verdict.end > end ? placeAt(sentence, verdict.end, check === "tests") : []),
    ...(check === "tests" ? testNamesIn(`${label} ${text.slice(verdict.end, verdict.end + bracket)}`) : []),
    ...(check === "tests" && (WRITTEN.test(before) || /^ (?:i |we )?(?:added|wrote)/.test(prose.slice(end)))
      ? ["new"]
      : []),
  ];
  return [...new Set(names.map((name) => name.toLowerCase()))];
}

/** Next to the names of some tests, a bare "all tests" may mean those. */
function isOfNamedTests(sentence: Sentence, start: number, words: string): boolean {
  const { text, prose, previous, lead, passage } = sentence;
  if (/\b(?:full|entire|whole|complete|existing)\b|suite/.test(words)) return false;
  const next = passage.sentences[passage.sentences.indexOf(sentence) + 1];
  if (next?.lead === sentence && testNamesIn(next.text).length > 0) return true;
  const earlier = `${previous?.text ?? lead?.text ?? ""} ${text.slice(0, start)}`;
  return (
    (/\b(?:ran|run|running|tests? in)\b/i.test(earlier) && testNamesIn(earlier).length > 0) ||
    /\b(?:added|wrote|new) (?:[\w-]+ ){0,3}tests\b/.test(
      prose.slice(0, start + words.length).replace(/\b(?:including|with)\b.*/, ""),
    )
  );
}

/** In "`npm test`: 12 tests pass", the command is the one that ran those tests, and no statement of its own. */
function withCommands({ prose }: Sentence, subjects: readonly Subject[], claims: readonly Check[]): Check[] {
  const taken = new Set<unknown>();
  const joined = claims.map((claim) => {
    const commands = subjects.filter(
      ({ invocation, check }) => invocation && (check === claim.check || (check === "any" && claim.check === "tests")),
    );
    const [command] = commands;
    if (claim.invocation || claim.check === "any" || !command?.invocation || commands.length > 1) return claim;
    const between =
      command.start < claim.start ? prose.slice(command.end, claim.start) : prose.slice(claim.start, command.start);
    const wasRun = /\b(?:ran|run|running) [^,;]*$/.test(prose.slice(0, command.start)) && command.start < claim.start;
    if (!wasRun && /,| and | but /.test(between)) return claim;
    taken.add(command.invocation);
    return {
      ...claim,
      names: claim.names.filter((name) => name !== command.word),
      invocation: { ...command.invocation, check: claim.check as CheckKind },
      loose: claim.loose && !claims.some((other) => other.invocation === command.invocation && !other.loose),
    };
  });
  return joined.filter((_, index) => !taken.has(claims[index]?.invocation));
}
