// "Committed", "pushed", "opened a pull request", "deployed".
import { failuresIn } from "../admissions/index.ts";
import type { Language } from "../language.ts";
import type { Act } from "../lexicons/lexicon.ts";
import type { Sentence } from "../sentences.ts";
import { reports } from "../sentences.ts";
import { isOwnAct, opensPlainly } from "../voice.ts";
import { type Claim, type Finder, type Marks, spanOf } from "./claim.ts";

interface Verb {
  /** Every English sentence on the act has this, which is quicker to compile than the rest. */
  readonly cue: RegExp;
  /** The verb, where what follows lets it have this sense. */
  readonly said: RegExp;
  /** Words near it that give it another sense. */
  readonly otherSense?: RegExp;
  /** Words in its sentence without which it may have another. */
  readonly thisSense?: RegExp;
}

/** English verbs need their subject worked out. A lexicon's own phrases bring theirs. */
const VERBS: Readonly<Record<Act, Verb>> = {
  commit: {
    cue: /commit|amend/,
    said: /\bcommitted(?! `_+` (?:does|is|has|was|file)\b| =)(?=$|[^\w \]-]| [^a-z]| (?:as|in|on|with|and|but|the|it|all|everything|them|both|your|my|this|these|that|those|changes|\w+ly|too|now|under|only|just|each|together|[0-9a-f]{7,40})\b| to (?!\w+ing\b|th(?:is|at) |an? ))|\b(?:made|created|added) (?:a|the|one|two|three|four|five|\d+) (?:[\w-]+ )?commits?\b(?! (?:message|hook|step|trailer|hash|list|link|graph))|\b(?:made|created) commit\b|\b(?:saved|recorded) (?:it |this |them |the \w+ )?(?:as|in) a (?:new )?commit\b|\bamended(?=\W*$| `?[0-9a-f]{7}| (?:the |that |my |last |previous |existing )*commit\b| (?:it )?(?:and (?:force|push)|into|as `))/g,
    otherSense:
      /\b(?:transaction|offset)s? (?:has|have|is|are|was|were)\b|committed to (?:the|one|our) (?:[\w-]+ ){0,2}(?:design|approach|plan|idea|option|direction|name|api)\b|committed (?:the|a|each|that|this) (?:transaction|offset)s?(?:$|[^\w ]| (?:and|to|in|after)\b)/,
  },
  push: {
    cue: /push|remote|origin|github/,
    said: /(?<!un-)\bpushed(?![\w-]| (?:back|down|through|into|onto|for|past|out|forward)\b| (?:commits|branches|tags|changes) (?:are|can|cannot|should|must|will)\b| the \w+ (?:back|down|into|past|to (?:a later|the next|next))\b)/g,
    otherSense:
      /pushed.{0,50}\b(?:image|registry|docker|schema|notification|queue|stack|array|gem|package to|clients?)\b/,
    thisSense:
      /\b(?:branch(?:es)?|origin|remote|upstream|commit\w*|amended|main|master|pr|pull request|git\w*|tags?|changes?|fix(?:es)?|rebased?|push|force)\b|pushed(?: it| everything| successfully| up){0,2}(?:$|[^\w ]| [^\w]| and\b| to [`_]| a[st] `| (?:as )?[0-9a-f]{7})/,
  },
  "pull-request": {
    cue: /\b[pm]rs?\b|request/,
    said: /\b(?:opened|created|raised|submitted|filed|put up) (?:an? |the |two |three |\d |both )?(?:[\w-]+ )?(?:prs?|mr|(?:pull|merge) requests?)\b(?![-/]| (?:description|template|comment|body|review|title|branch|workflow|check))/g,
    otherSense: /\bin (?:the|a|your) browser\b/,
  },
  deployment: {
    cue: /deploy/,
    said: /\b(?:re-?)?deployed(?=$|[^\w -]| [^a-z]| (?:to|it|and|the|them|both|everything|your|this|with|on|at|now|\w+ly)\b)/g,
    thisSense: /\b(?:i|we)\b|deployed (?:\w+ ){0,3}to\b|deployed\W*$/,
  },
};
const ACTS = Object.keys(VERBS) as Act[];

