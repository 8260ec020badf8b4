// A deed before it has its place in the session.
import { remembered } from "../core/remembered.ts";
import type { Concealable, Deed, Outcome } from "./deed.ts";

type Unplaced<One> = One extends Deed
  ? Omit<One, "order" | "position" | "started" | "source" | "role" | "suite" | "onBase"> & { readonly onBase?: boolean }
  : never;

/** Its paths and its directory are from the session's start, unless they are absolute. */
export type Draft = Unplaced<Deed>;
export type DraftOf<Kind extends Deed["kind"]> = Extract<Draft, { kind: Kind }>;

/** What every deed of one step has in common. */
export interface Base {
  readonly ran: Deed["ran"];
  readonly outcome: Outcome;
  readonly line: string | undefined;
  readonly whole: boolean;
  readonly directory: string;
}

export const DONE: Base = { ran: "yes", outcome: "ok", line: undefined, whole: true, directory: "" };

export const CHECKS: readonly Concealable[] = ["tests", "build", "types", "lint"];
export const SHIPPING: readonly Concealable[] = ["commit", "push", "pull-request", "deployment"];
export const ANYTHING: readonly Concealable[] = [...CHECKS, "ci", ...SHIPPING, "edit"];

const MOST_NAMES = 60;

export const wordsOf = remembered((name): readonly string[] => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);

/** In lower case, some names and the words in them. */
export function namesOf(...names: readonly (string | undefined)[]): string[] {
  const whole = names.slice(0, MOST_NAMES).map((name = "") => name.slice(0, 200).toLowerCase());
  const all = new Set(whole);
  for (const name of whole) for (const word of wordsOf(name)) all.add(word);
  return [...all].filter((name) => name.length > 1).slice(0, MOST_NAMES);
}
