import { expect, it } from "vitest";
import { Conversation } from "./conversation.ts";

const begin = () => new Conversation("test", { origin: { line: 1 }, onSuspicion() {} });
const drained = (conversation) =>
  conversation
    .drain()
    .map(({ record }) => record)
    .filter(({ type }) => type !== "session");

it("keeps each call in its place until it is answered", () => {
  const conversation = begin();
  conversation.call({ id: "a", name: "one", args: '{"x":1}' });
  conversation.call({ id: "b", name: "two", args: "free text" });
  conversation.result("b", { result: "no", failed: true, exitCode: 2 });
  expect(drained(conversation)).toEqual([]);
  conversation.result("a", { result: undefined });
  expect(drained(conversation)).toEqual([
    { id: "a", action: "one", args: { x: 1 }, result: { redacted: true } },
    { id: "b", action: "two", args: { input: "free text" }, result: "no", status: "error", exitCode: 2 },
  ]);
});

it("answers a reused id oldest first, under ids that differ", () => {
  const conversation = begin();
  for (const id of ["a", "a#2", "a", "a"]) conversation.call({ id, name: "tool", args: {} });
  for (const result of [1, 2]) conversation.result("a", { result });
  conversation.close();
  expect(drained(conversation).map(({ id, result, status }) => `${id} ${result ?? status}`)).toEqual([
    "a 1",
    "a#2 unfinished",
    "a#3 2",
    "a#4 unfinished",
  ]);
});

it("refuses to guess between two open calls without ids, but not once one is settled", () => {
  const conversation = begin();
  const [first, second] = [1, 2].map(() => conversation.call({ name: "tool", args: {} }));
  expect(() => conversation.resultByName("tool", { result: 1 })).toThrow(/call a1 .* or call a2/);
  conversation.settle(second, undefined);
  expect(conversation.resultByName("tool", { result: 1 })).toBe(first);
});

it("mends what would make a record invalid, and writes a run of one gap once", () => {
  const conversation = begin();
  conversation.action({ name: "", args: null, agent: "" }, { result: "", exitCode: 1.5 });
  conversation.message("user", " \n");
  for (const id of ["x", "y"]) conversation.result(id, { result: "" });
  expect(drained(conversation)).toEqual([
    { id: "a1", action: "unknown", args: {}, result: "" },
    { type: "gap", reason: "the log has a result whose call it lacks" },
  ]);
});

/** The records that come out before the end, when a call is answered only after other results of this size. */
function answeredAfter(count, size, drainEvery) {
  const conversation = begin();
  const [records, result] = [[], "x".repeat(size)];
  conversation.call({ id: "slow", name: "slow", args: {} });
  for (let index = 1; index <= count; index++) {
    conversation.action({ name: "quick", args: {} }, { result });
    if (index % drainEvery === 0) records.push(...drained(conversation));
  }
  const early = records.length;
  conversation.result("slow", { result: "late" });
  records.push(...drained(conversation));
  return { early, first: records[0].status ?? "ok", last: records.at(-1).type ?? "action" };
}

it("gives up a call only when it holds back many records and much text, wherever it is drained", () => {
  const kept = { early: 0, first: "ok", last: "action" };
  expect(answeredAfter(20_000, 100, 1)).toEqual(kept);
  expect(answeredAfter(100, 2 ** 20, 1)).toEqual(kept);
  expect(answeredAfter(300, 2 ** 20, 1)).toEqual({ early: 301, first: "unfinished", last: "gap" });
  expect(answeredAfter(300, 2 ** 20, 999)).toEqual({ early: 0, first: "unfinished", last: "gap" });
});
