// How a call of Codex ended. There is no error flag: the host writes a header or metadata.
import { parseEmbedded } from "../../../core/json/parse.ts";
import { asInteger, asObject, type Json } from "../../../core/json/value.ts";
import type { Progress } from "./commands.ts";

interface Status {
  readonly failed?: boolean;
  readonly exitCode?: number | undefined;
}

const COMMANDS = [
  "shell",
  "shell_command",
  "local_shell",
  "container.exec",
  "exec_command",
  "write_stdin",
  "apply_patch",
];
const PLAIN_HEADER = /^Exit code: (-?\d{1,10})\n/;
const SANDBOX_HEADER = /^failed in sandbox[^\n]{0,200}?exit code: (-?\d{1,10})/;
const SESSION_HEADER =
  /^(?:Chunk ID: .*\n)?Wall time: .*\nProcess (?:exited with code (-?\d{1,10})|running with session ID (\S+))\n(?:Original token count: .*\n)?(?:Output:\n?)?/;

const exited = (exitCode: number | undefined): Status =>
  exitCode === undefined ? {} : { failed: exitCode !== 0, exitCode };

/** Reads only the part of an output that the host wrote. What a command printed comes after it. */
export function statusOfOutput(tool: string, output: Json | undefined): Status {
  if (!COMMANDS.includes(tool)) return {};
  if (typeof output !== "string") return exited(asInteger(asObject(asObject(output).metadata).exit_code));
  if (output.startsWith('{"')) {
    const wrapped = parseEmbedded(output);
    return typeof wrapped === "object" ? statusOfOutput(tool, wrapped) : {};
  }
  const code = progressOf(output)?.exitCode ?? (PLAIN_HEADER.exec(output) ?? SANDBOX_HEADER.exec(output))?.[1];
  return exited(code === undefined ? undefined : Number(code));
}

/** Whether an output opens with the host's word that a command has ended, so that the rest can be passed on unread. */
export const tellsOfEnd = (opening: string): boolean =>
  PLAIN_HEADER.test(opening) || progressOf(opening)?.exitCode !== undefined;

/** Reads the output of `exec_command` or `write_stdin`. */
export function progressOf(output: Json | undefined): Progress | undefined {
  if (typeof output !== "string") return undefined;
  // Some versions first repeat the command, which may have any number of lines.
  const text = output.slice(output.startsWith("Command: ") ? output.indexOf("\nChunk ID: ") + 1 : 0);
  const [header, code, process] = SESSION_HEADER.exec(text) ?? [];
  if (header === undefined) return undefined;
  return { output: text.slice(header.length), exitCode: code === undefined ? undefined : Number(code), process };
}
