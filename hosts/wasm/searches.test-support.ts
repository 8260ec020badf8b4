// The engine's own regular expressions, each with texts to try it on.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parseAst } from "rolldown/parseAst";
import { projectPath } from "../../scripts/shared.test-support.ts";
import { seededRandom } from "../../src/core/random.ts";
import { bundleEngine } from "./bundle.ts";

const MOST_KEPT = 4;
const MOST_CHARACTERS = 600;
const ODD = ["", " ", " ", "\n", "\r\n", "_", "1", "é", "\u00a0", "\u2028", "\u212a", "→"];
const ALPHABET = `${String.fromCharCode(...Array(128).keys())}éÉ’—→✓✅中`;
const TOKEN =
  /(\((?:\?(?:<?[=!]|:|<\w+>))?)|([*+?]|\{\d+,?\d*\})\??|\[(?:\\.|[^\]])*\]|\\(?:[pPu]\{.*?\}|k<\w+>|u\w{4}|x\w\w|.)|./gsu;
const random = seededRandom(fc.readConfigureGlobal().seed);

/** Notes each expression that the engine makes or runs while it judges the fixtures, with some hits and misses. */
async function watchEngine(entryOf) {
  const [Plain, { exec }] = [RegExp, RegExp.prototype];
  Plain.prototype.exec = function (text) {
    const match = exec.call(this, text);
    const kept = entryOf(this)[match ? "hits" : "misses"];
    if (kept.size < MOST_KEPT) kept.add(`${text}`.slice(0, MOST_CHARACTERS));
    return match;
  };
  globalThis.RegExp = new Proxy(Plain, {
    construct: (_, words) => entryOf(new Plain(...words)) && new Plain(...words),
  });
  try {
    const { verifyAll } = await import("../library.ts");
    for (const folder of ["examples", "logs"].map((name) => projectPath("fixtures", name))) {
      for (const name of readdirSync(folder, { recursive: true }).sort()) {
        if (!name.endsWith(".jsonl") && !name.endsWith(".json")) continue;
        try {
          for await (const _ of verifyAll(readFileSync(join(folder, name))));
        } catch (error) {
          if (!error.fault) throw error;
        }
      }
    }
  } finally {
    [globalThis.RegExp, Plain.prototype.exec] = [Plain, exec];
  }
}

const pick = (items) => items[Math.floor(random() * items.length)];

const fitting = new Map();
function characterFor(atom, flags) {
  if (/^\\?[^\w.]$|^\w$/u.test(atom)) return atom.replace(/^\\/, "");
  if (!fitting.has(atom)) fitting.set(atom, ALPHABET.match(new RegExp(atom, flags.includes("u") ? "gu" : "g")) ?? [""]);
  return pick(fitting.get(atom));
}

/** One way through the expression, without regard to its conditions. */
function textLike(source, flags) {
  const groups = [{ ways: [[]] }];
  for (const [token, open, times] of source.matchAll(TOKEN)) {
    const { ways, isCondition } = groups.at(-1);
    const way = ways.at(-1);
    if (open) groups.push({ ways: [[]], isCondition: /[=!]/.test(open) });
    else if (token === "|") ways.push([]);
    else if (token === ")") {
      groups.pop();
      groups
        .at(-1)
        .ways.at(-1)
        .push(isCondition ? "" : pick(ways).join(""));
    } else if (times) {
      const least = Number(/\d+/.exec(times)?.[0] ?? times === "+");
      way.push(way.pop().repeat(least + pick(/^\{\d+\}$/.test(times) ? [0] : [0, 1])));
    } else way.push(/^(\\[bBk1-9]|[$^])/.test(token) ? "" : characterFor(token, flags));
  }
  return pick(groups[0].ways).join("").slice(0, MOST_CHARACTERS);
}

function changed(text) {
  const at = Math.floor(random() * (text.length + 1));
  return text.slice(0, at) + pick(ODD) + text.slice(at + pick([0, 1]));
}

export async function engineSearches() {
  const entries = new Map();
  const entryOf = ({ source, flags }) => {
    const key = `${source}/${flags}`;
    return entries.get(key) ?? entries.set(key, { source, flags, hits: new Set(), misses: new Set() }).get(key);
  };
  await watchEngine(entryOf);
  JSON.stringify(parseAst((await bundleEngine()).code), (key, value) => {
    if (key === "regex" && value) entryOf({ source: value.pattern, flags: value.flags });
    return typeof value === "bigint" ? undefined : value;
  });
  return [...entries.values()].map(({ source, flags, hits, misses }) => {
    const near = [...hits, ...Array.from({ length: 5 }, () => textLike(source, flags))];
    const variants = near.flatMap((text) => [text.toUpperCase(), `é ${text}`, changed(text), changed(text)]);
    return [source, flags, [...new Set([...near, ...misses, ...variants])]];
  });
}
