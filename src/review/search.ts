// Which of many sessions are worth reading for a range. Reading is what a review spends its time on.
import { sortedBy } from "../core/lists.ts";
import { anyOfTexts, once } from "../core/patterns.ts";
import { printedLines } from "./lines.ts";
import { type Change, subjectOf } from "./range.ts";
import { shortHash } from "./words.ts";

const DAY_MS = 86_400_000;
/** A squash has a time of its own, and its sessions may lie this long before it. */
export const REACH_MS = 60 * DAY_MS;
/** Work is mostly committed within this time. */
export const USUAL_MS = DAY_MS;
const MOST_FOR_A_COMMIT = 24;

export const earliest = (changes: readonly Change[]): number => Math.min(...changes.map(({ authored }) => authored));

/** What an index says of a stored session. */
export interface Indexed {
  readonly time: number | null;
  readonly files: readonly string[];
}

/** The entries that share most with each commit's files, and then lie nearest to it in time. */
export function likelyFor<T extends Indexed>(changes: readonly Change[], entries: readonly T[]): T[] {
  const chosen = changes.flatMap((change) => {
    const paths = new Set(change.files.map(({ path }) => path));
    const scored = entries.flatMap((entry) => {
      const time = entry.time ?? change.authored;
      if (time < change.authored - REACH_MS || time > change.committed + USUAL_MS) return [];
      const shared = entry.files.filter((path) => paths.has(path)).length;
      const distance = Math.abs(time - change.authored);
      const isThen = entry.time !== null && distance < 120_000;
      return shared > 0 || isThen ? { entry, distance, share: isThen ? 2 : shared / entry.files.length } : [];
    });
    const best = sortedBy(scored, ({ share, distance }) => [-Math.round(2 * share), distance]);
    return best.slice(0, MOST_FOR_A_COMMIT).map(({ entry }) => entry);
  });
  return [...new Set(chosen)];
}

/** Text that JSON, once or twice, and any shell's quotes leave as it is. */
const PLAIN = /[\w .,:=()[\]{}#@*+-]{16,}/g;
const FRAGMENTS_FOR_A_COMMIT = 24;

function fragmentOf(text: string): string[] {
  const runs = (text.match(PLAIN) ?? [])
    .map((run) => run.trim())
    .filter((run) => run.length >= 16 && /\w{3}/.test(run));
  return sortedBy(runs, (run) => [-run.length])
    .slice(0, 1)
    .map((run) => run.slice(0, 48));
}

const spread = <T>(items: readonly T[], most: number): T[] =>
  items.filter((_, at) => at % Math.ceil(items.length / most) === 0);

const namesIn = ({ files }: Change): string[] => files.map(({ path }) => path.slice(path.lastIndexOf("/") + 1));
const wordsOf = (change: Change): string[] => [shortHash(change.hash), ...fragmentOf(subjectOf(change.message))];

/** A log that holds none of these cannot be tied to the commit. */
const looseCues = (change: Change): string[] => [...wordsOf(change), ...namesIn(change)];

/** A log that wrote much of the commit holds one of these, and few others do. */
function closeCues(change: Change): string[] {
  const perFile = Math.ceil(FRAGMENTS_FOR_A_COMMIT / change.files.length);
  const fragments = spread(change.files, 4 * FRAGMENTS_FOR_A_COMMIT).flatMap((file) => {
    const lines = printedLines(file);
    const added = lines.filter(({ sign }) => sign === "+");
    return spread(
      (added.length > 0 ? added : lines).flatMap(({ text }) => fragmentOf(text)),
      perFile,
    );
  });
  return [...wordsOf(change), ...(fragments.length > 0 ? fragments : namesIn(change))];
}

/** Whether some whole lines of a log may bear on the changes. */
export type Sieve = (lines: string) => boolean;

export function looseSieve(changes: readonly Change[]): Sieve {
  const cues = once(() => anyOfTexts(changes.flatMap(looseCues)));
  return (lines) => cues().test(lines);
}

/** A call names its file on the line that has its text, and the few loose cues are quicker to look for. */
export function closeSieve(changes: readonly Change[]): Sieve {
  const [isLoose, cues] = [looseSieve(changes), once(() => anyOfTexts(changes.flatMap(closeCues)))];
  return (lines) => isLoose(lines) && cues().test(lines);
}
