// Reduces Markdown to the lines in which its author speaks, each with what stands above it.
import markdownIt, { type Token } from "markdown-it";
import { once } from "../core/patterns.ts";
import { isSimple, type Written, writtenIn, writtenSimply } from "./inline.ts";
import { isCommonWord } from "./language.ts";

export interface Line {
  /** Without marks, but for the backticks around code and the bars between cells. */
  readonly text: string;
  readonly form: "paragraph" | "heading" | "item" | "row";
  /** The heading, lead-in or outer item that introduces it. */
  readonly lead: Line | undefined;
  /** The heading of its section. */
  readonly heading: Line | undefined;
  /** For a row, the header of its table. */
  readonly columns?: readonly string[];
}

/** Of a huge text, this many characters are read at each end. */
const EDGE = 50_000;
/** A single line without these is its own text. */
const MARKED = /[\n\r*_~[\\&<]|``|^(?:[\s#>+-]|\d+[.)] )/;

const parser = once(() => {
  const made = markdownIt({ maxNesting: 20 });
  // Links are only read here, so they need no escaping.
  made.normalizeLink = made.normalizeLinkText = (url: string): string => url;
  made.core.ruler.at("inline", ({ tokens, env }) => {
    for (const { type, content, children } of tokens)
      if (type === "inline" && children && !isSimple(content)) made.inline.parse(content, made, env, children);
  });
  return made;
});

export function linesOf(text: string): Line[] {
  return endsOf(text).flatMap((part): Line[] =>
    MARKED.test(part)
      ? walk(parser().parse(part.replace(/<!--.*?(?:-->|$)/gs, ""), {}))
      : [{ text: part.replace(/^• */, ""), form: "paragraph", lead: undefined, heading: undefined }],
  );
}

function endsOf(text: string): string[] {
  if (text.length <= 2 * EDGE) return [text];
  // The end is read from the start of a sentence, and inside the fence that is open there.
  const from = text.length - EDGE + (/\n|\. /.exec(text.slice(-EDGE))?.index ?? EDGE) + 1;
  let open = "";
  for (const [, fence = ""] of text.slice(0, from).matchAll(/^ {0,3}(`{3,}(?=[^`\n]*$)|~{3,})/gm))
    open = open === "" ? fence : fence.startsWith(open) ? "" : open;
  return [`${text.slice(0, EDGE)}…?`, `${open}\n${text.slice(from)}`];
}

function walk(tokens: readonly Token[]): Line[] {
  const lines: Line[] = [];
  /** For each open list, what introduces its items. */
  const lists: (Line | undefined)[] = [];
  /** By level, the headings that are in force. */
  const outline: Line[] = [];
  let heading: Line | undefined;
  /** What introduces the next block, and the line that a list may hang from. */
  let lead: Line | undefined;
  let last: Line | undefined;
  let columns: string[] | undefined;
  let cells: string[] = [];
  let quotes = 0;
  let previous: Token | undefined;
  for (const token of tokens) {
    const { type } = token;
    if (type.startsWith("blockquote")) quotes += token.nesting;
    if (quotes > 0 || /^(?:fence|code_block|hr|table_close)$/.test(type)) lead = last = columns = undefined;
    else if (type.endsWith("list_open")) lists.push(lead ?? last);
    else if (type === "list_item_open") lead = lists.at(-1);
    else if (type.endsWith("list_close")) [lead, last] = [lists.pop() && undefined, undefined];
    else if (type === "tr_close") {
      const text = `| ${cells.join(" | ")} |`;
      lines.push({ text, form: "row", lead: lead ?? last, heading, columns: columns ?? [] });
      [columns, cells] = [columns ?? cells, []];
    } else if (type === "inline") {
      const opener = previous?.type;
      const parts = joined(token.children?.length ? writtenIn(token.children) : writtenSimply(token.content));
      if (opener === "heading_open") {
        outline.length = Number(previous?.tag[1]) - 1;
        heading = { text: parts[0]?.text ?? "", form: "heading", lead: undefined, heading: outline.findLast(Boolean) };
        last = lead = heading;
        outline.push(heading);
        lines.push(heading);
      } else if (opener === "paragraph_open") {
        let next = lists.at(-1);
        for (const { text, isBold } of parts) {
          const form = lists.length > 0 || BULLET.test(text) ? "item" : "paragraph";
          last = { text: text.replace(BULLET, ""), form, lead, heading };
          if (!text.startsWith("::")) lines.push(last);
          if (isBold || /[:：]$/.test(text)) lead = next = last;
        }
        lead = next === lists.at(-1) ? undefined : next;
      } else cells.push(parts.map(({ text }) => text).join(" "));
    }
    previous = token;
  }
  return lines;
}

/** Marks of an item that Markdown does not know. */
const BULLET = /^(?:[•・◦▪] *|(?:[a-z]|\d{1,3})[.)] +|[-*] +)/;

/** A line that is this long was probably broken only for its length. */
const FULL_LINE = 60;

/** Agents break a line both within a sentence and in place of a full stop. */
function joined(typed: readonly Written[]): readonly Written[] {
  if (typed.length < 2) return typed;
  const lines: Written[] = [];
  for (const [at, next] of typed.entries()) {
    const [line, previous] = [lines.at(-1), typed[at - 1]];
    if (line && previous && goesOn(previous, next)) [line.text, line.isBold] = [`${line.text} ${next.text}`, false];
    else lines.push({ ...next });
  }
  return lines;
}

function goesOn({ text, isBold }: Written, next: Written): boolean {
  if (isBold || /[.!?:。！？：]$/.test(text) || BULLET.test(next.text) || next.text.startsWith("::")) return false;
  if (text.endsWith(",") || isCommonWord(text.slice(text.lastIndexOf(" ") + 1))) return true;
  if (next.opensBold || /^(?:[\w -]{1,20}:(?: |$)|[^\w`("'])/.test(next.text)) return false;
  return /^[a-z(]/.test(next.text) || text.length >= FULL_LINE;
}
