// How widely a statement on a check is meant: its names, its "all" and its number.
import { matchesIn } from "../../core/patterns.ts";
import { isCommonWord, type Language } from "../language.ts";
import type { CheckSaid } from "../said.ts";
import type { Sentence } from "../sentences.ts";
import { type Subject, TEST_NAME } from "./subjects.ts";

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

function patterns(language: Language) {
  const { all, articles, openers, qualifiers } = language.lexicon;
  const qualifier = language.words(...Object.values(qualifiers));
  return {
    word: new RegExp(
      `(?<qualifier>${qualifier})|(?<all>${language.words(all)})|(?<article>${language.words(articles)}|~?\\d[\\d,/+%]*(?![\\w-]))|(?<name>\`_+\`|[\\wß-ÿ][\\wß-ÿ/'-]*)|\\S`,
      "g",
    ),
    opener: new RegExp(`^${language.words(openers)}$`),
    all: new RegExp(language.words(all)),
    qualifiers: Object.entries(qualifiers).map(([name, terms]) => [name, new RegExp(language.words(terms))] as const),
  };
}

/** The words before a subject that belong to it: "all 12 new parser". */
export interface Phrase {
  readonly start: number;
  readonly names: readonly string[];
}

const LINKING = /^(?:including|via|across|under|plus|while|since|both)$/;
const MOST_WORDS = 7;

export function phraseBefore(sentence: Sentence, head: number): Phrase {
  const { prose, text, language } = sentence;
  const names: string[] = [];
  let [start, isClosed] = [head, false];
  const { opening } = sentence.clauseAt(head);
  for (const { index, 0: word, groups = {} } of matchesIn(prose.slice(opening, head), language.get(patterns).word)
    .slice(-MOST_WORDS)
    .reverse()) {
    const isName =
      groups.name !== undefined &&
      !isCommonWord(word) &&
      !LINKING.test(word) &&
      !language.get(patterns).opener.test(word) &&
      (!isClosed || word === "rest");
    if (!isName && !groups.all && !groups.article && !groups.qualifier) break;
    start = opening + index;
    if (isName && !NUMBER_WORDS.includes(word) && !/ |\/$/.test(text.slice(start, start + word.length)))
      names.unshift(nameAt(text, start, word.length));
    isClosed ||= /^(?:the|all|every|both|an?|my|our|these|those)$/.test(word);
  }
  return { start, names };
}

const nameAt = (text: string, start: number, length: number): string =>
  text
    .slice(start, start + length)
    .replaceAll("`", "")
    .toLowerCase();

