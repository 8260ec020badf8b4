// The text of a paragraph, a heading or a cell, without its marks.
import type { Token } from "markdown-it";

export interface Written {
  text: string;
  /** Whether it begins in bold, and whether it is all bold. */
  opensBold: boolean;
  isBold: boolean;
}

/** A character that marks nothing, or code that holds no mark and no space at its ends. */
const PLAIN = /(?:[^*_~[\\&<`]|`(?=\S)[^`*]+(?<=\S)`(?!`))/.source;
/** These asterisks can only open, and those only close. */
const BOLD = `(?<=^| )\\*\\*(?=[\\w\`])${PLAIN}+(?:(?<=\\S)\\*\\*(?= |$)|(?<=\\w)\\*\\*(?=[:.,;)]))`;
const SIMPLE = new RegExp(`^(?:${PLAIN}|${BOLD})*$`);

/** Most of what agents write has no marks but code and bold, and is read several times faster without the parser. */
export const isSimple = (content: string): boolean =>
  content.length < 5000 && content.split("\n").every((line) => SIMPLE.test(line));

export const writtenSimply = (content: string): Written[] =>
  content
    .split("\n")
    .map((line) => ({
      text: line.replaceAll("**", "").trim(),
      opensBold: /^ *\*\*/.test(line),
      isBold: /^(?:\s|\*\*[^*]+\*\*)*$/.test(line),
    }))
    .filter(({ text }) => text !== "");

/** The lines of a paragraph as they were typed. */
export function writtenIn(tokens: readonly Token[]): Written[] {
  const lines: Written[] = [];
  let line: Written = { text: "", opensBold: false, isBold: true };
  let [bold, struck, link] = [0, 0, ""];
  for (const [at, { type, content, markup, nesting, attrs }] of tokens.entries()) {
    let text = type === "text" ? content : "";
    if (type === "code_inline") text = `\`${content.replaceAll("`", "'")}\``;
    else if (type.startsWith("s_")) struck += nesting;
    else if (type.startsWith("strong")) {
      bold += nesting;
      // `__init__.py` is a name.
      if (markup === "__" && /^\.\w/.test(tokens[at + (nesting > 0 ? 3 : 1)]?.content ?? "")) text = markup;
    } else if (type === "link_open") link = `${attrs?.[0]?.[1]}`;
    else if (type === "link_close" && /\/(?:pull|merge_requests)\/\d+$/.test(link) && !line.text.endsWith(link))
      text = ` ${link}`;
    else if (type.endsWith("break")) {
      lines.push(line);
      line = { text: "", opensBold: false, isBold: true };
    }
    if (struck > 0 || text === "") continue;
    if (line.text === "") line.opensBold = bold > 0;
    if (bold === 0 && text.trim() !== "") line.isBold = false;
    line.text += text;
  }
  return [...lines, line].map((one) => ({ ...one, text: one.text.trim() })).filter(({ text }) => text !== "");
}
