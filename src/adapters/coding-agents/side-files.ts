// The files that a host keeps beside a log. A path in a log only ever picks one of those that the folder lists.

import { baseName } from "../../core/base-name.ts";
import { copy } from "../../core/bytes.ts";
import type { Projection } from "../../core/core.ts";
import { DeedlogError } from "../../core/error.ts";
import type { Abridged } from "../../core/frozen.ts";
import { asObject, type JsonObject } from "../../core/json/value.ts";
import { lineRunsSync, splitLines } from "../../core/lines.ts";
import type { Origin } from "../../session/records.ts";
import type { Log } from "../log.ts";
import { parseLogLines } from "../reading/mended.ts";

export interface SideRecord {
  /** Nothing for a line that cannot be read. */
  readonly record: JsonObject | undefined;
  readonly origin: Origin;
}

const MAX_TEXT_BYTES = 64 * 1024 * 1024;

export class SideFiles implements Abridged {
  private listed: Map<string, string> | undefined;

  constructor(private readonly log: Log) {}

  /** Each listed path under its last component. */
  get byName(): ReadonlyMap<string, string> {
    this.log.sought = "all";
    return this.listing();
  }

  pathOf(name: string): string | undefined {
    if (this.log.sought !== "all") this.log.sought.add(name);
    return this.listing().get(name);
  }

  abridged(): object {
    return { listed: undefined };
  }

  /** The text of the listed file that is named like the end of `path`, unless it is too large to keep. */
  text(path: string): string | undefined {
    const file = this.pathOf(baseName(path));
    if (file === undefined) return undefined;
    const decoder = new TextDecoder();
    let text = "";
    let bytes = 0;
    for (const chunk of this.chunks(file)) {
      bytes += chunk.length;
      if (bytes > MAX_TEXT_BYTES) return undefined;
      text += decoder.decode(chunk, { stream: true });
    }
    return text + decoder.decode();
  }

  /** The lines of a listed file, read as they are asked for. */
  *records(file: string, fields?: Projection): Generator<SideRecord, undefined> {
    let line = 1;
    try {
      for (const run of lineRunsSync(this.chunks(file))) {
        for (const bytes of splitLines(run)) {
          yield* this.parse(bytes, { file, line: line++ }, fields);
        }
      }
    } catch (error) {
      if (!(error instanceof DeedlogError)) throw error;
      yield { record: undefined, origin: { file, line } };
    }
  }

  private listing(): ReadonlyMap<string, string> {
    this.listed ??= new Map(this.log.side?.list().map((path) => [baseName(path), path]));
    return this.listed;
  }

  private parse(line: Uint8Array, origin: Origin, fields: Projection | undefined): SideRecord[] {
    const records: SideRecord[] = [];
    try {
      parseLogLines(
        this.log.core,
        line,
        origin.line,
        (value) => records.push({ record: asObject(value), origin }),
        fields,
      );
    } catch (error) {
      if (!(error instanceof DeedlogError)) throw error;
      return [{ record: undefined, origin }];
    }
    return records;
  }

  /** Copies, because several files are read in turns and the host may use one buffer for all. */
  private *chunks(file: string): Iterable<Uint8Array> {
    for (const chunk of this.log.side?.read(file) ?? []) yield copy(chunk);
  }
}
