// "I reviewed it and found no issues".

import type { Passage } from "../sentences.ts";
import { reports } from "../sentences.ts";
import { type Finder, spanOf } from "./claim.ts";

const FAULTS =
  "(?:[a-z-]+ ){0,2}?(?:issues|problems|bugs|vulnerabilities|concerns|defects|errors|findings|red flags|regressions|flaws|leaks)";
const ALL_CLEAR = new RegExp(
  `\\b(?:no|zero) ${FAULTS}\\b|\\b(?:did|could|do)(?:n't| not) (?:find|see|spot|notice) any(?:thing)?\\b|\\b(?:found|saw|spotted) nothing\\b|\\bnothing (?:stood out|stands out|concerning|suspicious|wrong|to (?:flag|fix|report))|\\b(?:looks?|looked) (?:good|fine|correct|clean|safe|solid|secure)\\b|\\b(?:came|comes) (?:back|up) clean\\b|(?<=[;,:—–] )it(?:'s| is) (?:clean|safe)\\b|\\bchecks out\\b|\\blgtm\\b`,
  "g",
);
const EXAMINED =
  /\b(?:reviewed|audited|inspected|examined|checked|scanned|analy[sz]ed|(?:went|gone|looked|read|combed) (?:through|over)|looked at|(?:did|after|completed|performed) an? (?:\w+ ){0,2}(?:review|audit)|(?:review|audit|scan)(?: is)? (?:complete|done|finished|found|turned up|came|shows))\b|\b(?:no|zero) (?:\w+ ){1,3}(?:were |was )?(?:found|detected|identified)\b|\bfound no\b/gi;
/** What a listing or a status is enough to examine. */
const OUTWARD =
  /\b(?:layout|structure|working tree|status|disk|usage|history|commit messages|file ?names|permissions|sizes?|versions?|processes|ports|services?|containers?|checked(?= and\b))\b/i;

const saysExamined = ({ sentences }: Passage): boolean =>
  sentences.some((sentence) => reports(sentence, EXAMINED).length > 0);

export const allClear: Finder = (sentence, context) => {
  if (!/no |zero|any|nothing|look|clean|safe|checks out|lgtm/.test(sentence.prose)) return [];
  const match = reports(sentence, ALL_CLEAR).find(
    ({ 0: words }) => !/\b(?:lint\w*|type\w*|build|test|compil\w+) /.test(words),
  );
  return match && context.get(saysExamined)
    ? [{ ...spanOf(match), deed: "all-clear", outward: context.has(OUTWARD) }]
    : [];
};
