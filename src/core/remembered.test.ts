import { expect, it, vi } from "vitest";
import { remembered } from "./remembered.ts";

it("answers a short text once, and keeps neither long texts nor all short ones", () => {
  const measure = vi.fn((text) => text.length);
  const lengthOf = remembered(measure);
  const callsFor = (...texts) => {
    measure.mockClear();
    expect(texts.map((text) => lengthOf(text))).toEqual(texts.map((text) => text.length));
    return measure.mock.calls.length;
  };
  expect(callsFor("", "ab", "", "ab")).toBe(2);
  expect(callsFor("x".repeat(5000), "x".repeat(5000))).toBe(2);
  expect(callsFor(...Array.from({ length: 5000 }, (_, at) => `${at}`), "ab")).toBe(5001);
});
