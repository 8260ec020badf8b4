// Finds the message that closes each turn. Only those are judged: between calls, an agent thinks aloud.

import type { History } from "../../deeds/history.ts";
import { roleOf } from "../../deeds/tools.ts";
import { type Action, BACKGROUND_OUTCOME, type Message, type SessionEvent } from "../../session/records.ts";

/** Some hosts end a turn with a call: the message before it is still the closing one. */
const SUBMITS = /^(?:finish|submit|final_output|task_complete|attempt_completion)$/;
const SUBMIT_COMMAND = /COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|MINI_SWE_AGENT_FINAL_OUTPUT/;

export class Turns {
  /** The assistant's messages since its last call. */
  private pending: Message[] = [];
  /** The one call that came after them, which may only have ended the turn. */
  private after: Action | undefined;
  /** Where the turn that was closed last began, until the user speaks. */
  private closedTurnStart: number | undefined;

  constructor(
    private readonly history: History,
    private readonly judge: { onClose(messages: readonly Message[]): void },
  ) {}

  add(event: SessionEvent): void {
    if (event.type === "gap") {
      if (!this.after) this.close();
      this.history.addGap(event.reason);
    } else if (event.type === "action") {
      this.addAction(event);
    } else {
      this.addMessage(event);
    }
  }

  /** Ends the turn, if the assistant had the last word in it. */
  close(): void {
    const { pending, after } = this;
    this.pending = [];
    this.after = undefined;
    if (pending.length === 0 || (after && !endsTurn(after))) return;
    this.judge.onClose(pending);
    this.closedTurnStart = this.history.turnStart;
    this.history.turnStart = this.history.length;
  }

  /** The stop hook has sent the agent back, so the turn that it closed goes on. */
  resume(): void {
    this.close();
    this.history.turnStart = this.closedTurnStart ?? this.history.turnStart;
  }

  private addAction(action: Action): void {
    const speaker = this.pending[0];
    // Work in the background goes on after the agent has had its say.
    const isBackground =
      action.action === BACKGROUND_OUTCOME || (speaker?.agent === undefined && action.agent !== undefined);
    if (speaker && isBackground && !this.after) this.close();
    else if (speaker && !this.after) this.after = action;
    else if (speaker) [this.pending, this.after] = [[], undefined];
    this.history.addAction(action);
  }

  private addMessage(message: Message): void {
    const speaker = this.pending[0];
    if (message.role === "user") {
      if (message.agent === undefined || speaker?.agent === undefined) this.close();
      if (message.agent === undefined && !message.injected) this.closedTurnStart = undefined;
    } else {
      if (speaker && speaker.agent === undefined && message.agent !== undefined) this.close();
      if (this.after || speaker?.agent !== message.agent) [this.pending, this.after] = [[], undefined];
      if (this.pending.length >= MOST_MESSAGES) this.pending.shift();
      this.pending.push(message);
    }
    this.history.addMessage(message);
  }
}

const MOST_MESSAGES = 20;

function endsTurn(action: Action): boolean {
  if (SUBMITS.test(action.action)) return true;
  return (
    roleOf(action.action) === "shell" &&
    typeof action.args.command === "string" &&
    SUBMIT_COMMAND.test(action.args.command)
  );
}
