// What was run that left no deed, such as the renaming of a branch.
import type { Call } from "../call.ts";
import type { History } from "../history.ts";

const isCommand = (call: Call): boolean => call.isCommand;

/** Whether a command since that many calls holds the words. True as well where the log is too long to tell. */
export function mayHaveRun(history: History, from: number, words: string | RegExp = ""): boolean {
  history.gaveUp = false;
  const holds = ({ command }: Call): boolean =>
    typeof words === "string" ? command.includes(words) : words.test(command);
  return history.find(isCommand, from, holds) !== undefined || history.gaveUp;
}
