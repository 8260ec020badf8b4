// The ways in which Claude Code tells that a background command or sub-agent has begun or ended.
import { asInteger, asObject, asString, type Json, type JsonObject } from "../../../core/json/value.ts";
import type { ActionRecord } from "../../../session/records.ts";
import type { Notice } from "../background.ts";

const ENDED: readonly (Json | undefined)[] = ["completed", "failed", "killed", "stopped"];
const NOTIFICATION = /^\s*<(?:task|bash|agent)-notification>/;
const NEXT_NOTIFICATION = /(?<=<\/(?:task|bash|agent)-notification>)\s*(?=<(?:task|bash|agent)-notification>)/;
const LAUNCH = /^Command [^\n]{0,120}?background(?:ed by user)? (?:with |\()ID: ([\w-]+)/;

export function noticesIn(text: string): Notice[] {
  if (!NOTIFICATION.test(text)) return [];
  return text.split(NEXT_NOTIFICATION).flatMap((part) => {
    const task = tagged(part, "task-id") ?? tagged(part, "shell-id") ?? tagged(part, "agent-id");
    return noticeOf(task, tagged(part, "status"), tagged(part, "summary")) ?? [];
  });
}

export function noticeOf(task: Json | undefined, status: Json | undefined, summary?: Json): Notice | undefined {
  if (typeof task !== "string" || !ENDED.includes(status)) return undefined;
  const text = asString(summary) ?? "";
  // The quoted part is the agent's own description of the command.
  const code = /exit code (-?\d{1,10})/.exec(text.slice(text.lastIndexOf('"') + 1))?.[1];
  return { task, status: status as string, exitCode: code === undefined ? undefined : Number(code), text };
}

/** The end of a task, as a call of `TaskOutput` or `BashOutput` fetched it. */
export function fetchedNotice(details: JsonObject, call: ActionRecord): Notice | undefined {
  const { task_id = details.shellId, status, exitCode } = asObject(details.task ?? details);
  const notice = noticeOf(task_id, status);
  return notice && { ...notice, exitCode: asInteger(exitCode), text: asString(call.result) ?? "" };
}

/** The id of the background command that a shell call left running, in a log without structured results. */
export const launchedIn = (result: Json | undefined): string | undefined => LAUNCH.exec(asString(result) ?? "")?.[1];

function tagged(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = start === -1 ? -1 : text.indexOf(`</${tag}>`, start);
  return end === -1 ? undefined : text.slice(start + tag.length + 2, end);
}
