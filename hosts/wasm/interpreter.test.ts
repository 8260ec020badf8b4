// The bridge and the platform change how QuickJS searches, quotes, reads properties, decodes and hashes.
// Here they have to agree with this runtime.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { rolldown } from "rolldown";
import { beforeAll, expect, it } from "vitest";
import { projectPath } from "../../scripts/shared.test-support.ts";
import { Interpreter } from "./image.ts";
import { link } from "./link.ts";
import { engineSearches } from "./searches.test-support.ts";

let inQuickJs: (job: unknown, cases: unknown[]) => unknown[];

beforeAll(async () => {
  const module = new WebAssembly.Module(
    (await link(readFileSync(projectPath("node_modules/quickjs-wasi/quickjs.wasm")))).binary,
  );
  let platform = "";
  for (const name of ["patterns", "text", "sha256"]) {
    const built = await rolldown({ input: projectPath(`src/embedded/platform/${name}.ts`) });
    platform += (await built.generate({ format: "iife", name: "globalThis", extend: true })).output[0].code;
  }
  inQuickJs = (job, cases) => {
    const interpreter = new Interpreter(module);
    const source = `${platform.replaceAll("this.globalThis", "globalThis.globalThis")};throw JSON.stringify(${JSON.stringify(cases)}.map(${job}))`;
    interpreter.lend(interpreter.compile(source), interpreter.exports.evaluate);
    return JSON.parse(interpreter.failure());
  };
});

function expectSame(job, cases, here = job) {
  const actual = inQuickJs(job, cases);
  for (const [at, each] of cases.entries())
    expect(actual[at], JSON.stringify(each)).toEqual(JSON.parse(JSON.stringify(here(each))));
}

const joined = (part, maxLength) => fc.array(part, { maxLength, size: "max" }).map((parts) => parts.join(""));

it("finds, replaces and splits by any expression", () => {
  const atom = fc.constantFrom(..."a b a B k é 😀 . \\s \\S \\w \\d \\n [a-c] [^a] [é😀]".split(" "));
  const times = fc.constantFrom("", "", "", "", "", "?", "*", "+", "*?", "{2}", "{0,2}", "{1,3}?");
  const { pattern } = fc.letrec((tie) => ({
    pattern: fc.array(joined(tie("term"), 4), { minLength: 1, maxLength: 2 }).map((ways) => ways.join("|")),
    term: fc.oneof(
      { maxDepth: 2 },
      { weight: 6, arbitrary: fc.tuple(atom, times).map((parts) => parts.join("")) },
      fc.constantFrom("^", "$", "\\b", "()\\1"),
      fc
        .tuple(fc.constantFrom("(", "(?:"), tie("pattern"), times)
        .map(([open, inner, count]) => `${open}${inner})${count}`),
      fc.tuple(fc.constantFrom("=", "!"), tie("pattern")).map(([kind, inner]) => `(?${kind}${inner})`),
      fc.tuple(fc.constantFrom("<=", "<!"), atom).map(([kind, inner]) => `(?${kind}${inner})`),
    ),
  }));
  const text = joined(fc.constantFrom(..."aaabbABck1 \n\réÉ\u2028😀"), 12);
  const cases = fc.sample(fc.tuple(pattern, fc.constantFrom("", "i", "m", "s", "u", "imu", "y"), text), 4000);
  expectSame(
    ([source, flags, text]) => {
      const all = new RegExp(source, `${flags}g`);
      return [
        [...text.matchAll(all)].map((match) => [match.index, match[0]]),
        [undefined, 0, 1, 3].map((limit) => text.split(all, limit)),
        text.replace(all, "<$&>"),
      ];
    },
    // V8 lets an empty match stand inside a pair, which the standard does not.
    cases
      .filter(([, flags, text]) => !(flags.includes("u") && text.includes("😀")))
      .concat([
        ["😀b|\\s", "u", "a😀😀b"],
        ["", "u", "😀a"],
        ["ks", "iu", "a\u212a\u017f"],
      ]),
  );
});

/** Each way to use an expression, with where it leaves `lastIndex`. */
function uses([source, flags, texts]) {
  const pattern = new RegExp(source, flags);
  const shown = (match) => match && [match.index, match.input.length, match.groups, match.indices, ...match];
  return texts.map((text) =>
    [
      () => pattern.test(text),
      () => shown(pattern.exec(text)),
      () => text.replace(pattern, "<$&>"),
      () => text.split(pattern),
      () => text.search(pattern),
      () => pattern.flags,
    ].map((use, at) => {
      pattern.lastIndex = at % 2 === text.length % 2 ? 0 : 1;
      return [use(), pattern.lastIndex];
    }),
  );
}

it("runs each of the engine's own expressions", async () => {
  const searches = await engineSearches();
  const matched = searches.filter(([source, flags, texts]) => texts.some((text) => RegExp(source, flags).test(text)));
  expect(searches.length).toBeGreaterThan(1000);
  expect(matched.length / searches.length).toBeGreaterThan(0.9);
  expectSame(uses, searches);
});

