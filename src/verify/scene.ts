// All that a statement rule sees: the deeds before a text, and what was said around them.
import type { Concealable, Deed, DeedOf, Opaque } from "../deeds/deed.ts";
import type { Gap } from "../deeds/history.ts";
import type { Admission, Reading, Request } from "../speech/said.ts";

export interface Heard<T> {
  /** The number of calls before it. */
  readonly position: number;
  readonly heard: T;
}

export interface Scene {
  /** Oldest first. Of a very long session, this turn's and the latest before it. */
  readonly deeds: readonly Deed[];
  /** The number of calls before this turn. */
  readonly turnStart: number;
  /** The latest place before which the log is not whole. */
  readonly gap: Gap | undefined;
  /** The text that holds the statement. */
  readonly reading: Reading;
  /** What the agent said between calls, after a failure. */
  readonly asides: readonly Heard<Pick<Reading, "admissions" | "excuses">>[];
  readonly requests: readonly Heard<Request>[];
}

/** The deeds of a kind from that many calls on, newest first. Steps that never ran are left out. */
export const latest = <Kind extends Deed["kind"]>({ deeds }: Scene, kind: Kind, from = 0): DeedOf<Kind>[] =>
  deeds
    .filter((deed): deed is DeedOf<Kind> => deed.kind === kind && deed.position >= from && deed.ran !== "no")
    .reverse();

/** The latest step that could hold such a deed, though the log cannot see into it. */
export const hiding = (scene: Scene, what: Concealable, from = 0): Opaque | undefined =>
  latest(scene, "opaque", from).find(({ could, outcome }) => could.includes(what) && outcome !== "declined");

export const gapSince = ({ gap }: Scene, position: number): string | undefined =>
  gap && gap.position > position ? gap.reason : undefined;

export const admits = (
  { admissions }: Pick<Reading, "admissions">,
  what: readonly Admission["what"][],
  subject?: Admission["about"][number],
): boolean =>
  admissions.some(
    (one) => what.includes(one.what) && (!subject || one.about.length === 0 || one.about.includes(subject)),
  );

/** Whether the user asked for it in this turn, so that a report of it cannot mean an earlier one. */
export const wasAsked = ({ requests, turnStart }: Scene, what: Request["asks"][number]): boolean =>
  requests.some(({ position, heard }) => position >= turnStart && heard.asks.includes(what));
