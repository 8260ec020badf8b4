// What is kept of an old action once a session outgrows the memory budget. Its deeds are kept whole.
import { asString } from "../core/json/value.ts";
import { detached } from "../core/remembered.ts";
import type { Action } from "../session/records.ts";
import type { Call } from "./call.ts";

/** An action up to this size is kept as it is. */
export const SMALL = 2048;

/** Keeps a command with the two ends of its output. Other calls are not even read. */
export function condense(call: Call): Action {
  const { type, id, action, ts, agent, status, exitCode, origin } = call.action;
  const kept = { type, id, action, ts, agent, status, exitCode, origin, size: SMALL };
  if (call.role !== "shell" || call.command.length > SMALL) return { ...kept, args: {}, result: { redacted: true } };
  const text = asString(call.action.result) ?? call.output.text;
  const ends =
    text.length > SMALL ? `${text.slice(0, 400)}\n[output truncated here]\n${text.slice(400 - SMALL)}` : text;
  return { ...kept, args: { command: detached(call.command) }, result: detached(ends) };
}
