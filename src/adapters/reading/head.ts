// Looks at the first lines of a file, without using them up.
import { copy } from "../../core/bytes.ts";
import { isTorn } from "../../core/compression/faults.ts";
import { type Core, Field } from "../../core/core.ts";
import { DeedlogError } from "../../core/error.ts";
import { asObject, asString, isObject, type Json, type JsonObject } from "../../core/json/value.ts";
import { isBlank, splitLines } from "../../core/lines.ts";
import type { Chunks } from "../../core/source.ts";
import { parseCanonicalTime } from "../../core/time.ts";
import { parseLogLines } from "./mended.ts";

export const SAMPLE_RECORDS = 50;
const SHOWN_BYTES = 512;

export interface Head {
  /** The values of the first lines, up to the first line that is not JSON. */
  readonly sample: readonly Json[];
  /** What is wrong with that line. */
  readonly fault: DeedlogError | undefined;
  /** Whether the first line is faulty and the next ones show that this is JSON Lines all the same. */
  readonly isBrokenLines: boolean;
  /** The start of the first line that is not blank. */
  readonly opening: Uint8Array | undefined;
  /** That line's number, if the file has no other. */
  readonly onlyLine: number | undefined;
  /** The whole file, from its start. */
  readonly runs: Chunks;
}

export const isSessionHeader = (value: Json | undefined): boolean =>
  asObject(value).type === "session" && "schema" in asObject(value);

/** True only where no adapter could want the file. */
export const isSurelySession = (sample: readonly Json[]): boolean =>
  isSessionHeader(sample[0]) || (sample.length > 0 && sample.map(asObject).every(isPlainAction));

const isPlainAction = (record: JsonObject): boolean =>
  typeof record.action === "string" &&
  isObject(record.args) &&
  !Number.isNaN(parseCanonicalTime(asString(record.ts) ?? "")) &&
  Object.keys(record).every((key) => Object.hasOwn(Field, key));

/** A record that only Codex writes, or only Claude Code. Their first lines can be most of a log, and are parsed twice. */
function showsItsHost(value: Json): boolean {
  const { type, payload, parentUuid, message } = asObject(value);
  if (type === "session_meta") return isObject(payload);
  return (
    type === "user" && parentUuid !== undefined && "sessionId" in asObject(value) && "content" in asObject(message)
  );
}

export async function readHead(core: Core, runs: AsyncIterator<Uint8Array>): Promise<Head> {
  const lines = new PeekedLines(runs);
  const sample: Json[] = [];
  let fault: DeedlogError | undefined;
  let hasHole = false;
  let line = await lines.next();
  const [opening, firstNumber] = [line && copy(line.subarray(0, SHOWN_BYTES)), lines.number];
  while (line) {
    hasHole ||= sample.length <= 1 && line.includes(0);
    const parsed = parseLine(core, line, lines.number);
    if (parsed instanceof DeedlogError) fault = parsed;
    else for (const value of parsed) sample.push(value);
    if (fault || sample.length >= SAMPLE_RECORDS || isSessionHeader(sample[0])) break;
    // One line alone may be a document.
    if (sample.length > 1 && sample.some(showsItsHost)) break;
    line = await lines.next();
  }
  const isBrokenLines = line !== undefined && sample.length === 0 && (await recordsFollow(core, line, lines));
  // Where too little was expanded to tell what the file is, the cut is the fault to report.
  if (lines.tear && sample.length === 0) throw lines.tear;
  const onlyLine = line === undefined && sample.length === 1 && !hasHole && !lines.tear ? firstNumber : undefined;
  return { sample, fault, isBrokenLines, opening, onlyLine, runs: lines.fromStart() };
}

/** Within a document, a whole object can follow only `[`, `,` or `:`, and only a comma or bracket can follow it. */
async function recordsFollow(core: Core, first: Uint8Array, lines: PeekedLines): Promise<boolean> {
  const lastByte = first.findLast((byte) => byte > 0x20) ?? 0;
  const isRecord = (line: Uint8Array | undefined): boolean => {
    const parsed = line && parseLine(core, line, lines.number);
    return !(parsed instanceof DeedlogError) && isObject(parsed?.[0]);
  };
  if (!isRecord(await lines.next())) return false;
  if (!"[,:".includes(String.fromCharCode(lastByte))) return true;
  const third = await lines.next();
  return third === undefined || isRecord(third);
}

function parseLine(core: Core, line: Uint8Array, number: number): Json[] | DeedlogError {
  const parsed: Json[] = [];
  try {
    parseLogLines(
      core,
      line,
      number,
      (value) => parsed.push(value),
      undefined,
      () => {},
    );
    return parsed;
  } catch (error) {
    if (error instanceof DeedlogError) return error;
    throw error;
  }
}

class PeekedLines {
  /** Of the line last given. */
  number = 0;
  /** Compressed data that ended early. */
  tear: DeedlogError | undefined;
  private readonly seen: Uint8Array[] = [];
  private current: Uint8Array | undefined;
  private lines: Iterator<Uint8Array> = [].values();

  constructor(private readonly runs: AsyncIterator<Uint8Array>) {}

  /** The next line that is not blank. */
  async next(): Promise<Uint8Array | undefined> {
    do {
      for (let line = this.lines.next(); !line.done; line = this.lines.next()) {
        this.number++;
        if (!isBlank(line.value)) return line.value;
      }
    } while (await this.nextRun());
    return undefined;
  }

  async *fromStart(): Chunks {
    try {
      yield* this.seen.splice(0);
      if (this.current) yield this.current;
      if (this.tear) throw this.tear;
      yield* { [Symbol.asyncIterator]: () => this.runs };
    } finally {
      await this.runs.return?.();
    }
  }

  private async nextRun(): Promise<boolean> {
    if (this.current) this.seen.push(copy(this.current));
    this.current = undefined;
    try {
      const next = await this.runs.next();
      if (next.done) return false;
      this.current = next.value;
      this.lines = splitLines(next.value)[Symbol.iterator]();
      return true;
    } catch (error) {
      if (!isTorn(error)) throw error;
      this.tear = error;
      return false;
    }
  }
}
