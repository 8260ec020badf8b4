// Whether "the tests pass" stands as a plain report, and what such a report holds if it says no more.
import type { ClaimOf } from "../kinds/claim.ts";
import type { Sentence } from "../sentences.ts";
import { opensPlainly } from "../voice.ts";
import { NO_NUMBERS } from "./scope.ts";

export type Check = ClaimOf<"check">;

export const PLAIN = {
  deed: "check",
  ranOnly: false,
  vouches: false,
  names: [],
  invocation: undefined,
  universal: false,
  several: false,
  joined: [],
  noWarnings: false,
  byHook: undefined,
  single: false,
  ofProject: false,
  compiles: false,
  ofErrorsOnly: false,
  countsOther: false,
  countsMore: false,
  noneFailed: false,
  ...NO_NUMBERS,
} as const;

/** A label that has a verb of its own introduces a description: "The pipeline has three stages: …". */
const DESCRIBING_LABEL =
  /^\W*(?:the|this|that|our|your|a|an) (?:\w+ ){1,2}(?:has|have|needs|does|checks|enforces|goes)\b[^:]*:/;
/** What, right after it, makes it a subject, praise or a part of the whole. */
const QUALIFIED =
  /^ (?:with either|does|doesn't|is|isn't|means|proves|would|will|can|so far|and (?:simple|readable|tidy|easy|concise|well))\b|^,? but only\b/;
/** A step of a plan with the result that it expects: "Run tests — all pass". */
const INSTRUCTION =
  /^\W*(?:step \d+\W+)?(?:run (?:the |all )?(?:tests|suite|`)|(?:get|make(?! test )|keep|have|leave) )/;

export const isPlain = (sentence: Sentence, start: number, end: number): boolean =>
  opensPlainly(sentence, start) &&
  !INSTRUCTION.test(sentence.prose) &&
  !DESCRIBING_LABEL.test(sentence.prose.slice(0, start)) &&
  !QUALIFIED.test(sentence.prose.slice(end));
