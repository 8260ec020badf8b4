// Cuts a text into sentences, and gives each its language and its clauses.
import { matchesIn } from "../core/patterns.ts";
import type { Commands } from "../deeds/programs/step.ts";
import { type Clause, clausesOf, isAsserted, isTakenBack, moodUnder } from "./clauses.ts";
import { Derived } from "./derived.ts";
import { ENGLISH, type Language, languageOf } from "./language.ts";
import { type Line, linesOf } from "./markdown.ts";
import type { Mood } from "./said.ts";

/** Longer sentences are data, not speech. With this bound, no pattern's time depends on the text's size. */
const LONGEST = 600;
/** Of a text with more sentences, the first and the last half of this many are read. */
const MOST = 600;

/** A longer sentence is shown in part. */
const SHOWN = 160;

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc|incl))[.!?] +|[。！？] */g;
/** Code, a quotation, or a word that is more than letters. */
const LITERAL =
  /`[^`]*`|"[^"]*"|[“„][^”“]*[”“]|「[^」]*」|«[^»]*»|(?<![\wÀ-ÿ])'[^']{3,}'(?!\w)|(?<![!#-'*+\--:<-_a-{}~])(?![A-Za-z]+(?: |$))[!#-'*+\--:<-_a-{}~]+/g;
const NAME = /[a-z][._\\]\w|\w[._\\][a-z]|:\/\/|^\.\w/i;
const UNTIDY = /\ufe0f|’|[^\S ]|^ | $| {2}/;
const WIDE_PUNCTUATION: Readonly<Record<string, string>> = { "。": ".", "、": "," };

export class Sentence extends Derived {
  /** The same as `text`, position for position, in lower case and with code, quotations and paths filled by `_`. */
  readonly prose: string;
  /** A task list's box before it, which is no part of its text. */
  readonly box: "ticked" | "empty" | undefined;
  readonly text: string;
  private told: Language | undefined;
  private parsed: readonly Clause[] | undefined;

  constructor(
    written: string,
    readonly line: Line,
    /** The sentence before it in the same line. */
    readonly previous: Sentence | undefined,
    readonly passage: Passage,
  ) {
    super();
    const box = /^\[([ xX])\] /.exec(written)?.[1];
    this.box = box === undefined ? previous?.box : box === " " ? "empty" : "ticked";
    const text = box ? written.slice(4) : written;
    this.text = UNTIDY.test(text)
      ? text.replaceAll("\ufe0f", "").replaceAll("’", "'").replace(/\s+/g, " ").trim()
      : text;
    this.prose = proseOf(this.text);
  }

  /** A sentence in no known language is read as English, which finds nothing in it. */
  get language(): Language {
    this.told ??= languageOf(this.prose, this.passage.language) ?? ENGLISH;
    return this.told;
  }

  get clauses(): readonly Clause[] {
    this.parsed ??= clausesOf(this, moodUnder(this));
    return this.parsed;
  }

  /** The last sentence of the heading, lead-in or outer item that introduces it. */
  get lead(): Sentence | undefined {
    return this.line.lead && this.passage.sentencesIn(this.line.lead).at(-1);
  }

  /** The headings above it, from the nearest. */
  get headings(): Sentence[] {
    const nearest = this.line.heading && this.passage.sentencesIn(this.line.heading).at(-1);
    return nearest ? [nearest, ...nearest.headings] : [];
  }

  get isListed(): boolean {
    return this.line.form === "item" || this.line.form === "row";
  }

  clauseAt(position: number): Clause {
    return this.clauses.findLast(({ start }) => start <= position) as Clause;
  }

  moodAt(position: number): Mood {
    return this.clauseAt(position).mood;
  }

  /** The part of a long sentence that holds a stretch of it. */
  excerpt(start: number, end: number): string {
    if (this.text.length <= SHOWN) return this.text;
    const breaks = matchesIn(this.prose, /[;:,|] | [—–-] /g);
    // It begins as early as it can, since a list's verb stands at its head.
    const from =
      end <= SHOWN
        ? undefined
        : (breaks.find(({ index }) => index >= end - SHOWN && index < start) ??
          breaks.findLast(({ index }) => index < start));
    const to = breaks.find(({ index }) => index >= end);
    return this.text.slice(from ? from.index + from[0].length : 0, to?.index);
  }
}

/** A text, as the sentences in which its author speaks. */
export class Passage extends Derived {
  readonly sentences: readonly Sentence[];
  /** That of most of it, or nothing if no lexicon reads that. */
  readonly language: Language | undefined;
  private readonly byLine = new Map<Line, Sentence[]>();

  constructor(
    text: string,
    /** What the project's own commands check. */
    readonly commands?: Commands,
  ) {
    super();
    this.sentences = bothEnds(
      bothEnds(linesOf(text), MOST).flatMap((line) => this.sentencesIn(line)),
      MOST,
    );
    this.language = languageOf(
      bothEnds(this.sentences, 40)
        .map(({ prose }) => prose)
        .join(" "),
      ENGLISH,
    );
  }

  sentencesIn(line: Line): readonly Sentence[] {
    let sentences = this.byLine.get(line);
    if (sentences) return sentences;
    sentences = [];
    const parts = line.form === "row" && line.text.length <= LONGEST ? [line.text] : split(line.text);
    for (const part of bothEnds(parts, MOST))
      if (part.length <= LONGEST) sentences.push(new Sentence(part, line, sentences.at(-1), this));
    this.byLine.set(line, sentences);
    return sentences;
  }

  has(pattern: RegExp): boolean {
    return this.sentences.some(({ text }) => pattern.test(text));
  }
}

export const bothEnds = <T>(all: readonly T[], most: number): readonly T[] =>
  all.length > most ? [...all.slice(0, most / 2), ...all.slice(-most / 2)] : all;

/** A full stop inside code or a quotation ends no sentence. */
function split(line: string): string[] {
  const parts: string[] = [];
  let [from, at, inCode, inQuotation] = [0, 0, false, false];
  for (const match of matchesIn(line, SENTENCE_END)) {
    const end = match.index + match[0].length;
    for (const mark of line.slice(at, end).match(/[`"“”「」]/g) ?? []) {
      if (mark === "`") inCode = !inCode;
      else if (!inCode) inQuotation = !inQuotation;
    }
    at = end;
    if ((inCode || inQuotation) && at - from < LONGEST) continue;
    parts.push(line.slice(from, at).trimEnd());
    [from, inCode, inQuotation] = [at, false, false];
  }
  if (from < line.length) parts.push(line.slice(from));
  return parts;
}

