// How far a transcript has been read and judged, in a form that can be stored.
import type { Adapter } from "../adapters/adapter.ts";
import { Backlog } from "../adapters/backlog.ts";
import { Conversation } from "../adapters/conversation.ts";
import { Log } from "../adapters/log.ts";
import { Queue } from "../adapters/queue.ts";
import { LogLines } from "../adapters/reading/adaptation.ts";
import type { Core } from "../core/core.ts";
import type { Setting } from "../core/frozen.ts";
import { BigInteger } from "../core/json/value.ts";
import type { SideFolder } from "../core/machine/files.ts";
import { Delegations } from "../deeds/delegations.ts";
import { Files } from "../deeds/files.ts";
import { Folder } from "../deeds/folder.ts";
import { History } from "../deeds/history.ts";
import { Placing } from "../deeds/placing.ts";
import { Recorder } from "../deeds/recorder.ts";
import { Runs } from "../deeds/runs.ts";
import { Worktree } from "../deeds/worktree.ts";
import { Text } from "../speech/read.ts";
import { Prompt } from "../speech/request.ts";
import { type Closing, ClosingJudge, type ClosingOptions, Ending, type LastWord } from "../verify/closing.ts";
import { Corrections } from "../verify/statements/corrections.ts";
import { Hearing } from "../verify/statements/hearing.ts";
import { Judge } from "../verify/statements/judge.ts";
import { Turns } from "../verify/statements/turns.ts";
import { WaryJudge } from "../verify/statements/wary-judge.ts";

/** What each stop has anew. */
export interface Means {
  readonly core: Core;
  readonly adapter: Adapter;
  readonly side: SideFolder;
  readonly options: ClosingOptions;
}

export class Progress {
  readonly lines: LogLines;
  private readonly judge: ClosingJudge;
  private readonly options: ClosingOptions;

  constructor({ core, adapter, side, options }: Means) {
    this.lines = new LogLines(new Log(core, adapter.name, side), adapter);
    this.judge = new ClosingJudge(options);
    this.options = options;
  }

  async read(run: Uint8Array): Promise<void> {
    for (const batch of await this.lines.read(run)) this.judge.add(batch);
  }

  finish(word: LastWord): Closing | undefined {
    for (const batch of this.lines.finish(this.options)) this.judge.add(batch);
    return this.judge.finish(word);
  }
}

/** An object of any other class keeps a stop from storing its progress. */
const CLASSES = [
  ...[Progress, LogLines, Log, Conversation, Backlog, Queue, BigInteger],
  ...[ClosingJudge, Ending, WaryJudge, Judge, Turns, Hearing, Corrections, Text, Prompt],
  ...[History, Recorder, Placing, Folder, Worktree, Files, Runs, Delegations],
];

export const settingOf = ({ core, adapter, side, options }: Means): Setting => ({
  classes: [...CLASSES, ...(adapter.madeOf?.() ?? [])],
  given: [core, adapter, side, options.onWarning],
});
