// A command line with its steps.
import { remembered } from "../../core/remembered.ts";
import { type Dialect, readScript } from "../shell/read.ts";
import type { Script } from "../shell/script.ts";
import { type Commands, type Step, stepsOf } from "./step.ts";

export interface Line {
  readonly text: string;
  readonly script: Script;
  readonly steps: readonly Step[];
}

function read(text: string, dialect?: Dialect, commands?: Commands): Line {
  const script = readScript(text, dialect);
  return { text, script, steps: script.commands.flatMap((command) => stepsOf(command, commands)) };
}

const readUsual = remembered(read);
const readAsBash = remembered((text) => read(text, "bash"));

export function readLine(text: string, dialect?: Dialect, commands?: Commands): Line {
  if (commands || (dialect && dialect !== "bash")) return read(text, dialect, commands);
  return dialect ? readAsBash(text) : readUsual(text);
}