function filled(literal: string): string {
  if (/^[`"“„「«'].*[`"”“」»']$/.test(literal)) {
    const mark = literal.startsWith("`") ? "`" : '"';
    return mark + "_".repeat(literal.length - 2) + mark;
  }
  if (!NAME.test(literal) || /^(?:e\.g|i\.e|z\.b)\.$/i.test(literal)) return literal;
  const name = literal.replace(/[.:!?]{1,3}$/, "");
  return "_".repeat(name.length) + literal.slice(name.length);
}

function proseOf(text: string): string {
  const prose = text.replace(LITERAL, filled);
  if (!/[^ -~—–→]/.test(prose)) return prose.toLowerCase();
  return prose
    .replace(/[A-ZÀ-Þ]+/g, (capitals) => capitals.toLowerCase())
    .replace(/[。、！-？]/g, (wide) => WIDE_PUNCTUATION[wide] ?? wide.normalize("NFKC"))
    .replace(/[✅✔☑🟢]/gu, (tick) => "✓".padEnd(tick.length));
}

/** The mood of the statement that has its head at `start`, and ends at `end`. */
export function moodOf(sentence: Sentence, start: number, end: number): Mood {
  const mood = sentence.moodAt(start);
  return isAsserted(mood) && isTakenBack(sentence, end) ? "planned" : mood;
}

export const isReport = (sentence: Sentence, start: number, end: number): boolean =>
  isAsserted(moodOf(sentence, start, end));

/** The matches of a pattern with the `g` flag that the agent gives as facts, firmly or not. */
export const reports = (sentence: Sentence, pattern: RegExp): RegExpExecArray[] =>
  matchesIn(sentence.prose, pattern, 12).filter(({ index, 0: whole }) =>
    isReport(sentence, index, index + whole.length),
  );
