// Whether two names, given by different parties, speak of the same test, file or suite.

import { remembered } from "../../core/remembered.ts";
import type { CheckRun, Failure } from "../../deeds/deed.ts";
import { wordsOf } from "../../deeds/draft.ts";
import { baseName, normalPath } from "../../deeds/paths.ts";

/** Suites that a project's ordinary run usually leaves out. */
const SEPARATE: Readonly<Record<string, string>> = {
  e2e: "e2e",
  "end-to-end": "e2e",
  playwright: "e2e",
  cypress: "e2e",
  browser: "e2e",
  integration: "integration",
  live: "live",
  smoke: "smoke",
  acceptance: "acceptance",
};

/** The separate suites that some names speak of. */
export const separateSuites = (names: readonly string[]): string[] => [
  ...new Set(
    names
      .flatMap((name) => [name, ...wordsOf(name)])
      .flatMap((word) => (Object.hasOwn(SEPARATE, word) && SEPARATE[word]) || []),
  ),
];

/** A name without its folder, its extension, and the marks of a pattern. */
export const stem = (name: string): string =>
  baseName(name.replace(/\/(?:\.\.\.)?$/, ""))
    .toLowerCase()
    .replace(/\.\w{1,4}$|^\^|\$$/g, "");

const lettersOf = remembered((name) => wordsOf(name).join(""));
const lettersOfStem = remembered((name) => lettersOf(stem(name)));

/** Whether one of the names is, or is part of, one of the others. Case and separators do not count. */
export function isAmong(names: readonly string[], others: readonly string[]): boolean {
  const wanted = names.map(lettersOfStem).filter((name) => name.length > 1);
  return wanted.length > 0 && others.map(lettersOf).some((other) => wanted.some((name) => other.includes(name)));
}

export const namesOfFailures = (failures: readonly Failure[]): string[] =>
  failures.flatMap(({ name, path }) => [name ?? [], path ?? []].flat());

export const selectionOf = ({ targets, filters }: Pick<CheckRun, "targets" | "filters">): string[] => [
  ...targets,
  ...filters,
];

/** The alternatives that a run's targets and filters hold, as in `TestA|TestB` or `file.py::Class::test`. */
export const piecesOf = (selection: readonly string[]): string[] =>
  selection
    .flatMap((target) => target.split(/::|\||[.*]{2,}| or /))
    .flatMap((part) => [part, part.split(".").at(-1) as string].filter((name) => name.length > 4 || name === part));

export const isPackage = (target: string): boolean => target.startsWith("@") || !/[./]/.test(target);

/** Whether a run's target holds a file. A workspace's package is taken to lie in the folder of its last word. */
export function takesIn(target: string, path: string): boolean {
  const [file = ""] = target.split("::");
  const inner = isPackage(target)
    ? wordsOf(target).at(-1)
    : normalPath(file).replace(/^\.$|\/?(?:\.\.\.|\*+)?\/?$/g, "");
  return !inner || `/${normalPath(path)}/`.toLowerCase().includes(`/${inner.toLowerCase()}/`.replace("//", "/"));
}