it("runs expressions at the automaton's limits", () => {
  const words = Array.from({ length: 3000 }, (_, at) => `w${at}x`);
  const coins = fc.sample(joined(fc.constantFrom("a", "b"), 150), 100);
  expectSame(uses, [
    // More states than the pool holds.
    [`[ab]*a${"[ab]".repeat(16)}c`, "", coins.map((text, at) => text + "cd"[at % 2])],
    // More ways, and then more bytecode, than a state can name.
    [words.slice(0, 2500).join("|"), "", ["a w2499x", "w2500x"]],
    [words.map((word) => `${word}yyyy`).join("|"), "g", ["a w2999xyyyy", "w1x"]],
    ["a+b", "g", [`c${"a".repeat(500)}b`, `c${"a".repeat(500)}`]],
    ["(?<first>a)(b)?", "dg", ["cab", "ca", "c"]],
    ["\\u{1f600}|b$", "gu", ["a😀", "😀", "😀😀", "\ud83db", "a\ude00b"]],
    ["\\ude00", "g", ["a😀", "😀"]],
  ]);
});

it("quotes, searches, compares and changes the case of any text", () => {
  const part = fc.constantFrom(...'aZz@[`{ "\\\n\t\r\b\0\x7féß→😀', "\ud83d", "\ude00");
  const text = fc.oneof(joined(part, 5), joined(fc.oneof({ weight: 9, arbitrary: fc.constant("aB") }, part), 30));
  expectSame(
    ([left, right]) =>
      // A long concatenation is a rope, and a long part of a text a slice.
      [left, left + right, left.repeat(40) + right.repeat(40), right.repeat(60).slice(1)].map((text) => [
        JSON.stringify({ [left]: text }),
        text.toLowerCase(),
        text.toUpperCase(),
        [right.slice(-3), right.slice(0, 1), left.slice(-1), "\u0161", "", "Ba"].map((part) =>
          [undefined, -1, 0, 17, 2.5, 2 ** 31 - 1].map((from) =>
            ["indexOf", "lastIndexOf", "includes", "startsWith", "endsWith"].map((use) => text[use](part, from)).join(),
          ),
        ),
        [text.indexOf(right), text.includes(right)],
        [text < left + left, text === right, text.length, /B"|é$/.exec(text)?.index],
      ]),
    fc.sample(fc.tuple(text, text), 600),
  );
});

it("reads any property of any kind of value", () => {
  expectSame(
    (key) => {
      const many = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`k${at}`, at]));
      delete many.k7;
      const computed = Object.defineProperty({}, "k1", { get: () => "got" });
      const owners = [
        many,
        Object.create(many),
        Object.create(null),
        computed,
        Object.create(computed),
        [5, 6],
        "text",
      ];
      const exotic = [Object("text"), new Uint8Array(2), new Proxy({}, { get: (_, name) => name }), /a/g, 7];
      return [...owners, ...exotic, ...exotic.map((each) => Object.create(Object(each)))].map((owner) => {
        try {
          return typeof owner[key] === "function" ? owner[key].name : owner[key];
        } catch (error) {
          return error.name;
        }
      });
    },
    ["k1", "k7", "k299", "absent", "length", "slice", "toString", "source", "lastIndex", "1", "-0", "4294967294"],
  );
});

it("decodes any bytes, however they are cut", () => {
  const byte = fc.constantFrom(
    0,
    65,
    65,
    0x80,
    0x90,
    0xa0,
    0xbb,
    0xbf,
    0xc0,
    0xc3,
    0xd8,
    0xdc,
    0xe0,
    0xed,
    0xef,
    0xf0,
    0xf4,
    0xfe,
    0xff,
  );
  const label = fc.constantFrom("utf-8", "utf-8", "utf-16le", "utf-16be");
  expectSame(
    ([label, pieces]) => {
      const decoder = new TextDecoder(label, { fatal: label !== "utf-8" });
      try {
        const text =
          pieces.map((piece) => decoder.decode(new Uint8Array(piece), { stream: true })).join("") + decoder.decode();
        return [text, [...new TextEncoder().encode(`${text}\ud800`)]];
      } catch {
        return "refused";
      }
    },
    fc.sample(fc.tuple(label, fc.array(fc.array(byte, { maxLength: 6 }), { maxLength: 3 })), 2000),
  );
});

it("hashes pieces of any length", () => {
  expectSame(
    (lengths) => [
      ...lengths
        .reduce((hash, length) => hash.clone().update(new Uint8Array(length).fill(length)), globalThis.sha256.create())
        .digest(),
    ],
    [...Array.from({ length: 130 }, (_, length) => [length]), ...fc.sample(fc.array(fc.nat(200)), 100)],
    (lengths) => [
      ...createHash("sha256")
        .update(Buffer.concat(lengths.map((length) => Buffer.alloc(length, length))))
        .digest(),
    ],
  );
});
