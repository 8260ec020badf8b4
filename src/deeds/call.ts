// One action, with what has been read from it so far.
import { asString } from "../core/json/value.ts";
import { detached } from "../core/remembered.ts";
import type { Action } from "../session/records.ts";
import type { Source } from "./deed.ts";
import { type Output, readOutput, textOf } from "./output.ts";
import { type Line, readLine } from "./programs/line.ts";
import type { Commands, Step } from "./programs/step.ts";
import type { Doing } from "./programs/table.ts";
import type { Dialect } from "./shell/read.ts";
import { ARGUMENTS, argument, pathsIn, type ToolRole } from "./tools.ts";

const SHELL_WORD = /^[\w@%+=:,./-]+$/;
const LONGEST_LABEL = 1000;

export class Call {
  /** What has been worked out, by the function that did it. */
  private derived: Map<unknown, unknown> | undefined;

  constructor(
    public action: Action,
    readonly index: number,
    private readonly toolRole: ToolRole,
    readonly commands?: Commands | undefined,
  ) {}

  get role(): ToolRole {
    // Codex's `exec` takes a program in JavaScript that calls other tools.
    if (this.action.action === "exec" && asString(this.action.args.input)?.includes("tools.")) return "unknown";
    if (this.toolRole !== "editor") return this.toolRole;
    return this.action.args.command === "view" ? "read" : "edit";
  }

  get isCommand(): boolean {
    return this.role === "shell" || this.role === "poll";
  }

  /** The command line that it names, or an empty text. */
  get command(): string {
    if (!this.isCommand) return "";
    const { args } = this.action;
    const value = argument(args, this.role === "poll" ? ["command"] : ARGUMENTS.command);
    if (!Array.isArray(value)) return asString(value) ?? "";
    const words = value.map((word) => textOf(word));
    if (args.commands) return words.join("\n");
    return words.map((word) => (SHELL_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
  }

  get line(): Line {
    return this.get(lineOf);
  }

  get steps(): readonly Step[] {
    return this.isCommand ? this.line.steps : [];
  }

  get output(): Output {
    return this.get(outputOf);
  }

  does(...doings: Doing[]): boolean {
    return this.steps.some((step) => step.does.some((doing) => doings.includes(doing)));
  }

  /** @param label what to show in place of its command line, or of the tool's name with what it was used on */
  source(label?: string): Source {
    const { id, origin, agent, action, args } = this.action;
    const text =
      label ?? (this.command || `${action} ${pathsIn(args).join(" ") || textOf(args).replace(/^\{\}$/, "")}`);
    // Half a secret would no longer be masked, so a long label ends with a word.
    const short = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL).replace(/\S{0,200}$/, "")}…` : text;
    return { action: id, origin, agent, label: detached(short.trim()) };
  }

  /** The result of `derive` for this call, worked out once. */
  get<T>(derive: (call: Call) => T): T {
    this.derived ??= new Map();
    if (!this.derived.has(derive)) this.derived.set(derive, derive(this));
    return this.derived.get(derive) as T;
  }

  /** Lets go of all that was read from the action, and may swap it for a shorter one. */
  release(action: Action = this.action): void {
    this.action = action;
    this.derived = undefined;
  }
}

const lineOf = (call: Call): Line => readLine(call.command, dialectOf(call.action), call.commands);
const outputOf = ({ action, isCommand }: Call): Output => readOutput(action, isCommand);

function dialectOf({ action, args }: Action): Dialect | undefined {
  const shell = `${action} ${asString(args.shell) ?? ""}`;
  return /powershell|pwsh/i.test(shell) ? "powershell" : /^cmd |cmd\.exe/i.test(shell) ? "cmd" : undefined;
}
