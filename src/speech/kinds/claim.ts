// What the finder of one kind of statement gives. What holds for every kind is added in `read`.

import type { Said, Utterance } from "../said.ts";
import type { Passage, Sentence } from "../sentences.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Marks extends Span, Partial<Pick<Utterance, "own" | "loose" | "mayBeState" | "failureAdmitted">> {
  /** The finder itself doubts that the words are a report. */
  readonly doubtful?: boolean | undefined;
}

type Particulars<Kind> = Kind extends Said ? Omit<Kind, keyof Utterance> : never;

export type Claim = Particulars<Said> & Marks;

export type ClaimOf<Deed extends Said["deed"]> = Extract<Claim, { deed: Deed }>;

/** Gives the claims of a sentence that are reported or hedged. `context` is all that was said to close the turn. */
export type Finder = (sentence: Sentence, context: Passage) => Claim[];

export const spanOf = ({ index, 0: whole }: RegExpExecArray): Span => ({ start: index, end: index + whole.length });
