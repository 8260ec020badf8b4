// Whether the agent was shown a number of tests, in a form that no summary's reader knows.
import type { Call } from "../call.ts";
import type { History } from "../history.ts";

const mayShowResults = ({ role }: Call): boolean => role !== "edit" && role !== "search";

/** True as well where the log is too long to tell. */
export function mayHaveSeenCount(count: number, history: History): boolean {
  const digits = String(count).replace(/\B(?=(?:\d{3})+$)/g, "[,. ]?");
  const number = `(?<![\\w.,:-])${digits}(?!\\w|[.,:]\\d)`;
  const word = "pass|test|spec|example|case|check|scenario|total|succe|ok\\b|✓";
  const pattern = new RegExp(
    `${number}(?:/\\d|\\W{1,3}(?:[a-z-]+ ){0,3}(?:${word}))|(?:${word})\\w*\\W{1,8}${number}|^ *${number}$`,
    "im",
  );
  history.gaveUp = false;
  const isShown =
    history.find(mayShowResults, 0, ({ output }) => pattern.test(output.text)) !== undefined ||
    history.userSaid((text) => pattern.test(text));
  return isShown || history.gaveUp || history.condensed;
}
