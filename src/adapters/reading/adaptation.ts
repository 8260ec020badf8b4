// Feeds a file's records to an adapter, and gives its sessions as they become final.

import { isTorn } from "../../core/compression/faults.ts";
import type { Core } from "../../core/core.ts";
import { DeedlogError } from "../../core/error.ts";
import type { Json } from "../../core/json/value.ts";
import { endsWithNewline, isBlank, splitLines } from "../../core/lines.ts";
import type { Chunks } from "../../core/source.ts";
import type { Adapter, RecordReader } from "../adapter.ts";
import type { ReadOptions } from "../input.ts";
import { Log, type RecordBatch } from "../log.ts";
import type { Document } from "./document.ts";
import { parseLogLines } from "./mended.ts";

const RECORDS_PER_BATCH = 64;

export async function* adaptLines(
  core: Core,
  adapter: Adapter,
  runs: Chunks,
  options: ReadOptions,
): AsyncIterable<RecordBatch> {
  const lines = new LogLines(new Log(core, adapter.name, options.side), adapter);
  let isCut = false;
  try {
    for await (const run of runs) yield* await lines.read(run);
  } catch (error) {
    if (!isTorn(error)) throw error;
    isCut = true;
  }
  yield* lines.finish(options, isCut);
}

/** A log of JSON Lines, as far as it has been read. */
export class LogLines {
  private readonly reader: RecordReader;
  private line = 1;
  /** A line that stops short is a gap if it turns out to be the last, and otherwise a fault. */
  private cut: DeedlogError | undefined;

  constructor(
    readonly log: Log,
    private readonly adapter: Adapter,
  ) {
    this.reader = adapter.open(log);
  }

  /** Gives the records that have become final. */
  async read(run: Uint8Array): Promise<Iterable<RecordBatch>> {
    const { log, reader } = this;
    if (this.cut && !isBlank(run)) throw this.cut;
    const visit = (record: Json, line: number): void => {
      log.origin = { line };
      reader.read(record);
    };
    try {
      this.line = parseLogLines(log.core, run, this.line, visit, this.adapter.fields, (at) => log.hole(at));
    } catch (error) {
      if (!(error instanceof DeedlogError && cutsShort(error, run, this.line))) throw error;
      this.cut = error;
      log.origin = { line: error.fault.line ?? this.line };
    }
    await reader.catchUp?.();
    return drain(log, reader);
  }

  finish(options: ReadOptions, isCut = false): Iterable<RecordBatch> {
    return finish(this.log, this.reader, this.adapter, isCut || this.cut !== undefined, options);
  }
}

/** Whether the fault is that the last line of the run stops in the middle of a value or a character. */
function cutsShort({ code, fault }: DeedlogError, run: Uint8Array, firstLine: number): boolean {
  const lines = [...splitLines(run)];
  const last = lines.findLastIndex((line) => !isBlank(line));
  if (fault.line !== firstLine + last) return false;
  const inLastCharacter = !endsWithNewline(run) && (lines[last]?.length ?? 0) - (fault.column ?? 0) < 3;
  return code === "truncated" || (code === "utf8" && inLastCharacter);
}

export async function* adaptDocument(
  core: Core,
  adapter: Adapter,
  { records, lines, isCut }: Document,
  options: ReadOptions,
): AsyncIterable<RecordBatch> {
  const log = new Log(core, adapter.name, options.side, lines);
  const reader = adapter.open(log);
  for (const [index, record] of records.entries()) {
    if (index % RECORDS_PER_BATCH === 0) yield* drain(log, reader);
    log.at(record);
    reader.read(record);
  }
  await reader.catchUp?.();
  yield* finish(log, reader, adapter, isCut, options);
}

function* drain(log: Log, reader: RecordReader): Iterable<RecordBatch> {
  for (const batch of log.drain()) {
    if (reader.complete) for (const entry of batch.entries) reader.complete(entry);
    yield batch;
  }
}

function* finish(
  log: Log,
  reader: RecordReader,
  adapter: Adapter,
  isCut: boolean,
  { onWarning }: ReadOptions,
): Iterable<RecordBatch> {
  const { line } = log.origin;
  reader.end?.();
  if (isCut) {
    log.origin = { line };
    log.cut();
    // A whole conversation may be what is lost, and then no session has a place for the gap.
    onWarning?.("the log is cut short; it was read up to its last whole record");
  }
  log.close();
  yield* drain(log, reader);
  for (const warning of [...log.warnings(), ...(reader.warnings?.() ?? [])]) onWarning?.(warning);
  if (log.sessions > 0) return;
  if (log.skippedWork) {
    throw new DeedlogError({
      code: "unknown-format",
      problem: `this begins like ${adapter.name}, but what the agent did is in records of another agent or a newer version`,
      remedy: "A newer deedlog may read it.",
    });
  }
  if (isCut) {
    throw new DeedlogError({
      code: "truncated",
      problem: `the log is cut short before the agent's first action or message, read as ${adapter.name}`,
      remedy: "Wait until the file is written, or copy it again.",
    });
  }
  throw new DeedlogError({
    code: "nothing-to-judge",
    problem: `there is nothing to judge: read as ${adapter.name}, the log has no action and no assistant message`,
    remedy: "Check that it is the right file and format, and that the agent has answered.",
  });
}
