// What a text must hold for a pattern to match. Plain words are found many times faster than most patterns.
import { matchesIn } from "../../core/patterns.ts";

/** An escape, a class, the opening of a group or one character, and then how often it stands there. */
const ATOM = /(\\(?:u.{4}|x..|.)|\[(?:\\.|[^\]])*\]|\((?:\?(?:<?[=!]|:|<\w+>))?|.)(?:([?*+]|\{[\d,]+\})\??)?/g;
const LITERAL = /^(?:[^\\[.^$]|\\\W)$/;
const LOOKAROUND = /^\(\?<?[=!]/;
const OPTIONAL = /^(?:[?*]|\{0)/;

const shortest = (words: readonly string[]): number => Math.min(...words.map(({ length }) => length));
const better = (a: string[], b: string[]): string[] => (shortest(b) > shortest(a) ? b : a);

/** Every match of a pattern without flags holds one of these. The empty word is among them if nothing is certain. */
export function cuesOf({ source }: RegExp): string[] {
  const atoms = matchesIn(source, ATOM);
  let at = 0;
  /** Reads up to the end of the group at hand. */
  function ofChoice(): string[] {
    const cues: string[] = [];
    let best = [""];
    let word = "";
    for (;;) {
      const [, atom = ")", times] = atoms[at++] ?? [];
      if (atom === ")") return [...cues, ...better(best, [word])];
      if (!times && atom !== "|" && atom[0] !== "(" && LITERAL.test(atom)) {
        word += atom.at(-1);
        continue;
      }
      if (word) best = better(best, [word]);
      word = "";
      if (atom === "|") {
        cues.push(...best);
        best = [""];
      } else if (atom[0] === "(") {
        const inner = ofChoice();
        if (!LOOKAROUND.test(atom) && !OPTIONAL.test(atoms[at - 1]?.[2] ?? "")) best = better(best, inner);
      }
    }
  }
  return ofChoice();
}
