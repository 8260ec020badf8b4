import fc from "fast-check";
import { expect, it } from "vitest";
import { textOf, utf8 } from "../bytes.ts";
import { defaultCore } from "../default.ts";
import { putSpan, Span, spanAt, spansIn } from "./span.ts";
import { BigInteger } from "./value.ts";

const LONG = "x".repeat(3000);
const awkward = fc.string({ unit: fc.constantFrom('"', "\\", "\n", "é", "→", "🙂", "\u0001", "a", '":"', "[-0,0]") });

function parsed(line) {
  const values = [];
  defaultCore().parseLines(utf8(line), 1, (value) => values.push(value));
  return values[0];
}

it("leaves long strings in bytes, wherever they stand and whatever they hold", () => {
  const holds = fc.property(awkward, awkward, (opening, ending) => {
    const [one, two] = [opening + LONG + ending, ending + LONG];
    // JavaScript puts 9 before 10, and the canonical form does not.
    const record = { blocks: [[0, 1], { input: { 10: one, 9: two, path: opening } }], uuid: ending };
    const value = parsed(JSON.stringify(record));
    expect([10, 9].map((key) => textOf(spanAt(value.blocks[1].input, `${key}`).bytes))).toEqual(
      [one, two].map((text) => JSON.stringify(text)),
    );
    expect(value).toEqual(record);
  });
  fc.assert(holds, { seed: 1, numRuns: 200 });
});

it.each([
  ["an item of a list", { words: [LONG] }],
  ["a key", { [LONG]: 1 }],
  ["a whole line", LONG],
  ["many short strings", { a: "x".repeat(2045), b: "y".repeat(2045) }],
])("parses %s as ever", (_, record) => {
  const value = parsed(JSON.stringify(record));
  expect([spansIn(value), value]).toEqual([undefined, record]);
});

it("parses the long strings that a row has no room for", () => {
  const record = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`k${at}`, LONG + at]));
  const value = parsed(JSON.stringify(record));
  expect([spansIn(value).size, value]).toEqual([15, record]);
});

it("keeps a member named __proto__ a member", () => {
  const value = parsed(`{"__proto__":{"__proto__":"${LONG}"}}`);
  expect(JSON.stringify(value)).toBe(`{"__proto__":{"__proto__":"${LONG}"}}`);
});

it("keeps the digits of a big integer beside it", () => {
  const n = new BigInteger("18446744073709551615");
  expect(parsed(`{"n":${n.digits},"text":"${LONG}"}`)).toEqual({ n, text: LONG });
});

it("gives an opening wherever the cut falls", () => {
  for (let before = 500; before < 512; before++) {
    const text = `${"x".repeat(before)}\u0001\\"→${LONG}`;
    const { opening } = new Span(utf8(JSON.stringify(text)));
    expect(opening.length).toBeGreaterThanOrEqual(before);
    expect(opening.slice(0, -1)).toBe(text.slice(0, opening.length - 1));
  }
});

it.each([
  ["always", true],
  ["until read", false],
])("is a plain member to those who copy or change it, and stays in bytes %s", (stays, outlastsReading) => {
  const record = {};
  putSpan(record, "result", new Span(utf8('"old"')), stays);
  expect([{ ...record }, structuredClone(record)]).toEqual([{ result: "old" }, { result: "old" }]);
  expect(spanAt(record, "result") !== undefined).toBe(outlastsReading);
  record.result = "new";
  expect([record, spanAt(record, "result")]).toEqual([{ result: "new" }, undefined]);
});