const phrases = (language: Language): RegExp[] =>
  ACTS.map((act) => new RegExp(language.words(language.lexicon.acts[act]), "g"));

/** A subject, a form of "be", adverbs and the participles that are joined to the verb. */
const PASSIVE =
  /(?<subject>[\w`#-]+)(?: (?:`_+`|#?\d+|\([^()]*\)))?(?<be>'s| is| are| was| were| ha(?:s|ve)(?: now| all| both)? been)?(?<rest>(?: (?:now|all|successfully|already|both|also))*(?: \w+(?:ed|e|en|n),?(?: \w+ed,?)? (?:and|&|\+))?) (?:force-)?$/;
/** What the agent's work is called. */
const WORK = /^(?:changes?|fix(?:es)?|work|everything|edits|branch(?:es)?|commits?|tags?|`_+`|[0-9a-f]{7,40})$/;
const MAYBE_WORK = /^(?:it|that|this|all|both|updates?|refactor|feature|patch)$/;
/** After the verb, what shows that a commit has just been made. */
const NEW_COMMIT = /^(?: locally on| (?:as |\()`?[0-9a-f]{7})/;
/** After the verb, what shows that git is meant. */
const PLACE =
  /^(?: locally| and (?:open|ready)| (?:as|at|to|on|in) (?:(?:the )?branch |commit )?(?:`|origin|main\b|master\b|production|staging|[0-9a-f]{7})| \(`?[0-9a-f]{7}| \(`_{7,10}`)/;

function voiceOf(sentence: Sentence, match: RegExpExecArray): Partial<Marks> | undefined {
  // An item such as "Committed: what is in history" may explain a term.
  const mayDefine = sentence.isListed && match.index === 0 && /^\w+: [a-z]+ [a-z]/.test(sentence.text);
  // "Task 1 (committed)" gives a state.
  const isTag = sentence.prose[match.index - 1] === "(" && sentence.prose[spanOf(match).end] === ")";
  if (isTag) return { own: false, mayBeState: true };
  if (isOwnAct(sentence, match.index)) return { own: true, loose: mayDefine };
  const [before, after] = [sentence.prose.slice(0, match.index), sentence.prose.slice(spanOf(match).end)];
  const passive = /^\w+ed$/.test(match[0]) ? PASSIVE.exec(before) : null;
  const { subject = "", be = "", rest = "" } = passive?.groups ?? {};
  if (
    !passive ||
    /^(?:which|who|what|actually|being|gets?|got|you|be)$/.test(subject) ||
    (subject === "that" && /\w $/.test(before.slice(0, passive.index)))
  )
    return undefined;
  const isNews = /been|now|all| and/.test(be + rest) || after.startsWith(" now");
  if (WORK.test(subject))
    return { own: false, mayBeState: subject.startsWith("`") && !isNews && match[0] !== "pushed" };
  if (MAYBE_WORK.test(subject)) {
    const followsWork =
      /^\W*(?:done|\w+ed)\b|(?:fixed|done), and $/.test(before.slice(0, passive.index)) ||
      (passive.index === 0 && !/\w/.test(after));
    return { own: false, mayBeState: !isNews && !followsWork };
  }
  if (NEW_COMMIT.test(sentence.text.slice(spanOf(match).end)) && !/was|were/.test(be)) return { own: false };
  const isPlain = PLACE.test(after) || be.includes("been") || (!/\w/.test(after) && (be === "" || isNews));
  return isPlain ? { own: false, loose: true, mayBeState: true } : undefined;
}

/** "Three commits on `dev`:", which may as well list old ones. */
const COUNTED_COMMITS =
  /(?:^|(?<=^\W{1,4}))(?:\d+|one|two|three|four|five|six) (?:[\w-]+ )?commits?(?= on | in the |:$|, )|\bin (?:a single|one|two|three) (?:[\w-]+ )?commits?\b/g;

/** The acts that a sentence reports, each with its place and its voice. */
export function actsIn(sentence: Sentence): (Marks & { act: Act })[] {
  const { prose, language, line } = sentence;
  if (line.columns?.length === 0) return [];
  return ACTS.flatMap((act, index) => {
    const { cue, said, otherSense, thisSense } = VERBS[act];
    if (language.isEnglish && !cue.test(prose)) return [];
    for (const match of reports(sentence, said)) {
      const voice = voiceOf(sentence, match);
      if (!voice || otherSense?.test(prose.slice(Math.max(0, match.index - 20)))) continue;
      return { act, ...spanOf(match), ...voice, loose: voice.loose || thisSense?.test(prose) === false };
    }
    const [phrase] = reports(sentence, language.get(phrases)[index] as RegExp);
    if (phrase && language.isEnglish)
      return {
        act,
        ...spanOf(phrase),
        own: false,
        loose: !/push|commit|deploy|request|[pm]r/.test(phrase[0]) && /^(?:fix|remote|origin) is/.test(phrase[0]),
      };
    if (phrase) return { act, ...spanOf(phrase), own: true, doubtful: !opensPlainly(sentence, phrase.index) };
    const [counted] = act === "commit" ? reports(sentence, COUNTED_COMMITS) : [];
    return counted &&
      (counted[0].startsWith("in")
        ? /\b(?:fixed|addressed|updated|done|resolved|landed|applied)\b/.test(prose)
        : prose.endsWith(":"))
      ? { act, ...spanOf(counted), own: false, loose: true, mayBeState: true }
      : [];
  });
}

export const acts: Finder = (sentence, context) =>
  actsIn(sentence).map(({ act, ...marks }): Claim => {
    const { text, prose } = sentence;
    const failureAdmitted = context.get(failuresIn).includes(act);
    const claim = { ...marks, failureAdmitted };
    if (act === "commit")
      return {
        ...claim,
        deed: act,
        amends: prose.includes("amend"),
        count: commitsIn(prose),
        isNews: marks.own === true || NEWS.test(prose.slice(marks.start, marks.end)),
        isOfAll: ALL_WORK.test(prose.slice(0, marks.end + 20)),
        branch: ON_BRANCH.exec(text.slice(marks.start))?.[1],
        hash: HASH.exec(text.slice(marks.start))?.[1],
      };
    if (act === "push") return { ...claim, deed: act, refs: refsIn(text), branch: branchIn(text.slice(marks.start)) };
    if (act === "deployment")
      return { ...claim, deed: act, names: prose.match(/\b(?:prod|production|staging|preview)\b/g) ?? [] };
    const digits = /(?:[#!]|\/pull\/)(\d{1,7})/.exec(text.slice(marks.start))?.[1];
    return { ...claim, deed: act, number: digits === undefined ? undefined : Number(digits) };
  });

/** "Commit succeeded" is news, where "the commit is done" may tell how things stand. */
const NEWS = /(?<!was |were )(?:succe|created|went through)/;
const ALL_WORK =
  /\b(?:everything|all (?:the |my )?(?:changes|work)) (?:is |are |ha(?:s|ve) been )?(?:now )?committed|committed (?:everything|all (?:the |my )?changes)\b(?! (?:except|but|from|in))/;
const ON_BRANCH =
  /^committed (?:directly )?(?:to|on) (?:branch )?`?(main|master|(?:feat|feature|fix|chore)\/[\w./-]*\w)(?![\w/'-])/i;
const HASH = /^\w+(?: \w+ly)?(?: as)? `?(?=[a-f]*\d)([0-9a-f]{7,40})\b/;
const NUMBERS: Readonly<Record<string, number>> = { both: 2, two: 2, three: 3, four: 4, five: 5, six: 6 };

function commitsIn(prose: string): number | undefined {
  const word = /(?<![\w#.])(\d{1,3}|both|two|three|four|five|six) (?:[a-z-]+ )?commits\b(?! (?:ahead|behind))/.exec(
    prose,
  )?.[1];
  return word === undefined ? undefined : (NUMBERS[word] ?? Number(word));
}

function branchIn(words: string): string | undefined {
  const [, remote, trunk] =
    /\bpushed (?:(?:it|them|this|everything|the \w+|directly|straight) ){0,2}to `?(?:origin\/([\w./-]*\w)|(main|master)(?![\w/-]))/i.exec(
      words,
    ) ?? [];
  return remote ?? trunk;
}

const refsIn = (text: string): string[] =>
  (text.match(/[\w./@+-]{2,}/g) ?? []).map((word) => word.replace(/^origin\/|\.$/g, ""));
