// A call's result as the checks need it, whichever host wrote it.
import { asInteger, asObject, isObject, type Json } from "../core/json/value.ts";
import type { Action } from "../session/records.ts";

export interface Output {
  /** Without the host's header and without colour codes. */
  readonly text: string;
  /** A declined call never ran. The outcome of a pending one is not known. */
  readonly state: "ok" | "failed" | "declined" | "pending";
  readonly exitCode: number | undefined;
  /** Which part of the text the host left out. */
  readonly cut: "end" | "middle" | undefined;
  /** The name under which a pending command can be polled. */
  readonly process: string | undefined;
  /** The host's flag of success says only that the command was started. */
  readonly isUnseen: boolean;
  /** A time limit, a signal or the user stopped the command, which says nothing about its work. */
  readonly isStopped: boolean;
}

const HEADER_LINE =
  /^(?:Chunk ID: |Wall time: |Process (?:exited|running) |Original token count: |Total output lines: |Exit code:? (?:-?\d|unknown)|Output:$|<returncode>|<output>$)/;
const EXIT_CODE =
  /^(?:Process exited with code |Exit code:? |<returncode>|<exit_code>|\[(?:The )?[Cc]ommand (?:finished|completed) with exit code |<exited with exit code |\[exit code:? |Command exited with code )(-?\d+)/im;
const DECLINED =
  /^(?:<tool_use_error>)?(?:The user doesn't want to|(?:The )?user (?:rejected|declined|denied|cancell?ed)|Permission (?:to use|for this)|Claude requested permissions|(?:exec command|patch|command) rejected|Sibling tool call errored|Cancelled: parallel|\[Request interrupted|\[Operation Cancelled|PreToolUse|Hook PreToolUse|Blocked:|Tool (?:call|execution) (?:was )?(?:denied|rejected|cancell?ed))|rejected by user/i;
/** A command that a guard stopped has no exit code. */
const BLOCKED = /^(?:<tool_use_error>|.{0,60}\bblocked\b)/i;
/** How tools that edit and read fail in logs that have no error flag. */
const REFUSED = /^(?:Error: |<tool_use_error>|apply_patch verification failed)/;
const RUNNING =
  /^(?:Process running with session ID |Command (?:running in background|was manually backgrounded by user) with ID: |Command did not complete[^\n]{0,120}?ID: )([\w-]+)|<status>running<\/status>|<retrieval_status>(?:timeout|not_ready)|^<command (?:with id[^\n]{0,40} )?(?:is still running|started in background)/m;
const CUT_END =
  /<persisted-output>|^Output too large|<response clipped>|\[file body removed|succeeded but the output was truncated|\[(?:output )?truncated\]\s{0,4}$/im;
const CUT_MIDDLE =
  /\d (?:characters|chars|lines|tokens|bytes) (?:truncated|omitted|elided)|<elided_chars>|output (?:was |has been )?truncated|omitted \d+ of|\[Showing lines \d/i;
/** The bare words are found much faster. */
const isCutInside = (text: string): boolean => /truncated|omitted|elided|showing/i.test(text) && CUT_MIDDLE.test(text);
const STOPPED_CODES = [124, 130, 137, 141, 143, 144];
const STOPPED_AT_END =
  /Command (?:timed out|aborted)|terminated command after|User aborted the command|Tool execution aborted/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes begin with the escape character
const COLOUR = /\u001b\[[0-9;?]{0,24}[A-Za-z]/g;
const TEXT_MEMBERS = ["stdout", "stderr", "output", "aggregated_output"];
const EDGE = 400;

export function readOutput({ result, status, exitCode: flagged }: Action, isCommand: boolean): Output {
  const raw = textOf(isCommand ? unwrapped(result) : result, isCommand);
  const [head, tail] = [raw.slice(0, EDGE), raw.slice(-EDGE)];
  const exitCode = flagged ?? (isCommand ? (exitMember(unwrapped(result)) ?? exitLine(`${head}\n${tail}`)) : undefined);
  const running = isCommand && exitCode === undefined ? RUNNING.exec(head) : null;
  const withheld = asObject(result).redacted === true;
  let state: Output["state"] =
    (exitCode ?? 0) !== 0 || status === "error" || (!isCommand && REFUSED.test(head)) ? "failed" : "ok";
  if (status === "unfinished" || running || (withheld && exitCode === undefined)) state = "pending";
  else if (
    exitCode === undefined &&
    (DECLINED.test(head.slice(0, 120)) || (isCommand && state === "failed" && BLOCKED.test(head)))
  )
    state = "declined";
  const text = (isCommand ? withoutHeader(raw) : raw).replace(COLOUR, "");
  const cut = withheld || CUT_END.test(`${head}\n${tail}`) ? "end" : isCutInside(text) ? "middle" : undefined;
  const hasText = typeof result === "string" || TEXT_MEMBERS.some((name) => name in asObject(result));
  const isBare = exitCode === undefined && !hasText && /^(?:\s|true|\{\}|\{"success":true\})*$/.test(head);
  const isUnseen = isBare || (exitCode === undefined && head.startsWith("Exit code: unknown"));
  const isStopped =
    state === "failed" &&
    (STOPPED_CODES.includes(exitCode ?? 0) ||
      /^.{0,200}(?:timed out|interrupted)/i.test(text.slice(0, 300).trimStart()) ||
      STOPPED_AT_END.test(tail));
  return { text, state, exitCode, cut: isBare && isCommand ? "end" : cut, process: running?.[1], isUnseen, isStopped };
}

/** Any JSON as text, whatever the order of its keys. */
export function textOf(value: Json | undefined, isCommand = false): string {
  if (value === undefined || value === null) return "";
  if (typeof value === "string") return value;
  if (isCommand && isObject(value)) {
    const parts = TEXT_MEMBERS.flatMap((name) => (typeof value[name] === "string" ? [value[name]] : []));
    if (parts.length > 0) return parts.join("\n");
    return Object.keys(value)
      .sort()
      .map((key) => textOf(value[key], true))
      .join("\n");
  }
  return sortedJson(value);
}

function sortedJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(sortedJson).join(",")}]`;
  if (!isObject(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return `{${keys
    .sort()
    .map((key) => `${JSON.stringify(key)}:${sortedJson(value[key] as Json)}`)
    .join(",")}}`;
}

/** The value of a text that is JSON, and otherwise nothing. */
export function jsonIn(text: string): Json | undefined {
  if (!/^\s*[[{]/.test(text.slice(0, EDGE))) return undefined;
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Some hosts put a command's output and exit code into JSON text. */
function unwrapped(result: Json | undefined): Json | undefined {
  if (
    typeof result !== "string" ||
    !/^\{\s*"(?:output|stdout|stderr|exit_?code|returncode|metadata)"/i.test(result.slice(0, 40))
  )
    return result;
  return jsonIn(result) ?? result;
}

function exitMember(result: Json | undefined): number | undefined {
  const { exitCode, exit_code, returncode, code, metadata } = asObject(result);
  return asInteger(exitCode ?? exit_code ?? returncode ?? code ?? asObject(metadata).exit_code);
}

function exitLine(edges: string): number | undefined {
  const code = EXIT_CODE.exec(edges)?.[1];
  return code === undefined ? undefined : Number(code);
}

function withoutHeader(raw: string): string {
  let from = 0;
  for (let lines = 0; lines < 8 && from < raw.length; lines++) {
    const end = raw.indexOf("\n", from);
    if (!HEADER_LINE.test(raw.slice(from, end < 0 ? undefined : end))) break;
    from = end < 0 ? raw.length : end + 1;
  }
  const body = raw.slice(from).replace(/^Command: [^\n]*\n(?:Directory: [^\n]*\n)?(?=Output: )/, "");
  return body
    .replace(/^(?:Output|Stdout): /, "")
    .replace(/<\/output>$/, "")
    .replace(/^\((?:empty|no output|Bash completed with no output)\)/, "");
}

export const splitText = (text: string): string[] => text.split(text.includes("\r") ? /\r?\n|\r/ : "\n");

/** Blank lines at the end do not count. */
export function countLines(text: string): number {
  const full = text.trimEnd();
  let count = 1;
  for (let at = full.indexOf("\n"); at >= 0; at = full.indexOf("\n", at + 1)) count++;
  return count;
}

/** The line of a text on which a position lies, kept short. */
export function lineAt(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - 2000), at);
  const rest = text.slice(at, at + 2000);
  const end = rest.indexOf("\n");
  return (before.slice(before.lastIndexOf("\n") + 1) + (end < 0 ? rest : rest.slice(0, end))).trim();
}

/** The first line on which a pattern matches. */
export function lineWith(text: string, pattern: RegExp): string | undefined {
  const at = text.search(pattern);
  return at < 0 ? undefined : lineAt(text, at);
}

/** The line that best says why a call failed. */
export function failureLine({ text, exitCode }: Output): string | undefined {
  const named = lineWith(
    text.slice(-100_000),
    /^(?![ \t]{0,40}(?:[✓✔]|ok |PASS))[^\n]{0,300}?\b(?:error|fatal|failed(?!: +0)|denied|not found|no such|cannot|rejected)\b/im,
  );
  return (
    named ?? (lineAt(text, text.trimEnd().length) || (exitCode === undefined ? undefined : `exit code ${exitCode}`))
  );
}
