// Finds the first of many patterns that matches a line. Nearly all lines match none, and must cost next to nothing.
import { anyOfTexts } from "../../core/patterns.ts";
import { cuesOf } from "./cues.ts";

/** A pattern that may begin with any word has to try every length of it. The others fail at their first character. */
const OPENS_LOOSELY = /(?:^|\|)\^(?:\(\?:[^()]*\)\?)?(?:\((?:\?:)?)*(?:\.|\\[Sw]|\[\^|\[\\w)/;
const SHORTEST_CUE = 5;
/** V8 runs a pattern with more groups in a slower way. */
const MOST_GROUPS = 60;

const withoutGroups = (source: string): string =>
  source.replace(/\\.|\[(?:\\.|[^\]])*\]|\((?!\?)/g, (part) => (part === "(" ? "(?:" : part));

/** The patterns match from the start of a line. The sieve gives a place among them. */
export function sieveOf(patterns: readonly RegExp[]): (line: string) => number | undefined {
  const all = patterns.map((pattern, place) => {
    const cues = OPENS_LOOSELY.test(pattern.source) ? cuesOf(pattern) : [""];
    return { pattern, place, cues, isCued: cues.every(({ length }) => length >= SHORTEST_CUE) };
  });
  const cued = all.filter(({ isCued }) => isCued);
  const anyCue = anyOfTexts(cued.flatMap(({ cues }) => cues));
  const others = all.filter(({ isCued }) => !isCued);
  const joined = Array.from({ length: Math.ceil(others.length / MOST_GROUPS) }, (_, part) => {
    const members = others.slice(part * MOST_GROUPS, (part + 1) * MOST_GROUPS);
    const groups = members.map(({ pattern }) => `(${withoutGroups(pattern.source)})`);
    return { members, any: new RegExp(`^(?:${groups.join("|")})`) };
  });

  function firstOfOthers(line: string): number | undefined {
    for (const { members, any } of joined) {
      const found = any.exec(line);
      if (found) return members[found.indexOf(found[0], 1) - 1]?.place;
    }
    return undefined;
  }

  return (line) => {
    const first = firstOfOthers(line);
    if (!anyCue.test(line)) return first;
    for (const { place, cues, pattern } of cued) {
      if (first !== undefined && place > first) break;
      for (const cue of cues) if (line.includes(cue) && pattern.test(line)) return place;
    }
    return first;
  };
}
