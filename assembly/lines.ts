// Scans a run of JSON lines, a batch of rows at a time.
import { NEWLINE } from "./json/ascii";
import { beginOutput, out, output, outputOffset, put, sawBigInteger, skipSpace, unexpected } from "./json/cursor";
import { skipString } from "./json/string";
import { firstInvalidUtf8 } from "./json/utf8";
import { scanTopValue } from "./json/value";
import { findLongString } from "./json/walk";
import { Leaves } from "./merkle/leaves";
import { ACTION, BIG_INTEGER, FIELD_COUNT, HEADER, HOST_HASHES, ROW_BYTES, Row } from "./row";
import { beginBatch, noteIds, outline } from "./session/outline";
import { finishHashing, queueHash } from "./sha256/queue";
import { fail, fault, OK, OUT_OF_MEMORY, UTF8 } from "./status";

/** Lines are only made canonical; or each is a leaf of both trees; or they are a session's records. */
export const VALUES: i32 = 0;
export const LEAVES: i32 = 1;
export const SESSION: i32 = 2;

/** A host parses a shorter string in less time than it takes to set it aside. */
const LONG_STRING: usize = 2048;
const BATCH_ROWS: usize = 512;
export const ROWS = memory.data(i32(BATCH_ROWS * ROW_BYTES), 8);
export const leaves = changetype<Leaves>(memory.data(offsetof<Leaves>()));

export let rowCount: usize = 0;
/** The line to scan next, which after a fault is the faulty one: its number and its address. */
export let line: u32 = 1;
export let lineStart: usize = 0;
export let runEnd: usize = 0;

let mode: i32 = VALUES;
let invalidByte: usize = 0;
let invalidLine: usize = 0;

export function resetLines(newMode: i32): void {
  mode = newMode;
  leaves.forget();
  line = 1;
  rowCount = 0;
  lineStart = 0;
  runEnd = 0;
}

export function setLine(number: u32): void {
  line = number;
}

/** A run whose last line lacks its newline gets one, in the slack after it. */
export function beginRun(start: usize, end: usize): void {
  if (end > start && load<u8>(end - 1) !== NEWLINE) store<u8>(end++, NEWLINE);
  lineStart = start;
  runEnd = end;
  invalidByte = firstInvalidUtf8(start, end);
  invalidLine = invalidByte;
  while (invalidLine > start && load<u8>(invalidLine - 1) !== NEWLINE) invalidLine--;
}

/** After a fault, the rows are those of the lines before it. Leaves of `hostHashesFrom` bytes are left to the host. */
export function scanBatch(projection: usize, hostHashesFrom: usize): i32 {
  rowCount = 0;
  beginBatch();
  if (lineStart === runEnd) return OK;
  let next = beginOutput(lineStart, runEnd, true) ? lineStart : fail(OUT_OF_MEMORY, lineStart);
  while (next && next < runEnd && rowCount < BATCH_ROWS) {
    next = next === invalidLine ? fail(UTF8, invalidByte) : scanLine(next, projection, hostHashesFrom);
    if (!next) break;
    lineStart = next;
    line++;
  }
  finishHashing();
  if (mode === SESSION && !noteIds(ROWS, ROWS + rowCount * ROW_BYTES)) {
    rowCount = 0;
    next = fail(OUT_OF_MEMORY, lineStart);
  }
  return next ? OK : fault;
}

/** Gives the address of the next line. */
function scanLine(at: usize, projection: usize, hostHashesFrom: usize): usize {
  at = skipSpace(at);
  if (load<u8>(at) === NEWLINE) return at + 1;
  put(0);
  const offset = outputOffset();
  const end = scanTopValue(at, projection);
  if (!end) return 0;
  if (load<u8>(end) !== NEWLINE) return unexpected(end);
  const row = changetype<Row>(ROWS + rowCount * ROW_BYTES);
  row.line = line;
  row.flags = sawBigInteger ? BIG_INTEGER : 0;
  row.start = output.start + offset;
  row.end = out;
  if (mode === VALUES) noteLongStrings(row);
  if (mode === SESSION && !outline(row)) return fail(OUT_OF_MEMORY, at);
  if (mode !== VALUES && !(row.flags & HEADER) && !addLeaf(row, hostHashesFrom)) return fail(OUT_OF_MEMORY, at);
  rowCount++;
  return end + 1;
}

function noteLongStrings(row: Row): void {
  let count: usize = 0;
  for (let at = row.start; count < FIELD_COUNT; count++) {
    const start = findLongString(at, row.end, LONG_STRING);
    if (!start) break;
    at = skipString(start);
    row.setField(count, start, at);
  }
  row.fields = u32(count);
}

function addLeaf(row: Row, hostHashesFrom: usize): bool {
  row.leaf = leaves.append(mode === LEAVES || (row.flags & ACTION) !== 0);
  if (!row.leaf) return false;
  const length = row.end - row.start + 1;
  if (length >= hostHashesFrom) row.flags |= HOST_HASHES;
  else queueHash(row.start - 1, length, row.leaf);
  return true;
}
