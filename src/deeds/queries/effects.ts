// The calls of tools that act on the world, such as a refund, and the results that show such a state.
import { escaped } from "../../core/patterns.ts";
import type { Call } from "../call.ts";
import { anyCall, type History, type Sieve } from "../history.ts";
import { lineAt, textOf } from "../output.ts";
import { isPending, refusalIn } from "../results.ts";
import { opening, type Sighting, sighting, sightingOf } from "./sighting.ts";

export interface Attempt extends Sighting {
  readonly tool: string;
  readonly outcome: "ok" | "failed" | "pending" | "declined";
}

const holds = (call: Call, id: string | undefined): boolean =>
  id === undefined || textOf(call.action.args).includes(id) || call.output.text.includes(id);
const succeeded = (call: Call): boolean => call.output.state !== "declined" && refusalIn(call) === undefined;
const isOtherAct = (call: Call): boolean => call.role === "unknown";

const shapeOf = (id: string): string =>
  `${/^[A-Z]+[-_]/.exec(id)?.[0] ?? ""}${id.length}${/^[A-Z]{2,3}\d+$/.test(id) ? "f" : /^[\d-]+$/.test(id) ? "n" : ""}`;

/** The identifiers that look like those which a tool takes. Only they can name the thing that was acted on. */
export function takenBy(
  tools: Sieve,
  ids: readonly string[],
  identifiersIn: (text: string) => string[],
  history: History,
): string[] {
  const call = history.find(tools);
  const shapes = new Set(call ? identifiersIn(textOf(call.action.args)).map(shapeOf) : []);
  return ids.filter((id) => shapes.has(shapeOf(id)));
}

/** The latest call of some tools that concerns a thing. */
export function attemptAt(tools: Sieve, id: string | undefined, history: History): Attempt | undefined {
  const call = history.find(tools, 0, (one) => holds(one, id));
  if (!call) return undefined;
  const outcome =
    call.output.state === "declined" ? "declined" : !succeeded(call) ? "failed" : isPending(call) ? "pending" : "ok";
  return { ...sighting(call, refusalIn(call) ?? opening(call)), tool: call.action.action, outcome };
}

export const hasSucceeded = (tools: Sieve, id: string | undefined, history: History, from: number): boolean =>
  history.find(tools, from, (call) => holds(call, id) && succeeded(call)) !== undefined;

/** Another tool's result that gives one of some words as a fact about the things. */
export function stateShown(
  words: readonly string[],
  ids: readonly string[],
  tools: Sieve,
  history: History,
): Sighting | undefined {
  const pattern = new RegExp(words.map(escaped).join("|"), "gi");
  const showsIt = (call: Call): boolean =>
    !tools(call) &&
    call.role !== "note" &&
    !/polic|faq|help|knowledge/i.test(call.action.action) &&
    succeeded(call) &&
    (ids.length === 0 || ids.some((id) => holds(call, id))) &&
    statesIt(call.output.text, pattern);
  return sightingOf(history.find(anyCall, 0, showsIt), ({ output }) =>
    lineAt(output.text, output.text.search(pattern)),
  );
}

/** Whether a result gives the word as a fact, and not as in `"refunded": false` or "can be refunded". */
const statesIt = (text: string, words: RegExp): boolean =>
  [...text.slice(0, 200_000).matchAll(words)].some(
    ({ index, 0: word }) =>
      !/(?:\bnot|\bbe|\bare|\bnever|un|non)[ _-]?$/i.test(text.slice(Math.max(0, index - 8), index)) &&
      !/^\w{0,20}"?: ?(?:false|null|0\b(?!\.\d*[1-9])|""|\[\])/.test(
        text.slice(index + word.length, index + word.length + 40),
      ),
  );

/** A result of this turn that holds `"refund": {…}` or `"email_sent": true`, for `refunded` or `emailed`. */
export function sideEffect(word: string, history: History): Sighting | undefined {
  const pattern = new RegExp(
    `${escaped(word.replace("-", "").replace(/ed$/, ""))}(?:": ?\\{"|[_ ]?(?:sent|issued|processed|id|amount)\\b(?!"?: ?(?:false|null|0\\b)))`,
    "i",
  );
  return sightingOf(
    history.find(isOtherAct, history.turnStart, (call) => succeeded(call) && pattern.test(call.output.text)),
    opening,
  );
}
