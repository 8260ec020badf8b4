// "Created `x`", "added the flag to `x`", and lists of changed files.

import { listFrom, type Mention, pathsOf } from "../paths.ts";
import type { Passage, Sentence } from "../sentences.ts";
import { isReport, reports } from "../sentences.ts";
import { admitsFailedAct } from "../setbacks.ts";
import { isOwnAct } from "../voice.ts";
import type { Finder } from "./claim.ts";
import { EDITED, inList, MAKES, TELLS_OF_NONE, VERBS, type Written } from "./file-lists.ts";

/** Between a verb and a file, words that make the file something other than the place of the change. */
const ELSEWHERE =
  /\b(?:like|as|that|which|because|same|similar|next|match\w*|link|reference|import|point\w*|according|fallback|logging|is|are|was|already)\b|(?:\w+ed|exists|lives) (?:in|to) $/;
const DESCRIBES = /\b(?:is|are)(?: now)? $/;
const MAKING = new RegExp(MAKES);
const VERB = new RegExp(`\\b(?:${VERBS}|put)\\b`, "g");
/** Between the verb and the file: "a new script,", or "the report to". */
const AS_OBJECT =
  /^:? (?:(?:a|an|the|both|new|your) ){0,2}(?:(?:[\w-]+ ){0,2}(?:file|readme|changelog|script|module|test|tests|config|migration|doc|page|component|helper|report)s?(?:[:,]| at| called| named)? )?\(?$/;
const AS_PLACE =
  /^ (?:(?!(?:like|as|from|that|which|because|so|for|and|but|next|same|close|according|reference|link|import|call|fallback|logging|match|point|use|similar|of|to|when|if|\w+ed(?= (?:in|at|to|as|under|into) )|shown|seen|found|thrown|set|kept)s?\b)[\w`"-]+ ){0,6}(?:to|into|in|at|as|under) (?:the )?$/;
const AFTER_FILE = new RegExp(
  `^(?: (?:has|have) been| was| were| is now)(?: now| also| successfully)? (?:${VERBS})\\b(?! (?:by|in|on|when|at)\\b)|^ (?:[—–-] |\\(|\\| )?(?:${MAKES}|new file|updated(?= \\|)|modified(?= \\|))(?:$|[.)]| \\|| successfully| with)`,
);
const RESULTS_ARE_IN = /^\W*(?:the )?(?:full )?results are (?:now )?(?:available )?(?:in|at) $/;
const WRITE_FAILED =
  /\b(?:the|that|my) (?:write|edit|save)\b|(?:n't|not|to|be) (?:writ|creat|sav|edit|updat)|permission|read-only/i;

const BY_FORMATTER = /formatt|auto-?fix|lint|prettier|fmt/;

const circumstances = (context: Passage) => ({
  failureAdmitted: admitsFailedAct(context, WRITE_FAILED),
  /** Some of the changes that it lists are not the agent's. */
  listsOthers: context.has(/\b(?:untouched|left it|yours)\b/i),
});

export const filesWritten: Finder = (sentence, context) => {
  const mentions = sentence.get(pathsOf);
  if (mentions.length === 0) return [];
  const description = /^(?:modified|changed|new file): [^—–]+[—–-](.*)/.exec(sentence.prose)?.[1];
  if (description && TELLS_OF_NONE.test(description)) return [];
  // A design lists the files that it would change in the same words as a summary.
  const isDesign = sentence.headings.some(({ prose }) => /^\W*(?:design|approach|section \d)/.test(prose));
  const found = [...inSentence(sentence, mentions), ...inList(sentence, mentions), ...asPlace(sentence, mentions)];
  return found
    .filter(({ path }, index) => found.findIndex((other) => other.path === path) === index)
    .map(({ path, start, end, verb, loose: isLoose, isListed }) => {
      const loose = isLoose || isDesign;
      const { listsOthers, ...others } = context.get(circumstances);
      // "Logs are written to `app.log`" may describe the code.
      const isNew = MAKING.test(verb) && !DESCRIBES.test(sentence.prose.slice(0, start));
      return {
        ...others,
        deed: "file-written",
        path,
        start,
        end,
        isNew,
        onlyExists: verb === "are",
        namesFix: loose && !isDesign && /(?:ed|ote)$/.test(verb) && !isListed,
        byFormatter: [sentence, sentence.lead, sentence.previous].some((one) => BY_FORMATTER.test(one?.prose ?? "")),
        loose,
        doubtful: listsOthers,
      };
    });
};

function inSentence(sentence: Sentence, mentions: readonly Mention[]): Written[] {
  const { prose } = sentence;
  const [first] = mentions;
  if (first && /^new file:? $/.test(prose.slice(0, first.start)) && isReport(sentence, 0, first.end))
    return [{ ...first, verb: "created" }];
  if (first && RESULTS_ARE_IN.test(prose.slice(0, first.start)) && isReport(sentence, first.start, first.end))
    return [{ ...first, verb: "are" }];
  const passive = mentions.flatMap((mention) => {
    const verb = AFTER_FILE.exec(prose.slice(mention.end))?.[0];
    const isSubject = /(?:^\W*|\band |, )(?:the )?(?:(?:new )?file )?$/.test(prose.slice(0, mention.start));
    return verb && isSubject && isReport(sentence, mention.start, mention.end + verb.length)
      ? [{ ...mention, verb }]
      : [];
  });
  const active = reports(sentence, VERB).flatMap(({ index, 0: verb }) => {
    const done =
      /^(?:written|rewritten|saved|exported)$/.test(verb) &&
      /(?:\bbeen|\bis now|\bare now|^\W*(?:the )?\w+(?: is| are| was| were)?) $/.test(prose.slice(0, index));
    if (!done && !isOwnAct(sentence, index)) return [];
    // In "added `dist.js` to `.gitignore`", the first name is what was written, not where.
    const isContent = ({ end }: Mention): boolean =>
      /^ (?:is|are|has|was)\b/.test(prose.slice(end)) ||
      (/^ (?:to|into|in|from|as|import|entry|reference|link|pattern|support|(?!using|including)\w+ing)\b/.test(
        prose.slice(end),
      ) &&
        !MAKING.test(verb) &&
        !(
          /^(?:modified|edited|patched|rewrote|updated|changed)$/.test(verb) &&
          /^ to (?!the |an? |your )[a-z]+ /.test(prose.slice(end))
        ));
    // "Changed the default to `a.yml`" names the new value.
    const isValue = (between: string): boolean =>
      /^(?:changed|updated|bumped|modified)$/.test(verb) && / to (?:the )?$/.test(between);
    const object = mentions.find((mention) => {
      const between = prose.slice(index + verb.length, mention.start);
      return (
        mention.start > index &&
        (AS_OBJECT.test(between) || (AS_PLACE.test(between) && !isValue(between))) &&
        !listFrom(sentence, mentions, mention).some(isContent)
      );
    });
    return object ? listFrom(sentence, mentions, object).map((mention) => ({ ...mention, start: index, verb })) : [];
  });
  return [...passive, ...active];
}

const EDITS = new RegExp(
  `\\b(?:${EDITED})\\b|\\b(?:the|my) (?:fix|change) is\\b|^(?:[\\w-]+ ){0,2}(?:changes|edits)(?= (?:to|in) )|(?<=^|by )(?:modif|updat|edit|chang|add)\\w*ing\\b`,
  "g",
);

/** From the verb up to a file that is surely the one that changed. */
const NAMES_ITS_FILE = /^(?:(?:modif|edit|patch)\w+ |(?:replaced|renamed) .* in )$/;

/** "Fixed the rounding in `cart.ts`" nearly always means that the file changed, but may only say where the fault showed. */
function asPlace(sentence: Sentence, mentions: readonly Mention[]): Written[] {
  const { prose } = sentence;
  return reports(sentence, EDITS).flatMap(({ index, 0: verb }) => {
    // "Editing `x` now" tells of what comes next.
    const isUnderWay = index === 0 && verb.endsWith("ing") && /\b(?:now|next|first)\W*$|(?:…|\.\.\.|:)$/.test(prose);
    if ((!isOwnAct(sentence, index) && !/ing$/.test(verb)) || isUnderWay || verb.startsWith("no ")) return [];
    const place = mentions.find(({ start }) => {
      const between = prose.slice(index + verb.length, start);
      return (
        start > index && (between === " " || (/^[^;—–]{0,90} (?:in|to) $/.test(between) && !ELSEWHERE.test(between)))
      );
    });
    if (!place || (/^(?:remov|delet|dropp|renam|mov)/.test(verb) && place.start === index + verb.length + 1)) return [];
    const isContent = place.start === index + verb.length + 1 && verb.startsWith("add");
    const isFirm = NAMES_ITS_FILE.test(prose.slice(index, place.start)) && !ELSEWHERE.test(prose.slice(0, index));
    return isContent
      ? []
      : listFrom(sentence, mentions, place).map((mention) => ({ ...mention, start: index, verb, loose: !isFirm }));
  });
}
