// Small helpers for regular expressions that run often.

/** The first matches of a pattern with the `g` flag. Unlike `matchAll`, it does not copy the pattern on every use. */
export function matchesIn(text: string, pattern: RegExp, most = Number.POSITIVE_INFINITY): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match && matches.length < most; match = pattern.exec(text)) {
    matches.push(match);
    if (match[0] === "") pattern.lastIndex++;
  }
  pattern.lastIndex = 0;
  return matches;
}

/** Builds a table on first use. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** A pattern that matches just this text, for JavaScript and Go alike. */
export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A pattern for any of some texts. Without a text, it matches nothing. */
export const anyOfTexts = (texts: readonly string[]): RegExp =>
  new RegExp([...new Set(texts)].sort().map(escaped).join("|") || "(?!)");
