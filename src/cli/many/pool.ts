// Spreads logs over this thread and workers, and gives the answers in the order of the logs.
import { STANDARD_INPUT } from "../../operations/files.ts";
import type { Host, Worker } from "../../operations/host.ts";
import type { Judging } from "../../operations/judging.ts";
import { type Answer, faultOf, logJob } from "./job.ts";
import type { Item } from "./paths.ts";

/** How far the work may run ahead of the oldest log that is not done. It bounds the answers that wait in memory. */
const MOST_AHEAD = 256;
/** A worker has logs in hand for the time in which this thread is busy with one of its own. */
const IN_HAND = 8;
/** A worker takes about as long to start as this many bytes take to verify. */
const BYTES_BEFORE_A_WORKER = 2 * 1024 * 1024;

interface Slot {
  readonly item: Item;
  answer?: Answer;
  done?: Promise<void>;
}

export async function* answersOf(
  host: Host,
  judging: Judging,
  logs: AsyncIterable<Item>,
  jobs: number,
): AsyncIterable<{ item: Item; answer: Answer }> {
  const here = logJob(host, judging);
  const helpers: Helper[] = [];
  const slots: Slot[] = [];
  let bytes = 0;
  try {
    for await (const item of logs) {
      const { path, error } = item;
      const isLog = !(error || item.skipped || item.folder);
      const slot: Slot = { item };
      slots.push(slot);
      if (isLog && helpers.length < jobs - 1) bytes += host.files.stat(path)?.size ?? 0;
      if (helpers.length < jobs - 1 && bytes > BYTES_BEFORE_A_WORKER * (helpers.length + 1)) {
        helpers.push(new Helper(host.workers.start(judging)));
      }
      const helper = path === STANDARD_INPUT ? undefined : leastBusy(helpers);
      if (!isLog) slot.answer = { verifications: [], warnings: [], fault: error?.fault };
      else if (helper) slot.done = helper.verify(slot);
      else {
        slot.answer = await here(path);
        if (helpers.length > 0) await host.workers.receive();
      }
      if (slots.length >= MOST_AHEAD) await slots[0]?.done;
      while (slots[0]?.answer) yield slots.shift() as Required<Slot>;
    }
    // Rather than wait, this thread takes over the last logs that workers have not begun. A pipe is read only once.
    for (const slot of slots.toReversed()) {
      if (!helpers.some((helper) => helper.hasNotBegun(slot)) || host.files.stat(slot.item.path)?.kind !== "file")
        continue;
      slot.answer = await here(slot.item.path);
      await host.workers.receive();
    }
    for (const slot of slots) {
      if (!slot.answer) await slot.done;
      yield slot as Required<Slot>;
    }
  } finally {
    for (const { worker } of helpers) worker.stop();
  }
}

function leastBusy(helpers: readonly Helper[]): Helper | undefined {
  return helpers.filter(({ hasRoom }) => hasRoom).sort((a, b) => a.inHand.length - b.inHand.length)[0];
}

class Helper {
  readonly inHand: Slot[] = [];
  private answered = 0;
  private broken = false;

  constructor(readonly worker: Worker) {}

  /** It is given more as it proves to have started, so that a few large logs are still shared evenly. */
  get hasRoom(): boolean {
    return !this.broken && this.inHand.length < Math.min(IN_HAND, 1 + this.answered);
  }

  hasNotBegun(slot: Slot): boolean {
    return this.inHand.indexOf(slot) > 0;
  }

  async verify(slot: Slot): Promise<void> {
    this.inHand.push(slot);
    try {
      slot.answer = (await this.worker.ask(slot.item.path)) as Answer;
    } catch (error) {
      this.broken = true;
      slot.answer ??= { verifications: [], warnings: [], fault: faultOf(error, slot.item.path) };
    }
    this.inHand.shift();
    this.answered++;
  }
}
