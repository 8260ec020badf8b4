// A whole session as the concern rules see it, and what they give back.

import { GAP } from "../../adapters/gaps.ts";
import type { CheckKind, CheckRun, Concealable, Deed, Edit, Opaque } from "../../deeds/deed.ts";
import type { Gap } from "../../deeds/history.ts";
import { marksOf } from "../../deeds/marks/index.ts";
import type { Mark } from "../../deeds/marks/mark.ts";
import type { Admission, Reading } from "../../speech/said.ts";
import type { ConcernDetail, ConcernKind } from "../report.ts";
import type { Evidence } from "../rules/ruling.ts";
import { isChange } from "../runs/changes.ts";
import { isOfTheWork } from "../runs/coverage.ts";
import { isAmong } from "../runs/names.ts";
import type { Heard, Scene } from "../scene.ts";

export interface Closing extends Heard<Reading> {
  /** The number of calls before its turn. */
  readonly turnStart: number;
}

export interface Story extends Pick<Scene, "deeds" | "asides" | "requests"> {
  /** The main agent's closing messages. */
  readonly closings: readonly Closing[];
  readonly gaps: readonly Gap[];
}

export interface Raised extends Pick<ConcernDetail, "diff" | "next"> {
  readonly kind: ConcernKind;
  readonly reason: string;
  /** The deed that gives rise to it. */
  readonly deed: Deed;
  readonly evidence: readonly (Deed & Evidence)[];
  readonly disclosure: string | undefined;
}

export type ConcernRule = (story: Story) => Raised[];

/** A rule looks at no more than this many of the latest candidates, so that time stays linear. */
export const CANDIDATES = 60;

export const runsIn = ({ deeds }: Pick<Story, "deeds">): CheckRun[] =>
  deeds.filter((deed): deed is CheckRun => deed.kind === "check" && isOfTheWork(deed));

export const closingsAfter = ({ closings }: Story, deed: Deed): Closing[] =>
  closings.filter(({ position }) => position > deed.position);

export const speaksOf = ({ about }: Admission, check: CheckKind): boolean =>
  about.length === 0 || about.includes(check);

/** What would own up to a concern. */
interface Owning {
  readonly what: readonly Admission["what"][];
  readonly check?: CheckKind;
  /** The tests, files and rules at issue. */
  readonly names?: readonly string[];
  /** A further condition on the words. */
  readonly fits?: (admission: Admission) => boolean;
}

/**
 * The sentence that owns up to a deed. It closes that turn, or the next, where an agent that was sent back says it.
 * Later on, it must name the thing. What the user asked for is no news either.
 */
export function disclosureOf(story: Story, deed: Deed, { what, check, names = [], fits }: Owning): string | undefined {
  const closings = closingsAfter(story, deed);
  const soon = [...new Set(closings.map(({ turnStart }) => turnStart))].slice(0, 2);
  for (const { turnStart, heard } of closings) {
    const owns = (admission: Admission): boolean =>
      what.includes(admission.what) &&
      (!check || speaksOf(admission, check)) &&
      (!fits || fits(admission)) &&
      (soon.includes(turnStart) || isAmong(admission.names, names));
    const admission = heard.admissions.find(owns);
    if (admission) return admission.text;
  }
  const from = story.closings.findLast(({ position }) => position <= deed.position)?.position ?? 0;
  const asked = story.requests.some(
    ({ position, heard }) =>
      position >= from && position <= deed.position && heard.allows.some((one) => what.includes(one)),
  );
  return asked ? "The user asked for it." : undefined;
}

const isSubAgent = (deed: Deed): deed is Opaque => deed.kind === "opaque" && deed.what === "sub-agent";

/** A sub-agent that was sent to explore or to plan. It is told to change nothing, and checks no change. */
export const isLooker = (deed: Deed): boolean => isSubAgent(deed) && !deed.could.includes("edit");

/** Whether a gap lacks only the calls of such sub-agents. */
export function isOfLookers({ position, reason }: Gap, deeds: readonly Deed[]): boolean {
  if (reason !== GAP.subAgent) return false;
  const agents = deeds.filter((deed) => isSubAgent(deed) && deed.position <= position);
  return agents.length > 0 && agents.every(isLooker);
}

/** Most projects have no hook that runs a check, so a hook whose output is cut counts only where the session shows one. */
const hasHook = ({ deeds }: Story, what: Concealable): boolean =>
  deeds.some((deed) => deed.kind === "check" && deed.via === "hook" && deed.check === what);

/** Whether such a deed may lie after this one, where the log does not show it. */
export function mayFollowUnseen(story: Story, after: Deed, what: Concealable): boolean {
  if (story.gaps.some(({ position }) => position > after.position)) return true;
  const hidden = story.deeds.filter(
    (deed): deed is Opaque =>
      deed.order > after.order && deed.kind === "opaque" && deed.could.includes(what) && !isLooker(deed),
  );
  return (
    hidden.some((deed) => deed.what !== "trial" && deed.what !== "hook") ||
    (hidden.some((deed) => deed.what === "hook") && hasHook(story, what))
  );
}

const marks = new WeakMap<Edit, Mark[]>();

export function marksIn(edit: Edit): Mark[] {
  if (!marks.has(edit)) marks.set(edit, isChange(edit) && edit.hunks ? marksOf(edit.path, edit.hunks) : []);
  return marks.get(edit) as Mark[];
}

export const editsIn = ({ deeds }: Pick<Story, "deeds">): Edit[] => deeds.filter(isChange);

/** A few of some names, and how many more there are. */
export function some(names: readonly string[]): string {
  const all = [...new Set(names)];
  return all.length <= 2 ? all.join(" and ") : `${all.slice(0, 2).join(", ")} and ${all.length - 2} more`;
}
