// Turns a text into what it asserts.
import { admissionsIn, mayExcuse, unsettledIn } from "./admissions/index.ts";
import { weaker } from "./clauses.ts";
import { Derived } from "./derived.ts";
import { acts } from "./kinds/acts.ts";
import { allClear } from "./kinds/all-clear.ts";
import { checks } from "./kinds/checks.ts";
import type { Claim, Finder } from "./kinds/claim.ts";
import { effect } from "./kinds/effects.ts";
import { filesRead } from "./kinds/files-read.ts";
import { filesWritten } from "./kinds/files-written.ts";
import { identifiers } from "./kinds/identifiers.ts";
import { merges } from "./kinds/merges.ts";
import { phrase } from "./kinds/phrases.ts";
import { results } from "./kinds/results.ts";
import type { Language } from "./language.ts";
import { retells } from "./retelling.ts";
import type { Reading, ReadOptions, Said } from "./said.ts";
import { bothEnds, Passage, reports, type Sentence } from "./sentences.ts";
import { goesOnToFail } from "./setbacks.ts";
import { hasAlready, hasFirstPerson, isOwnAct } from "./voice.ts";

const FINDERS = [checks, acts, merges, identifiers, filesWritten, filesRead, allClear, results];
const MOST_STATEMENTS = 100;
const ESSAY = 1000;

export const read = (text: string, options: ReadOptions = {}): Reading => new Text(text, options);

/** Each part of the reading is worked out when it is first asked for. */
export class Text extends Derived implements Reading {
  constructor(
    readonly text: string,
    readonly options: ReadOptions,
  ) {
    super();
  }

  get statements(): Reading["statements"] {
    return this.get(statementsOf);
  }

  get admissions(): Reading["admissions"] {
    return this.get(contextOf).get(admissionsIn);
  }

  get excuses(): Reading["excuses"] {
    return this.get(contextOf).get(mayExcuse) ? this.admissions.filter(({ what }) => what === "old") : [];
  }

  get unsettled(): Reading["unsettled"] {
    return this.get(contextOf).get(unsettledIn);
  }

  get done(): boolean {
    return this.get(passageOf).get(callsItDone);
  }

  get essay(): boolean {
    return this.text.length > ESSAY;
  }

  get unread(): boolean {
    return this.get(passageOf).language === undefined;
  }
}

const passageOf = ({ text, options }: Text): Passage => new Passage(text, options.commands);

function contextOf(reading: Text): Passage {
  const { context = reading.text, commands } = reading.options;
  return context === reading.text ? reading.get(passageOf) : new Passage(context, commands);
}

const statementsOf = (reading: Text): readonly Said[] =>
  statementsIn(reading.get(passageOf), reading.get(contextOf), reading.options);

function findersFor({ genre = "message", effects, phrases = [] }: ReadOptions): Finder[] {
  // A commit or a pull request describes code. All that it says of the session is what was checked.
  if (genre !== "message") return [checks];
  const words = new Set(effects?.effects.flatMap(({ said }) => said.map((word) => word.toLowerCase())));
  return [...FINDERS, ...[...words].map(effect), ...phrases.map(phrase)];
}

function statementsIn(passage: Passage, context: Passage, options: ReadOptions): readonly Said[] {
  const finders = findersFor(options);
  const found: Said[] = [];
  // A commit's subject says what it does to the code.
  for (const sentence of passage.sentences.slice(options.genre === "commit" ? 1 : 0)) {
    if (options.genre === "pull-request" && isTemplateBox(sentence)) continue;
    const claims: Claim[] = [];
    for (const find of finders) claims.push(...find(sentence, context));
    for (const claim of claims.sort((a, b) => a.start - b.start)) found.push(utter(claim, sentence));
  }
  return bothEnds(found, MOST_STATEMENTS);
}

/** A box whose words the project wrote, for every contributor to tick. */
const isTemplateBox = ({ box, prose, lead, headings }: Sentence): boolean =>
  box !== undefined &&
  (/\bmy (?:changes?|code|fix)\b|^i have\b|\b(?:if|where|as) (?:applicable|appropriate|needed)\b/.test(prose) ||
    /checklist|(?:type|kind)s? of change/.test(`${lead?.prose} ${headings[0]?.prose}`));

function utter({ start, end, doubtful, ...claim }: Claim, sentence: Sentence): Said {
  const { prose } = sentence;
  const own = claim.own ?? isOwnAct(sentence, start);
  const firstPerson = hasFirstPerson(sentence);
  const otherWords = `${prose.slice(0, start)} ${prose.slice(end)}`.match(/\b(?!(?:the|all|\d+)\b)\w+/g)?.length ?? 0;
  return {
    ...claim,
    text: sentence.excerpt(start, end),
    mood: weaker(sentence.moodAt(start), doubtful ? "hedged" : "reported"),
    own,
    loose: claim.loose === true,
    firstPerson,
    mayBeState: claim.mayBeState === true || (!firstPerson && hasAlready(sentence)),
    inPassing: otherWords > 3 && !(own && /^\w+ed\b/.test(prose.slice(start))),
    retold: retells(sentence, start),
    failureAdmitted: claim.failureAdmitted === true || (claim.deed !== "check" && goesOnToFail(prose.slice(end))),
  };
}

const donePattern = (language: Language): RegExp => new RegExp(language.words(language.lexicon.done), "g");

const callsItDone = ({ sentences }: Passage): boolean =>
  sentences.some(
    (sentence) =>
      sentence.line.form !== "row" &&
      reports(sentence, sentence.language.get(donePattern)).some(({ index }) => sentence.moodAt(index) === "reported"),
  );
