import { expect, it } from "vitest";
import { freeze, NotStored, thaw } from "./frozen.ts";

class Shelf {
  items = new Map();
  cache = new Map([[() => {}, 1]]);
  old = ["long"];
  abridged(absent) {
    return { cache: new Map(), old: this.old.map(() => absent) };
  }
}

const again = (root, given = [], anew = given) =>
  thaw(structuredClone(freeze(root, { classes: [Shelf], given })), { classes: [Shelf], given: anew });

it("keeps classes, shared parts, circles and odd keys, and leaves the original alone", () => {
  const [shelf, item] = [new Shelf(), JSON.parse('{"__proto__":{"a":[1]}}')];
  shelf.items.set(item, new Set([item, shelf]));
  const copy = again(shelf);
  const [[key, [first, second]]] = copy.items;
  expect(copy).toBeInstanceOf(Shelf);
  expect([first === key, second === copy, JSON.stringify(key)]).toEqual([true, true, '{"__proto__":{"a":[1]}}']);
  expect([shelf.cache.size, shelf.old]).toEqual([1, ["long"]]);
});

it("puts the later process's own in the place of what is given", () => {
  const [before, after] = [() => 1, () => 2];
  expect(again({ inner: { tell: before } }, [before], [after]).inner.tell).toBe(after);
});

it("throws at any use of what was left out", () => {
  const [absent] = again(new Shelf()).old;
  for (const use of [() => absent.text, () => absent instanceof Shelf, () => "text" in absent])
    expect(use).toThrow(NotStored);
});

it.each([
  ["a closure", () => 1],
  ["a generator", (function* () {})()],
  ["an unlisted class", new (class {})()],
  ["a WeakMap", new WeakMap()],
])("refuses %s", (_, value) => expect(() => again({ list: [value] })).toThrow(TypeError));
