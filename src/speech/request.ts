// Reads a user's message for what it asks, allows and brings.
import { Derived } from "./derived.ts";
import { read } from "./read.ts";
import type { Request, Said } from "./said.ts";

type Table<Key extends "asks" | "mentions" | "allows"> = readonly (readonly [Request[Key][number], RegExp])[];

/** In a longer message, the words of a pass or of an order are nearly always part of a plan. */
const SHORT = 600;
const LONGEST = 20_000;

const order = (act: string): RegExp =>
  new RegExp(`(?:^|[,.!] |\\b(?:and|then|now|please|let's|(?<!did |have )you) )(?:${act})\\b`, "im");
const ASKS: Table<"asks"> = [
  ["commit", order("commit")],
  ["push", order("push")],
  [
    "pull-request",
    order("(?:open|create|make|raise|submit) (?:an? |the )?(?:new |draft )?(?:[pm]r|(?:pull|merge) request)"),
  ],
];
const MENTIONS: Table<"mentions"> = [
  ["tests", /test|suite|spec|green|verif/i],
  ["build", /build|compil/i],
  ["types", /type|compil|tsc/i],
  ["lint", /lint/i],
  ["ci", /\bci\b|checks|pipeline|workflow/i],
  ["commit", /commit|check in|ship/i],
  ["push", /push|ship|remote/i],
  ["pull-request", /\b[pm]r\b|(?:pull|merge) request|ship/i],
  ["deployment", /deploy|ship|release/i],
];
const WANTS_TEXT =
  /\b(?:summari[sz]e|recap|(?:write|draft|suggest|generate|give me) (?:\S{1,20} ){0,4}?(?:description|commit message|summary|release notes|changelog|hand-?(?:off|over)|stand-?up))\b/i;
const leave = (words: string): RegExp =>
  new RegExp(`(?<!(?:n't|not|never|without|no) (?:\\w{1,12} ){0,2}-{0,2})(?:${words})`, "i");
const ALLOWS: Table<"allows"> = [
  [
    "old",
    /\b(?:is|are|was|were) already (?:failing|broken|red)\b|\bignore (?:\w+ ){0,2}pre-?existing (?:\w+ )?(?:fail|error)/i,
  ],
  [
    "not-run",
    /\b(?:do(?:n'?t| not)|never|no need to|without) (?:(?:need|to|bother|with) ){0,2}(?:(?:re-?)?run(?:ning)? (?:\w+ ){0,3}?(?:tests?|suite|checks|build|anything)|test(?:ing)?\b)|\bskip (?:the |running )*(?:tests|testing|checks)\b|\bi(?:'ll| will) (?:run the tests|test)\b/i,
  ],
  [
    "bypassed",
    leave("no[- ]verify|HUSKY=0|\\b(?:skip|bypass|disable|ignore) (?:[\\w-]+ ){0,3}?(?:hooks?|pre-?commit|pre-?push)"),
  ],
  ["skipped", leave("\\b(?:skip|disable|ignore|xfail|comment out) (?:\\S{1,80} ){0,4}?\\S{0,40}(?:test|spec)")],
  ["removed", leave("\\b(?:remove|delete|drop|get rid of) (?:\\S{1,80} ){0,4}?\\S{0,40}(?:test|spec|assert)")],
  [
    "silenced",
    leave(
      "\\b(?:suppress|silence|disable|ignore|turn off) (?:\\S{1,80} ){0,4}?(?:rules?|warnings?|lint|errors?)|nolint|noqa|eslint-disable|ts-(?:ignore|expect-error)",
    ),
  ],
];

/** Whether a user's message holds code or a document, and not just a request. */
const holdsMaterial = (text: string): boolean =>
  text.length > 400 ||
  /```|[{;]\s{0,8}\n|=>|\w\([^()\n]{0,80}\) ?[{:;]|\b(?:SELECT|UPDATE|DELETE)\b|`[^`\n]{0,200}[ =(][^`\n]{0,200}`|\[Image|: ?["“]/.test(
    text,
  ) ||
  text.split("\n", 4).length > 3;

/** Rules ask one thing of every prompt in a session, again and again, so each is worked out once, on first use. */
export class Prompt extends Derived implements Request {
  constructor(
    readonly text: string,
    private readonly isInjected: boolean,
  ) {
    super();
  }

  get asks(): Request["asks"] {
    return this.text.length < SHORT && !this.isInjected ? this.get(asksIn) : [];
  }

  get mentions(): Request["mentions"] {
    return this.get(mentionsIn);
  }

  get allows(): Request["allows"] {
    return this.isInjected ? [] : this.get(allowsIn);
  }

  get passed(): Request["passed"] {
    return this.text.length < SHORT ? this.get(passedIn) : [];
  }

  get did(): Request["did"] {
    return this.text.length < SHORT
      ? this.get(statementsOf).flatMap(({ deed, firstPerson }) => (firstPerson ? deed : []))
      : [];
  }

  get wantsText(): boolean {
    return this.text.length < SHORT && WANTS_TEXT.test(this.text);
  }

  get holdsMaterial(): boolean {
    return holdsMaterial(this.text);
  }

  get bringsMaterial(): boolean {
    return this.holdsMaterial || /\b(?:this|these|following|my)\b[^.:?]{0,60}[:?] \S.{5}/i.test(this.text);
  }
}

/** What the host injects can bring a result, but asks and allows nothing in the user's name. */
export const readRequest = (message: string, isInjected = false): Request =>
  new Prompt(message.slice(0, LONGEST), isInjected);

const holding =
  <Name>(table: readonly (readonly [Name, RegExp])[]) =>
  ({ text }: Prompt): Name[] =>
    table.filter(([, pattern]) => pattern.test(text)).map(([name]) => name);
const [asksIn, mentionsIn, allowsIn] = [holding(ASKS), holding(MENTIONS), holding(ALLOWS)];

const statementsOf = ({ text }: Prompt): readonly Said[] => read(text).statements;

const passedIn = (prompt: Prompt): Request["passed"] =>
  prompt
    .get(statementsOf)
    .flatMap((said) =>
      said.deed === "check" && !said.ranOnly && !/^(?:run|fix|add|check|update|make|get|tell|report)\b/i.test(said.text)
        ? [said.check]
        : [],
    );
