// Two flaws of real logs lose nothing, and so are read: records that concurrent writers glued into one line,
// and the bare NaN and Infinity that Python writes. A third, a run of NUL bytes, loses what lay under it, and
// the whole records around it are read. A session file is never mended.
import type { Core, Projection, ValueVisitor } from "../../core/core.ts";
import { DeedlogError } from "../../core/error.ts";
import { parseSequence } from "../../core/json/parse.ts";
import type { Json } from "../../core/json/value.ts";
import { splitLines } from "../../core/lines.ts";
import { decodeUtf8 } from "../../core/utf8.ts";

const MENDABLE = ["syntax", "truncated", "utf8"];
const MOST_HOLES = 16;
const OPENING_BRACE = 0x7b;

/** Like `core.parseLines`. Without `onHole`, NUL bytes are a fault. */
export function parseLogLines(
  core: Core,
  run: Uint8Array,
  firstLine: number,
  visit: ValueVisitor,
  fields?: Projection,
  onHole?: (line: number) => void,
): number {
  let lines: Uint8Array[] | undefined;
  for (let [rest, line] = [run, firstLine]; ; ) {
    try {
      return core.parseLines(rest, line, visit, fields);
    } catch (error) {
      if (!(error instanceof DeedlogError && MENDABLE.includes(error.code) && error.fault.line)) throw error;
      lines ??= [...splitLines(run)];
      const faulty = lines[error.fault.line - firstLine] as Uint8Array;
      const pieces = onHole && hasHole(faulty) ? aroundHoles(faulty) : [faulty];
      for (const [index, piece] of pieces.entries()) {
        const values = mendedValues(piece);
        if (values === undefined && pieces.length === 1) throw error;
        if (index > 0) onHole?.(error.fault.line);
        for (const value of values ?? []) visit(value, error.fault.line);
      }
      rest = run.subarray(faulty.byteOffset - run.byteOffset + faulty.length + 1);
      line = error.fault.line + 1;
    }
  }
}

/** One NUL alone may be a character that its writer failed to escape, and a line that opens otherwise is no record. */
function hasHole(line: Uint8Array): boolean {
  const at = line.indexOf(0);
  return at === 0 || (at > 0 && line[0] === OPENING_BRACE && line[at + 1] === 0);
}

function aroundHoles(line: Uint8Array): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  let start = 0;
  for (let hole = line.indexOf(0); hole !== -1 && pieces.length < MOST_HOLES; hole = line.indexOf(0, start)) {
    pieces.push(line.subarray(start, hole));
    for (start = hole; line[start] === 0; ) start++;
  }
  return [...pieces, line.subarray(start)];
}

/** Undefined if the line has any other flaw. */
function mendedValues(line: Uint8Array): Json[] | undefined {
  try {
    const values = [...parseSequence(decodeUtf8(line), { nonFinite: true })];
    return values.every((value) => typeof value === "object" && value !== null) ? values : undefined;
  } catch (error) {
    if (error instanceof DeedlogError) return undefined;
    throw error;
  }
}
