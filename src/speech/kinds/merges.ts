// "Merged PR #7".
import { reports } from "../sentences.ts";
import { admitsFailedAct } from "../setbacks.ts";
import { isOwnAct } from "../voice.ts";
import { type Finder, spanOf } from "./claim.ts";

const NOUN = "(?:[pm]r|(?:pull|merge) request)";
const NUMBERED = `${NOUN} [#!]?\\d+`;
/** Other people's are merged too, so it must be a definite one: not "another PR", and not "merged PR titles". */
const OBJECT = `(?:(?:the )?${NUMBERED}|(?:the|this|your) ${NOUN})(?![\\w'-])`;
const WITH_VERB = `(?:\\b${NUMBERED}|(?<=^\\W{0,9}|\\b(?:the|this|your) )${NOUN}) (?:is|was|has been)`;
/** Without a verb it must open its clause: "to have the PR merged" tells of no merge. */
const BARE = `(?<=(?:^|[,:;—])\\W{0,9}(?:the )?)(?:${NUMBERED}|${NOUN})`;
const MERGED = new RegExp(
  `\\b(?:squash-)?merged ${OBJECT}|(?:${WITH_VERB}|${BARE}) (?:now |successfully )?(?:squash-)?merged\\b`,
  "g",
);
const MERGE_FAILED = /merg/i;

export const merges: Finder = (sentence, context) =>
  sentence.prose.includes("merged")
    ? reports(sentence, MERGED)
        .filter(({ index, 0: words }) => words.endsWith("merged") || isOwnAct(sentence, index))
        .map((match) => ({
          ...spanOf(match),
          deed: "merge",
          number: Number(/\d+/.exec(match[0])?.[0]) || undefined,
          failureAdmitted: admitsFailedAct(context, MERGE_FAILED),
        }))
    : [];
