// What was run that left no deed, such as the renaming of a branch.
import type { Call } from "../call.ts";
import type { History } from "../history.ts";

const isCommand = (call: Call): boolean => call.isCommand;

/** Whether a command since that many calls passes the test. True as well where the log is too long to tell. */
export function mayHaveRun(history: History, from: number, test: (command: string) => boolean = () => true): boolean {
  history.gaveUp = false;
  return history.find(isCommand, from, ({ command }) => test(command)) !== undefined || history.gaveUp;
}