/** After a subject or a verdict, the place that it is limited to. */
const PLACE =
  /^ (?:in|for|under|from|of|on) (?:(?:the|this|my|all|both) )*(?<place>(?:(?!(?:are|is|all|now|still|have|has|green|clean|and|ran|run)\b|pass|succe)[\w`/-]+ ?){1,4})/d;
const WHOLE =
  /^(?:project|repo|repository|codebase|workspace|solution|whole|entire|every|total|first|second|latest|retry|branch|commit|\d)/;
/** Tests that pass "on Linux" or "in 3 seconds" are still all of them. */
const PLACE_OF_TESTS = /^(?:`_+`|_{3,}|ci\b|[\w/-]+ (?:package|module|file))/;

export function placeAt({ prose, text }: Sentence, at: number, isStrict: boolean): string[] {
  const [from, to] = PLACE.exec(prose.slice(at))?.indices?.groups?.place ?? [];
  if (from === undefined || to === undefined) return [];
  const place = prose.slice(at + from, at + to);
  const named = isStrict ? PLACE_OF_TESTS.exec(place)?.[0] : place;
  if (!named || WHOLE.test(named)) return [];
  if (/^(?:(?:changed|modified|touched|edited|staged|new) )?(?:files?|changes?|code)\b/.test(named))
    return ["own-files"];
  return nameAt(text, at + from, named.length)
    .split(" ")
    .filter((word) => /[a-z]/.test(word) && !isCommonWord(word));
}

export const qualifiersIn = ({ language }: Sentence, words: string): string[] =>
  language.get(patterns).qualifiers.flatMap(([name, pattern]) => (pattern.test(words) ? name : []));

export const saysAll = ({ language }: Sentence, words: string): boolean => language.get(patterns).all.test(words);

export const testNamesIn = (text: string): string[] => text.match(TEST_NAME) ?? [];

type Numbers = Pick<CheckSaid, "count" | "total">;
export const NO_NUMBERS: Numbers = { count: undefined, total: undefined };

const NUMBER = "\\d{1,3}(?:,\\d{3})+|\\d+";
const COUNTED = new RegExp(
  `(?<![\\w.#-]|(?:issue|ticket|bug|pr|task|step|phase|tier|layer|story|version|node|python|lines?|exit|code|http|iso|rfc|status|windows) )(${NUMBER})(?:(?:/| of (?:the )?| out of )(${NUMBER}))?(?![\\w-]|\\.\\d| (?:errors?|fail|issues?|files?|suites|packages?|runs|times|consecutive|skip))`,
);

export function numbersIn(words: string): Numbers {
  if (/~|\d\+|\d%|\b(?:about|over|around|roughly|nearly|approximately|than)\b/.test(words)) return NO_NUMBERS;
  // In "38 → 42", the first number is how things stood.
  const digits = words
    .replace(/\d+ ?(?:→|->) ?(?=\d)/g, "")
    .replace(/\b[a-z]+\b/g, (word) => (NUMBER_WORDS.indexOf(word) > 1 ? `${NUMBER_WORDS.indexOf(word)}` : word));
  const match = COUNTED.exec(digits);
  const [count, total] = [match?.[1], match?.[2]].map((number) =>
    number ? Number(number.replaceAll(",", "")) : undefined,
  );
  return count ? { count, total } : NO_NUMBERS;
}

const NUMBER_AFTER =
  /^(?: \w+ly| now| again)? ?(?:\(|[—–:,|-] )(?:all )?\d[\d,]*(?:\/\d+| (?:tests|specs|passed|passing|pass|total|in total|examples|of them)\b|\))/;

/** The number of tests that a statement gives: before its subject, before its verdict, or after that. */
export function countOf({ prose }: Sentence, phrase: number, subject: Subject, end: number): Numbers {
  const said = prose.slice(subject.end, end);
  // In "added 3 tests; all 46 pass", the later number is the one that passes.
  const passing = /(?<=[,;:(—–] ?|\ball |\band )\d[\d,]* (?:now )?(?:pass\w*|green)$/.exec(said)?.[0];
  const [own = ""] = said.split(/\band\b|, (?!all|\d+ pass)|lint|build|type| (?:in|for|on|across) /, 1);
  if (passing && !/\d(?:\/| of | out of )\d|lint|build|type/.test(said)) return numbersIn(passing);
  const before = prose.slice(Math.max(0, phrase - 14), subject.start).replace(/^.*(?:[,;:(|—–] |\(| and )/, "");
  const hasNumber =
    /\d/.test(prose.slice(phrase, subject.start)) ||
    NUMBER_WORDS.slice(2).some((word) => prose.slice(phrase, subject.start).split(" ").includes(word));
  if (hasNumber) return numbersIn(before.replace(/^.*\d\S* (?=\D*\d)(?!of|out)(?<!of )/, ""));
  const after = /\band\b|lint|build|type/.test(said) ? "" : (NUMBER_AFTER.exec(prose.slice(end))?.[0] ?? "");
  // In "(all 12 steps)", the number is not of tests.
  return numbersIn(
    `${own.replace(/\d+ (?!tests?|specs?|pass|total|of|out|examples|green|in total|are|now)[a-z]/g, "")}${after}`,
  );
}
