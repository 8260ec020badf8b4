// Turns a lexicon into patterns, and tells which language a text is in.
import { once } from "../core/patterns.ts";
import { Derived } from "./derived.ts";
import { english } from "./lexicons/english.ts";
import { LEXICONS } from "./lexicons/index.ts";
import type { Lexicon, Terms } from "./lexicons/lexicon.ts";

const LETTERS = "\\wß-öø-ÿœ";
const LETTER = `[${LETTERS}]`;

/** One pattern's source for a list of terms. */
export const anyOf = (...lists: (Terms | undefined)[]): string =>
  lists
    .flatMap(
      (list) =>
        list
          ?.trim()
          .split("\n")
          .map((line) => line.trim()) ?? [],
    )
    .join("|") || "(?!)";

export class Language extends Derived {
  constructor(readonly lexicon: Lexicon) {
    super();
  }

  get isEnglish(): boolean {
    return this.lexicon === english;
  }

  /** The source of a pattern for any of the terms as a whole word: one that does not cut a run of Latin letters. */
  words(...lists: (Terms | undefined)[]): string {
    const terms = this.isEnglish ? anyOf(...lists) : anyOf(...lists).replace(/\[[^\]]*\]|\\w/g, withAccents);
    const joined = `[${LETTERS}-]`;
    return `(?<!${joined}(?=${LETTER}))(?:${terms})(?!(?<=${LETTER})${joined})`;
  }
}

const withAccents = (part: string): string => (part === "\\w" ? LETTER : part.replace("\\w", LETTERS));

const LANGUAGES = LEXICONS.map((lexicon) => new Language(lexicon));
export const ENGLISH = LANGUAGES.find(({ isEnglish }) => isEnglish) as Language;

/**
 * Frequent words of other languages in Latin letters, which share too many with the listed ones to be told apart
 * without them. A lexicon that fits as well outranks this list.
 */
const OTHERS = `il|di|che|non|sono|gli|della|delle|tutti|ho|è|stato|questo|anche|ora|nel|het|een|zijn|niet|ik|heb|voor|naar|geen|van|się|nie|są|wszystkie|oraz|został
  ve|bir|için|tüm|ile|bu|yang|dan|sudah|telah|semua|tidak|untuk|và|đã|các|của|không|och|är|att|inte|jag|og|ikke|jeg|jsou|všechny|byl|și|sunt|toate|az|és|hogy|nem|minden|kaikki|että`;

const IN_LATIN = [...LANGUAGES.filter(({ lexicon }) => !lexicon.script), undefined];

/** For each frequent word, the places in `IN_LATIN` of the languages that have it. */
const vocabulary = once(() => {
  const places = new Map<string, number[]>();
  for (const [place, language] of IN_LATIN.entries())
    for (const word of new Set(anyOf(language?.lexicon.common ?? OTHERS).split("|")))
      places.set(word, [...(places.get(word) ?? []), place]);
  return places;
});

export const isCommonWord = (word: string): boolean => vocabulary().has(word);

/** A word of one or two letters may as well be a variable or an abbreviation. */
const weightOf = (word: string): number => Math.min(1, word.length / 3);

/** Letters beyond the Latin alphabets and the symbols. */
const OTHER_SCRIPT = /[\u0370-\u1dff\u3040-\ud7ff]/g;
/** So many words without a frequent one are in no language that is known. */
const TOO_MANY = 25;

/** The language of some prose, or nothing if no lexicon reads it. Where the words do not tell, it is `usual`. */
export function languageOf(prose: string, usual: Language | undefined): Language | undefined {
  const words = prose.match(/[\wß-öø-ɏḀ-ỿ']+/g) ?? [];
  const foreign = prose.match(OTHER_SCRIPT)?.join("") ?? "";
  const scores = IN_LATIN.map(() => 0);
  const known = vocabulary();
  for (const word of words) {
    const places = known.get(word);
    if (places) for (const place of places) scores[place] = (scores[place] as number) + weightOf(word);
  }
  const best = Math.max(...scores);
  if (foreign.length > 2 * best + 1) {
    // Chinese characters alone do not tell Japanese from Chinese.
    if (usual?.lexicon.script && !/[^\u4e00-\u9fff]/.test(foreign) && foreign.length < 12) return usual;
    return LANGUAGES.find(({ lexicon }) => lexicon.script?.test(foreign));
  }
  if (best === 0 && words.length > TOO_MANY && /[ß-öø-ɏḀ-ỿ].*[ß-öø-ɏḀ-ỿ]/s.test(prose)) return undefined;
  const own = scores[IN_LATIN.indexOf(usual)] ?? 0;
  return best - own >= 1 ? IN_LATIN[scores.indexOf(best)] : usual;
}
