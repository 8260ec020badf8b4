// Finds each call's answer in what a script printed, by undoing the script's own formatting. So an exit code is only
// ever taken from where the script put it, never from what a command wrote.
import { parseEmbedded } from "../../../../core/json/parse.ts";
import { asArray, asObject, type Json, type JsonObject } from "../../../../core/json/value.ts";
import { escaped } from "../../../../core/patterns.ts";
import {
  Answer,
  Encoded,
  isConstant,
  type Piece,
  type PlannedCall,
  type Print,
  Template,
  UNKNOWN,
  type Value,
} from "./values.ts";

export interface Printed {
  whole?: Json;
  readonly members: JsonObject;
  /** The script kept only a piece of the output. */
  sliced?: boolean;
}

type Found = [Answer, Json][];

const NUMBERS = ["exit_code", "session_id"];
const LONGEST_STRETCH = 2000;
const MOST_PAIRS = 10_000;

/** Undefined unless the texts fit the prints in one way alone. */
export function answersIn(
  prints: readonly Print[],
  texts: readonly string[],
  ended: boolean,
): Map<PlannedCall, Printed> | undefined {
  const found = prints.length * texts.length > MOST_PAIRS ? undefined : onlyFit(prints, texts, ended);
  if (found === undefined) return undefined;
  const answers = new Map<PlannedCall, Printed>();
  for (const [{ call, member, sliced }, value] of found) {
    const printed = answers.get(call) ?? { members: {} };
    answers.set(call, printed);
    if (member === undefined) printed.whole = value;
    else if (member === "output" || NUMBERS.includes(member)) printed.members[member] = value;
    printed.sliced ||= sliced;
  }
  return answers;
}

/** A script that has not ended well may have stopped before any print. */
function onlyFit(prints: readonly Print[], texts: readonly string[], ended: boolean): Found | undefined {
  /** For each number of texts, up to two ways in which the prints so far give that many. */
  let ways: Found[][] = [[[]], ...texts.map(() => [])];
  for (const { value, times } of prints) {
    const next = ways.map((before, count) =>
      times !== "once" || (!ended && count === texts.length) ? [...before] : [],
    );
    for (const [at, text] of texts.entries()) {
      const before = (times === "any" ? next : ways)[at] as Found[];
      const found = before.length === 0 ? undefined : times === "any" ? [] : inText(value, text);
      if (found) next[at + 1] = [...(next[at + 1] as Found[]), ...before.map((way) => [...way, ...found])].slice(0, 2);
    }
    ways = next;
  }
  const [only, other] = ways.at(-1) as Found[];
  return other === undefined ? only : undefined;
}

/** Undefined if the value cannot have been printed as this text. */
function inText(value: Value, text: string): Found | undefined {
  if (isConstant(value)) return String(value) === text ? [] : undefined;
  if (value instanceof Template) return inTemplate(value.pieces, text);
  if (value instanceof Answer) return inTemplate([value], text);
  return inTemplate([value === UNKNOWN ? value : new Encoded(value)], text);
}

function inTemplate(pieces: readonly Piece[], text: string): Found | undefined {
  // Holes of any length, and the stretches of words and numbers before, between and after them.
  const holes: Piece[] = [];
  const stretches: (string | Answer)[][] = [[]];
  for (const piece of pieces.filter((piece) => piece !== "")) {
    if (typeof piece === "string" || (piece instanceof Answer && NUMBERS.includes(piece.member ?? ""))) {
      stretches.at(-1)?.push(piece);
    } else if (holes.push(piece)) stretches.push([]);
  }
  if (!stretches.every((stretch, at) => isClear(stretch, at > 0, at < holes.length))) return [];
  const found: Found = [];
  let from = 0;
  for (const [at, stretch] of stretches.entries()) {
    const source = stretch.map((piece) => (typeof piece === "string" ? escaped(piece) : "(-?\\d{1,10}|[a-z]{0,12})"));
    const pattern = new RegExp(`${at === 0 ? "^" : ""}${source.join("")}${at === holes.length ? "$" : ""}`, "g");
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (match === null) return undefined;
    // A separator that the outputs hold too does not tell where one ends.
    if (at > 0 && at < holes.length && (match[0] === "" || pattern.test(text))) return [];
    if (at > 0) found.push(...inHole(holes[at - 1] as Piece, text.slice(from, match.index)));
    const numbers = stretch.filter((piece) => piece instanceof Answer);
    for (const [index, answer] of numbers.entries()) {
      const digits = match[index + 1] as string;
      found.push([answer, /\d/.test(digits) ? Number(digits) : null]);
    }
    from = match.index + match[0].length;
  }
  return found;
}

/** Whether a stretch is short, and sets each of its numbers off from what follows it and from the holes around it. */
function isClear(stretch: readonly (string | Answer)[], afterHole: boolean, beforeHole: boolean): boolean {
  const length = stretch.reduce((sum, piece) => sum + (typeof piece === "string" ? piece.length : 1), 0);
  if (length > LONGEST_STRETCH || (afterHole && stretch[0] instanceof Answer)) return false;
  return stretch.every((piece, at) => {
    const next = stretch[at + 1];
    if (typeof piece === "string") return true;
    return next === undefined ? !beforeHole : typeof next === "string" && /^\W/.test(next);
  });
}

function inHole(hole: Piece, text: string): Found {
  if (hole instanceof Encoded) return inJson(hole.value, parseEmbedded(text));
  if (!(hole instanceof Answer)) return [];
  return [[hole, hole.member === undefined ? (parseEmbedded(text) ?? text) : text]];
}

function inJson(value: Value, json: Json | undefined): Found {
  if (json === undefined) return [];
  if (value instanceof Answer) return [[value, json]];
  if (value instanceof Map) return [...value].flatMap(([key, member]) => inJson(member, asObject(json)[key]));
  return Array.isArray(value) ? value.flatMap((item, at) => inJson(item, asArray(json)[at])) : [];
}
