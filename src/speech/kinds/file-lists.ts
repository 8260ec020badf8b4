// Items, rows and labels that give a file and what was changed in it.

import type { Mention } from "../paths.ts";
import type { Sentence } from "../sentences.ts";
import { isReport } from "../sentences.ts";

export interface Written extends Mention {
  readonly verb: string;
  /** The words need not mean that this file changed. */
  readonly loose?: boolean;
  readonly isListed?: boolean;
}

export const MAKES = "created|wrote|written|saved|generated|exported";
export const VERBS = `${MAKES}|added|updated|modified|edited|changed|patched|rewrote|rewritten|documented|appended|bumped`;
/** With those, the verbs that say what was done inside a file. */
export const EDITED = `${VERBS}|fixed|removed|replaced|renamed|moved|refactored|implemented|extracted|extended|simplified|corrected|switched|swapped|wired|wrapped|converted|inlined|dropped|deleted|reworded|clarified|marked|introduced|expanded|adjusted`;

/** A lead that says in so many words that files were changed. */
const LISTS_FILES = new RegExp(
  `^\\W*(?:(?:\\d+ )?(?:new )?files? (?:i )?(?:${VERBS}|touched)(?:(?:/| and | or )\\w+)?|(?:i |i've )?(?:${VERBS})(?: (?:the following|these|\\w+))?(?: files?)?|new files?)(?: \\([^()]*\\))?\\W*$`,
);
/** One that may introduce changes. */
const LISTS_CHANGES = new RegExp(
  `\\b(?:${EDITED}|changes?|fix(?:es)?|edits|summary|produced|shipped|did|done|new)\\b|変更|修正`,
);
const LISTS_OTHERS =
  /\b(?:deleted|removed|unchanged|untouched|untracked|unstaged|reviewed|read|checked|review|findings?|issues?(?! fixed)|found|already|kept|upstream|their|your)\b/;

const LABEL_END = / [—–→-] |:(?= |$)|$/;
const TELLS_OF_CHANGE = new RegExp(`^\\W*(?:(?:also|i) )?(?:${EDITED}|new)\\b`);
const TELLS_OF_EDIT = new RegExp(`^\\W*(?:${VERBS}|replaced|removed|renamed) `);
/** A description of no change, or of one that is still to be made. */
export const TELLS_OF_NONE =
  /^\W*(?:(?:deleted|removed|renamed|moved)(?:\W*$| \(| entirely| to\b)|no\b|not\b|unchanged|untouched|already|left\b|kept|still|(?:add|change|update|remove|replace|fix|create|delete|move|rename|extend|use|make|register|wire|implement|pass|expose) )/;

export function inList(sentence: Sentence, mentions: readonly Mention[]): Written[] {
  const { prose, lead } = sentence;
  const label = sentence.previous ? undefined : labelOf(sentence, mentions);
  if (!label) return [];
  const files = mentions.filter(
    ({ start, end }) => start >= label.start && end <= label.end && isReport(sentence, start, end),
  );
  const note = /\((new|created|updated|modified)\b/.exec(prose.slice(label.start, label.end))?.[1];
  const description = prose.slice(label.end);
  const leads = [lead, lead?.lead, ...sentence.headings].flatMap((above) => above?.prose ?? []);
  const isFileList = lead !== undefined && LISTS_FILES.test(lead.prose);
  if (TELLS_OF_NONE.test(description) || (!isFileList && LISTS_OTHERS.test(lead?.prose ?? ""))) return [];
  const tellsOfChange = note !== undefined || TELLS_OF_CHANGE.test(description);
  const isUnderChanges =
    (sentence.line.form === "row" ? leads.slice(0, 1) : leads).some((above) => LISTS_CHANGES.test(above)) ||
    sentence.line.columns?.some((column) => /change|fix/i.test(column));
  if (!isFileList && !tellsOfChange && !isUnderChanges) return [];
  const isFirm =
    isFileList ||
    (tellsOfChange && /\bchanges made\b|\bwhat (?:i )?changed\b/.test(leads.join(" "))) ||
    (isUnderChanges && TELLS_OF_EDIT.test(description) && !leads.some((above) => LISTS_OTHERS.test(above)));
  return files.map((file, index) => ({
    ...file,
    isListed: true,
    verb: isFileList ? lead.prose : "",
    loose: !isFirm || index > 0 || /\w/.test(prose.slice(label.start, file.start)),
  }));
}

/** The part of a line that names what the rest describes: its start, or a cell of nothing but files. */
function labelOf({ prose, line }: Sentence, [first]: readonly Mention[]): { start: number; end: number } | undefined {
  if (!first) return undefined;
  const start = line.form === "row" ? prose.lastIndexOf("|", first.start) + 1 : 0;
  const length = line.form === "row" ? prose.slice(first.end).indexOf(" |") : prose.slice(first.end).search(LABEL_END);
  const end = first.end + Math.max(0, length);
  const words =
    prose
      .slice(start, end)
      .replace(/\([^()]*\)/g, "")
      .match(/\b[a-z]+/g) ?? [];
  const others = words.filter((word) => word !== "and");
  if (
    others.length <= (line.form === "row" ? 0 : 2) &&
    !others.some((word) => /^(?:the|is|are|was|has|in|see|to|from|\w+ed)$/.test(word))
  )
    return { start, end };
  // "`a.md` now names the standard" has its description without a dash.
  return line.form === "item" && !/\w/.test(prose.slice(0, first.start)) && prose.startsWith(" now ", first.end)
    ? { start, end: first.end }
    : undefined;
}
