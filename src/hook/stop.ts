// Judges the closing message of an agent that wants to stop.
import { utf8 } from "../core/bytes.ts";
import type { Core } from "../core/core.ts";
import { stringify } from "../core/json/stringify.ts";
import type { Host } from "../operations/host.ts";
import type { Objection } from "../report/hook.ts";
import { type Closing, type ClosingOptions, type LastWord, verifyClosing } from "../verify/closing.ts";
import { checkKinds } from "../verify/kinds.ts";
import type { JudgeOptions } from "../verify/session.ts";
import { awaitedBy } from "./background.ts";
import type { Contract, Stop } from "./contracts.ts";
import { beyondObjection, objectionsTo } from "./objections.ts";

type Machine = { readonly core: Core; readonly host: Pick<Host, "files" | "vault"> };
type Options = ClosingOptions & { from: string };
type Judging = Promise<Closing | undefined>;

/** A host writes its transcript in the background. One that has not grown for this long has caught up. */
const QUIET_MS = 500;
const LOOK_MS = 50;
const MOST_READINGS = 8;
/** A smaller transcript is judged anew in less time. */
const RESUMED_FROM_BYTES = 250_000;

export async function judgeStop(
  machine: Machine,
  { format, joinsTurn }: Contract,
  stop: Stop,
  given: JudgeOptions,
): Promise<Objection[]> {
  const { transcript } = stop;
  const ignore = [...(given.ignore ?? []), ...beyondObjection(given)];
  const options = { ...given, ignore, from: format };
  checkKinds(options);
  const word = { closing: stop.closing, joinsTurn };
  const closing = await (typeof transcript === "string"
    ? onceCaughtUp(machine, transcript, word, options)
    : verifyClosing(machine.core, utf8(stringify(transcript)), word, options));
  if (closing === undefined || closing.ending.wasSentBack) return [];
  if (stop.wasEverSentBack && closing.ending.prompts <= 1) return [];
  const isAwaited = awaitedBy(stop.tasks ?? [], given);
  return objectionsTo(closing, given).filter(
    (one) => !isAwaited(("concern" in one ? one.concern : one.statement).kind),
  );
}

async function onceCaughtUp(machine: Machine, path: string, word: LastWord, options: Options): Judging {
  const sizeNow = (): number => machine.host.files.stat(path)?.size ?? 0;
  for (let reading = 0; reading < MOST_READINGS; reading++) {
    const size = sizeNow();
    const closing = size > 0 ? await judgeFile(machine, path, size, word, options) : undefined;
    if (closing?.isLogged || !(await comesTrue(() => sizeNow() !== size))) return closing;
  }
  return undefined;
}

async function judgeFile(
  { core, host }: Machine,
  path: string,
  size: number,
  word: LastWord,
  options: Options,
): Judging {
  const { files } = host;
  const vault = size >= RESUMED_FROM_BYTES ? await host.vault?.() : undefined;
  const resumed =
    vault && (await (await import("./resume.ts")).judgeResumed({ core, files, vault }, path, word, options));
  return resumed ?? verifyClosing(core, files.read(path), word, { ...options, side: files.sideFolder(path) });
}

async function comesTrue(test: () => boolean): Promise<boolean> {
  for (let waited = 0; waited < QUIET_MS; waited += LOOK_MS) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    if (test()) return true;
  }
  return false;
}
