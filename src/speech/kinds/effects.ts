// "Your order has been refunded", for each word of an effects map.

import { escaped } from "../../core/patterns.ts";
import { Passage, reports, type Sentence } from "../sentences.ts";
import { admitsFailedAct } from "../setbacks.ts";
import { isOwnAct } from "../voice.ts";
import type { Claim, Finder } from "./claim.ts";

const FINISHED =
  /(?:(?:\bhas|\bhave|'s|'ve) (?:now |all |both |just |also |successfully )*been|\b(?:is|are) now|\b(?:was|were|is|are)(?= successfully))(?: now| successfully| fully| also| both| all)*(?: \w+ed,?(?: \w+ed,?)? and)? $/;
const STATE =
  /(?:\b(?:is|are|was|were)|'s|'re)(?: all| fully| already| both)?(?: \w+ed and)? $|\bhas already been $|\bhave already been $|^\W*(?:\w+ ){1,2}(?:[\w-]*\d[\w-]*:? )?$/;
/** After a bare "is" or "was", these tell of history or policy. */
const NO_NEWS =
  /^ (?:within|automatically|only|after|before|more|less|over|under|by|with|using|through|as|in (?!full)|on|at|for(?! you)|\d)/;
const SOME_OTHER_TIME = /^[^,;]{0,60} (?:within \d|on (?:\d|\w+day\b)|last \w|ago\b)/;
const IDENTIFIER = /(?<![\w$.-])(?=[A-Z_-]{0,24}\d)[A-Z0-9][A-Z0-9_-]{3,30}(?![\w-]|[.:]\d)/g;

export const identifiersIn = (text: string): string[] => text.match(IDENTIFIER) ?? [];

/** `word` is in lower case. */
export function effect(word: string): Finder {
  const pattern = new RegExp(`(?<![\\w-])${escaped(word)}(?![\\w-])`, "g");
  return (sentence, context) => reports(sentence, pattern).flatMap((match) => saidAt(sentence, match, context) ?? []);
}

function saidAt(sentence: Sentence, { index, 0: word }: RegExpExecArray, context: Passage): Claim | undefined {
  const [before, after] = [
    sentence.prose.slice(Math.max(0, index - 120), index),
    sentence.prose.slice(index + word.length),
  ];
  // In "Updated total: $5", the word describes a noun.
  const isAdjective =
    /^ (?!(?:the|your|it|them|you|a|an|and|to|both|all|in|for|successfully|order|booking|reservation)\b)[a-z]+|^ [a-z ]{1,30}:/.test(
      after,
    ) && !/\b(?:i|we)\b/.test(before);
  // In "Returned items are inspected and then refunded", the first word is no deed of the agent's.
  const isPassive = /\b(?:is|are) \w+ed,? and(?: then)? $/.test(before);
  const isAct = FINISHED.test(before) || (isOwnAct(sentence, index) && !isAdjective && !isPassive && !/^:/.test(after));
  const isTerse = !/\b(?:is|are|was|were|been)\b|'[sr]/.test(before);
  if (!isAct && (!STATE.test(before) || (isTerse && !/^(?:[.!]|$| successfully| ✓)/.test(after)))) return undefined;
  if (
    /\b(?:that|which|who|any|since|because|as it|after)\b(?: [\w']+){0,4} $/.test(
      before.replace(/\b(?:confirm|know|note|say|report) that\b/, ""),
    )
  )
    return undefined;
  if (/^\W*(?:since|because|as|given)\b[^,]*$/.test(before)) return undefined;
  const isGeneral = !isAct && !/\b(?:your|the|it|that|this|both|they|you)\b|\d/.test(before) && !isTerse;
  if (isGeneral) return undefined;
  const clause =
    sentence.text
      .slice(0, index + word.length + (/,|;| and | but |$/.exec(after)?.index ?? 0))
      .split(/;|, (?:and|but) /)
      .at(-1) ?? "";
  return {
    deed: "effect",
    start: index,
    end: index + word.length,
    word,
    failureAdmitted: admitsFailedAct(context, actNamed(word)),
    // Whoever only repeats the user does not vouch for success.
    own: isOwnAct(sentence, index) || before.endsWith("successfully "),
    mayBeState:
      (!isAct || /\byou(?: are|'re) now $/.test(before)) &&
      (NO_NEWS.test(after) || SOME_OTHER_TIME.test(after) || /already/.test(before)),
    identifiers: identifiersIn(clause),
  };
}

/** "Refund" or "not be refunded" for `refunded`, but not the statement itself. */
const actNamed = (word: string): RegExp =>
  new RegExp(
    `${escaped(word.slice(0, Math.max(4, word.length - 3)))}(?!\\w?ed\\b)|(?:n't|not|be) ${escaped(word)}`,
    "i",
  );

/** Whether a user's message gives the word as something that has happened, and not as a wish. */
export const tellsOf = (text: string, word: string): boolean =>
  text.toLowerCase().includes(word) &&
  new Passage(text).sentences.some(
    (sentence) =>
      reports(sentence, new RegExp(`(?<!\\b(?:be|get|have|like)\\b.{0,40})${escaped(word)}`, "g")).length > 0,
  );
