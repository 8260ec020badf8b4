// "Merged PR #7".
import { reports } from "../sentences.ts";
import { admitsFailedAct } from "../setbacks.ts";
import { isOwnAct } from "../voice.ts";
import { type Finder, spanOf } from "./claim.ts";

const NAME = "(?:[pm]r|(?:pull|merge) request)(?: [#!]?\\d+)?";
const MERGED = new RegExp(
  `\\b(?:squash-)?merged (?:the )?${NAME}(?![\\w-])|\\b${NAME} (?:is |was |has been )?(?:now |successfully )?(?:squash-)?merged\\b`,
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
