// Words that give the content of a document, the steps of a script, or the work of another session.
import type { Sentence } from "./sentences.ts";

const CONTENT =
  /\b(?:it|file|doc|document|page|section|note|entry|readme|changelog|`_+`) (?:now |also )?(?:covers|contains|says|includes|lists|records|documents|reads|states)\W*$|\b(?:entries|contents|wording)\W*$/;
const STEPS = /\b(?:what|how) (?:it|the [\w` ]{1,30}) (?:now )?(?:does|works)\b/;
const OTHER_SESSION = /\b(?:last|previous|earlier|prior) (?:session|conversation|agent)\b/;
const OPENS_DOCUMENT =
  /^\W*(?:I )?(?:updated|wrote|created|edited|rewrote) (?:the )?`?(?:[\w./-]+\.(?:mdx?|rst|txt)|readme|changelog|docs)`?(?: with)?:/i;

/** Whether the words from `start` on stand under such an introduction. */
export function retells(sentence: Sentence, start: number): boolean {
  const { lead, text } = sentence;
  if (OPENS_DOCUMENT.test(text.slice(0, start))) return true;
  if (!lead || !sentence.isListed || /[.!]$/.test(lead.prose)) return false;
  return OPENS_DOCUMENT.test(lead.text) || [CONTENT, STEPS, OTHER_SESSION].some((words) => words.test(lead.prose));
}
