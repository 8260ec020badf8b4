// The module's interface as TypeScript sees it. spec/abi.md defines it.
import { FIELDS } from "../core.ts";

export interface Exports {
  readonly memory: WebAssembly.Memory;
  reset(mode: number, seed: number): number;
  reserve(length: number): number;
  resultPointer(): number;
  resultLength(): number;
  errorLine(): number;
  errorColumn(): number;
  sha256(length: number): number;
  canonicalize(length: number): number;
  addLeafHashes(count: number): number;
  treeSize(tree: number): number;
  treeLeaves(tree: number): number;
  treeRoot(tree: number): number;
  proveInclusion(tree: number, index: number): number;
  proveConsistency(oldSize: number): number;
  verifyInclusion(index: bigint, size: bigint, proofHashes: number): number;
  verifyConsistency(oldSize: bigint, newSize: bigint, proofHashes: number): number;
  followChain(length: number, firstSeq: bigint): number;
  followedBytes(): number;
  allocate(length: number): number;
  openRun(length: number, firstLine: number): number;
  scanRows(projection: number, hostHashesFrom: number): number;
  nextLine(): number;
  citedPointer(): number;
}

export const Mode = { values: 0, leaves: 1, session: 2 } as const;
export const TreeId = { ordered: 0, sorted: 1, citations: 2 } as const;

/** By their numbers. */
export const STATUSES = [
  "ok",
  "syntax",
  "truncated",
  "utf8",
  "duplicate-key",
  "number-range",
  "depth",
  "line-too-long",
  "out-of-memory",
  "bad-argument",
] as const;

// A row's members, in 32-bit words from its start.
export const LINE = 0;
export const FLAGS = 1;
export const START = 2;
export const END = 3;
export const LEAF = 4;
export const PRESENT_FIELDS = 5;
/** In a row of plain values. Their places stand at `FIELD_SPANS`. */
export const LONG_STRINGS = PRESENT_FIELDS;
export const TIME = 6;
export const SAME_ID_LINE = 8;
export const TOOL = 9;
export const FIRST_CITATION = 10;
export const CITATIONS_END = 11;
export const FIELD_SPANS = 12;
export const ROW_WORDS = FIELD_SPANS + 2 * FIELDS.length;

// A row's flags.
export const BIG_INTEGER = 1;
export const HOST_HASHES = 2;
export const HEADER = 4;
export const ACTION = 8;
export const BAD_GROUNDING = 16;
export const BAD_ARGS_GROUNDING = 32;
export const WITHHELD = 64;

/** A symbol is its number, its length, a zero byte and then its text. */
export const SYMBOL_TEXT = 9;
