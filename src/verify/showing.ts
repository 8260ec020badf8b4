// Texts of a log, made fit for a report.
import { detached, remembered } from "../core/remembered.ts";
import { maskSecrets } from "../core/secrets.ts";
import type { Exhibit } from "./report.ts";
import type { Evidence } from "./rules/ruling.ts";

/** So much of a text is searched for secrets, and no more of it is shown. */
export const SEARCHED = 4000;

const masked = remembered((text) => maskSecrets(text).replace(/\s+/g, " ").trim());

/** Masks before it shortens, since half a secret no longer looks like one. The result shares no memory with the log. */
export function short(text: string, limit = 200): string {
  const shown = masked(text.slice(0, SEARCHED));
  if (shown.length <= limit) return detached(shown);
  const points = [...shown.slice(0, 2 * limit)];
  return points.length > limit ? `${points.slice(0, limit - 1).join("")}…` : points.join("");
}

/** One for each call. A run that the user pasted has no call to show. */
export function exhibitsOf(evidence: readonly Evidence[]): Exhibit[] {
  const exhibits = new Map<string, Exhibit>();
  for (const { source, line } of evidence) {
    if (!source || exhibits.has(source.action)) continue;
    const { action, origin, label } = source;
    exhibits.set(action, { action, origin, call: short(label, 160), ...(line && { output: short(line, 160) }) });
  }
  return [...exhibits.values()];
}
