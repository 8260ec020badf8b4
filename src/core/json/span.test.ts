import fc from "fast-check";
import { expect, it } from "vitest";
import { textOf, utf8 } from "../bytes.ts";
import { defaultCore } from "../default.ts";
import { putSpan, Span, spanIn } from "./span.ts";
import { BigInteger } from "./value.ts";

const PATH = ["message", "content", 0, "content"];
const LONG = "x".repeat(3000);
const holding = (content, more) => ({ message: { content: [{ type: "tool_result", content }] }, ...more });

function parsed(line) {
  const values = [];
  defaultCore().parseLines(utf8(line), 1, (value) => values.push(value), undefined, PATH);
  return values[0];
}

it("leaves a long string in bytes, whatever it holds and ends with", () => {
  const ends = fc.string({ unit: fc.constantFrom('"', "\\", "\n", "é", "→", "🙂", "\u0001", "a", '"}]},"type":"') });
  const holds = fc.property(ends, ends, (opening, ending) => {
    const text = opening + LONG + ending;
    const record = holding(text, { agentId: "é", uuid: 'a"b' });
    const value = parsed(JSON.stringify(record));
    expect(textOf(spanIn(value.message.content[0]).bytes)).toBe(JSON.stringify(text));
    expect(value).toEqual(record);
  });
  fc.assert(holds, { seed: 1, numRuns: 200 });
});

it.each([
  ["a short string", holding("short", { uuid: LONG })],
  ["a list", holding([{ text: LONG }])],
  ["the same keys further in", holding(0, { data: holding(LONG) })],
  ["a key that only ends like the first", holding("", { 'a"message': holding(LONG).message })],
])("parses %s as ever", (_, record) => {
  const value = parsed(JSON.stringify(record).replace('"content":0', '"content":-0'));
  expect(value).toEqual(record);
  expect(spanIn(value.message.content[0])).toBeUndefined();
});

it("keeps the digits of a big integer beside it", () => {
  const line = JSON.stringify(holding(LONG, { n: 1 })).replace('"n":1', '"n":18446744073709551615');
  expect(parsed(line)).toEqual(holding(LONG, { n: new BigInteger("18446744073709551615") }));
});

it("is a plain member to those who copy or change it", () => {
  const record = {};
  putSpan(record, "result", new Span(utf8('"old"')));
  expect([{ ...record }, structuredClone(record)]).toEqual([{ result: "old" }, { result: "old" }]);
  record.result = "new";
  expect([record, spanIn(record)]).toEqual([{ result: "new" }, undefined]);
});
