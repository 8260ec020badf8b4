// Judges a transcript from where an earlier stop left off. What is stored is locked with the bytes and the options that
// it came from, so it opens only where it holds.
import { formatNamed } from "../adapters/reading/detect.ts";
import { concat, copy, textOf } from "../core/bytes.ts";
import type { Core } from "../core/core.ts";
import { DeedlogError } from "../core/error.ts";
import { type Frozen, freeze, thaw } from "../core/frozen.ts";
import { endsWithNewline, lineRunsSync } from "../core/lines.ts";
import type { Files } from "../core/machine/files.ts";
import type { Key, Vault } from "../core/machine/vault.ts";
import type { Closing, ClosingOptions, LastWord } from "../verify/closing.ts";
import { type Means, Progress, settingOf } from "./progress.ts";
import { type Seen, WatchedFolder } from "./watched-folder.ts";

interface Machine {
  readonly core: Core;
  readonly files: Pick<Files, "read" | "resolve" | "sideFolder">;
  readonly vault: Vault;
}

interface Stored {
  readonly progress: Frozen;
  readonly side: Seen;
}

/** The end of a line of the transcript. */
interface Mark {
  readonly bytes: number;
  readonly checksum: number;
}

const START: Mark = { bytes: 0, checksum: 0 };
/** So many bytes before a mark are the secret part of its key. */
const KEY_BYTES = 16_384;
/** Storing costs as much as reading this share of a transcript again, so it waits until that much is new. */
const WORTH_STORING = 1 / 256;

/** Undefined for a transcript that is not plain JSON Lines of a format that can be resumed, or that has a fault. */
export async function judgeResumed(
  machine: Machine,
  path: string,
  word: LastWord,
  { from, ...options }: ClosingOptions & { from: string },
): Promise<Closing | undefined> {
  const adapter = formatNamed(from);
  if (adapter === "session" || !adapter.madeOf) return undefined;
  const warnings = new Set<string>();
  const quiet = { ...options, onWarning: (warning: string) => warnings.add(warning) };
  const transcript = new Transcript(machine, path, { adapter, options: quiet });
  // Whatever keeps the stored progress from being used costs time, but no verdict. Most often a rule wants an old call.
  const closing = (await transcript.resume(word).catch(() => undefined)) ?? (await transcript.begin(word));
  if (closing) for (const warning of warnings) options.onWarning?.(warning);
  return closing;
}

class Transcript {
  private readonly name: string;
  private readonly means: Means & { readonly side: WatchedFolder };

  constructor(
    private readonly machine: Machine,
    private readonly path: string,
    how: Pick<Means, "adapter" | "options">,
  ) {
    const { core, files } = machine;
    this.name = files.resolve(path);
    this.means = { ...how, core, side: new WatchedFolder(files.sideFolder(path), (file) => this.checksumOf(file)) };
  }

  async resume(word: LastWord): Promise<Closing | undefined> {
    const locked = this.machine.vault.find(this.name);
    if (!locked) return undefined;
    const mark = { bytes: locked.label, checksum: this.checksumOf(this.between(0, locked.label)) };
    const stored = locked.open(this.keyAt(mark)) as Stored | undefined;
    if (!stored || !this.means.side.isAs(stored.side)) return undefined;
    return this.readOn(thaw(stored.progress, settingOf(this.means)) as Progress, mark, word);
  }

  async begin(word: LastWord): Promise<Closing | undefined> {
    try {
      return await this.readOn(new Progress(this.means), START, word);
    } catch (error) {
      // The ordinary reading knows more kinds of files, and says what is wrong with the rest.
      if (error instanceof DeedlogError) return undefined;
      throw error;
    }
  }

  private async readOn(progress: Progress, from: Mark, word: LastWord): Promise<Closing | undefined> {
    // With a byte-order mark or in UTF-16, lines would not add up to a place in the file.
    if (!/^(?:\{"|$)/.test(textOf(this.bytesBetween(from.bytes, from.bytes + 2)))) return undefined;
    let mark = from;
    let unended: Uint8Array | undefined;
    for (const run of lineRunsSync(this.machine.files.read(this.path, from.bytes))) {
      if (endsWithNewline(run)) {
        await progress.read(run);
        mark = { bytes: mark.bytes + run.length, checksum: this.machine.vault.checksum(run, mark.checksum) };
      } else unended = run;
    }
    if (mark.bytes - from.bytes > WORTH_STORING * mark.bytes) this.store(progress, mark);
    if (unended) await progress.read(unended);
    return progress.finish(word);
  }

  /** Stores nothing while a sub-agent's file or a script is half read. What an earlier stop stored then still holds. */
  private store(progress: Progress, mark: Mark): void {
    const { means } = this;
    const stored = (): Stored => ({
      progress: freeze(progress, settingOf(means)),
      side: means.side.seenBy(progress.lines.log),
    });
    this.machine.vault.store(this.name, mark.bytes, this.keyAt(mark), stored);
  }

  private keyAt({ bytes, checksum }: Mark): Key {
    const { adapter, options } = this.means;
    const secret = this.bytesBetween(Math.max(0, bytes - KEY_BYTES), bytes);
    return [JSON.stringify([adapter.name, options, bytes, checksum]), secret];
  }

  private checksumOf(chunks: Iterable<Uint8Array>): number {
    let { checksum } = START;
    for (const chunk of chunks) checksum = this.machine.vault.checksum(chunk, checksum);
    return checksum;
  }

  private bytesBetween(start: number, end: number): Uint8Array {
    return concat(Array.from(this.between(start, end), copy));
  }

  private *between(start: number, end: number): Iterable<Uint8Array> {
    let left = end - start;
    for (const chunk of this.machine.files.read(this.path, start)) {
      yield chunk.subarray(0, left);
      left -= chunk.length;
      if (left <= 0) return;
    }
  }
}
