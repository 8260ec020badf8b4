import fc from "fast-check";
import markdownIt from "markdown-it";
import { expect, it } from "vitest";
import { isSimple, writtenIn, writtenSimply } from "./inline.ts";

it("reads simple marks as the parser does", () => {
  const parser = markdownIt();
  const marks = ["**", " **", "** ", "*", "`", "`a b`", "`_`", "_", "\\", "[", "](x)", "!", "~~", "&amp;", "<"];
  const words = ["a", "Fix it", " **a** ", "**`b`**", " ", "  ", "\t", "\u00a0", "\n", ":", ".", ")", "é", "—"];
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...marks, ...words, ...words), maxLength: 7 }), {
    seed: 20,
    numRuns: 20_000,
  });
  const simple = texts.map((text) => text.trim()).filter(isSimple);
  expect(simple.filter((text) => text.includes("**")).length).toBeGreaterThan(500);
  for (const text of simple)
    expect(writtenSimply(text), text).toEqual(writtenIn(parser.parseInline(text, {})[0].children));
});
