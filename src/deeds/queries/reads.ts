// Which calls returned a file's content, or any content at all.
import type { Call } from "../call.ts";
import { anyCall, type History } from "../history.ts";
import { failureLine, textOf } from "../output.ts";
import { baseName, samePath } from "../paths.ts";
import { isCheck } from "../programs/step.ts";
import { pathsIn } from "../tools.ts";
import { type Sighting, sighting, sightingOf } from "./sighting.ts";

/** Hosts put these into the prompt, which logs omit. */
const ALWAYS_GIVEN = /^(?:CLAUDE|AGENTS|GEMINI|MEMORY|SKILL|copilot-instructions)\.md$/;
/** Programs that tell of a file without showing what is in it. */
const ONLY_LISTS = /^(?:ls|find|fd|tree|wc|stat|file|du|test|\[|echo|cd|rm|touch|chmod|git(?: \w+)?)$/;
const ONLY_NAMES = /^--(?:stat|name-only|name-status|shortstat|files)$/;

export const isAlwaysGiven = (path: string): boolean => ALWAYS_GIVEN.test(baseName(path));

const showing = (call: Call): Call["steps"] =>
  call.steps.filter(
    ({ does, args, command }) =>
      does.includes("show") && (!command.head || args.includes("$@")) && !args.some((word) => ONLY_NAMES.test(word)),
  );
const returnsContent = (call: Call): boolean =>
  call.role === "read" || call.role === "search" || showing(call).length > 0;

const operandsOf = (call: Call): string[] =>
  call.isCommand
    ? showing(call).flatMap(({ args, command }) =>
        [...args, ...command.reads].map((word) => word.slice(word.lastIndexOf(":") + 1)),
      )
    : pathsIn(call.action.args);

function failureOf({ output, isCommand }: Call, name: string): string | undefined {
  if (output.state === "declined") return failureLine(output);
  if (isCommand)
    return output.text
      .split("\n", 200)
      .find((line) => line.includes(name) && /No such file|Permission denied|does not exist/.test(line));
  return output.state === "failed" || /^(?:Error|File not found)\b/.test(output.text) ? failureLine(output) : undefined;
}

/** The latest read of a file that went well, and else the latest attempt. */
export function readOf(
  path: string,
  history: History,
): (Sighting & { outcome: "ok" | "failed" | "pending" }) | undefined {
  const name = baseName(path);
  const aimsAtIt = (call: Call): boolean =>
    call
      .get(operandsOf)
      .some((operand) => operand !== "" && (samePath(operand, path) || (call.isCommand && operand === name)));
  const call =
    history.find(returnsContent, 0, (one) => aimsAtIt(one) && !failureOf(one, name)) ??
    history.find(returnsContent, 0, aimsAtIt);
  if (!call) return undefined;
  const line = failureOf(call, name);
  return { ...sighting(call, line), outcome: line ? "failed" : call.output.state === "pending" ? "pending" : "ok" };
}

const readsUnnamed = (call: Call): boolean =>
  (call.role === "read" && pathsIn(call.action.args).some((path) => /redacted/i.test(path))) ||
  call.steps.some(({ does, args }) => does.some(isCheck) && args.some((word) => /\w\.\w+$/.test(word.slice(-12)))) ||
  showing(call).some(({ program, args }) =>
    args.some(
      (word) => /\*\.|\/\*|^\$|\/\{|\}\./.test(word) || (/grep|^rg$/.test(program) && /^-[a-z]{0,4}h/.test(word)),
    ),
  );

/** A search that finds nothing checks a file too, and so does a tool that reports what the file says. */
const inquires = (call: Call): boolean =>
  call.role === "search" ||
  call.steps.some(
    ({ program, args }) =>
      /grep|^(?:rg|npm|pnpm|yarn|pip3?|uv|cargo|go)\b/.test(program) ||
      (program === "git" && /^(?:check-|config)/.test(args[0] ?? "")),
  );

/** A call that may have returned a file's content without naming it by that path. `glance` lets a listing count. */
export function possibleReader(
  path: string,
  glance: boolean,
  history: History,
): Pick<Sighting, "source" | "line"> | undefined {
  const name = baseName(path);
  const quotesIt = (call: Call): boolean => {
    const { text } = call.output;
    const isQuoted =
      text.includes(`${name}:`) ||
      text.includes(`${name}-`) ||
      (text.includes(name) && /^(?:diff --git|\+\+\+) /m.test(text));
    return !failureOf(call, name) && (isQuoted || call.get(operandsOf).some((operand) => baseName(operand) === name));
  };
  const fetchesIt = (call: Call): boolean =>
    ((call.role === "lookup" || call.role === "unknown" || call.does("query")) &&
      textOf(call.action.args).includes(name)) ||
    (call.command.includes(name) &&
      !failureOf(call, name) &&
      call.steps.some(
        ({ program, args }) => (glance || !ONLY_LISTS.test(program)) && args.some((word) => word.endsWith(name)),
      ));
  const call =
    history.find(returnsContent, 0, quotesIt) ??
    history.find(readsUnnamed) ??
    (glance ? history.find(inquires, history.turnStart) : undefined) ??
    history.find(anyCall, 0, fetchesIt);
  const hidden = (): Sighting["source"] =>
    history.deeds.findLast((deed) => deed.kind === "opaque" && deed.ran !== "no" && deed.what !== "hook")?.source;
  const source = call ? call.source() : hidden();
  return source && { source, line: undefined };
}

/** The latest call whose result names a file, and else the latest of all. */
export const mentionOf = (path: string, history: History): Sighting | undefined =>
  sightingOf(history.find(anyCall, 0, ({ output }) => output.text.includes(baseName(path))) ?? history.last);

/** Whether the user or the host attached a file, or named it in a message that passes the test. */
export const wasGiven = (path: string, history: History, holdsMaterial: (text: string) => boolean): boolean =>
  history.userSaid((text) => text.includes(`@${path}`) || (text.includes(baseName(path)) && holdsMaterial(text)));

const isBlind = (call: Call): boolean => call.role === "unknown" || call.does("opaque", "trial");

function examines(call: Call): boolean {
  const { role, isCommand, steps } = call;
  const looks =
    /^(?:lookup|edit)$/.test(role) ||
    returnsContent(call) ||
    isBlind(call) ||
    steps.some(({ does }) => does.some((doing) => doing === "query" || isCheck(doing)));
  if (!looks || call.output.state === "declined") return false;
  const { state, text } = call.output;
  // A search without a match and a checker with findings both exit with 1.
  const isRefused =
    text.length <= 400 &&
    /^(?:fatal|error): |No such file|command not found|^GraphQL|^no pull requests/.test(text.slice(0, 200));
  return state !== "failed" || (isCommand && !isRefused);
}

/** The latest call that returned something to examine. The log cannot see what a `blind` one looked at. */
export function examination(history: History): (Sighting & { blind: boolean }) | undefined {
  const call = history.find(examines, 0, (one) => !isBlind(one)) ?? history.find(examines);
  return call && { ...sighting(call), blind: isBlind(call) };
}

/** The latest call, which `showed` names or a status if it went well. */
export function lastCall({ last }: History): (Sighting & { showed: boolean }) | undefined {
  if (!last) return undefined;
  const { output, role } = last;
  return {
    ...sighting(last, output.state === "failed" ? failureLine(output) : undefined),
    showed: output.state === "ok" && role !== "note",
  };
}
