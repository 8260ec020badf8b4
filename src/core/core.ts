// What the engine asks of a hashing core. The WASM and reference back ends give the same bytes and the same refusals.
import type { Json, JsonType } from "./json/value.ts";

export const SCHEME = "deedlog.merkle.sha256.v1";

/** 32 bytes. */
export type Hash = Uint8Array;

export type LeafOrder = "ordered" | "sorted";

export interface Core {
  readonly name: "wasm" | "reference";
  sha256(bytes: Uint8Array): Hash;
  /** The host's SHA-256 for input that comes in pieces, where it has one. */
  readonly openNativeHash?: (() => RunningHash) | undefined;
  /** The canonical form of one JSON text. */
  canonicalize(json: Uint8Array): Uint8Array;
  /**
   * Calls `visit` with the value of each line of a run that is not blank, and returns the number of the next line.
   * The lines before a refused one are visited first. With `fields`, only those members reach JavaScript.
   * A long string may stay in bytes until it is read.
   */
  parseLines(run: Uint8Array, firstLine: number, visit: ValueVisitor, fields?: Projection): number;
  /** A tree whose leaves are lines of JSON, or given hashes. */
  openTree(): Tree;
  openSession(): SessionScanner;
  /** Takes hashes of 32 bytes and sizes below 2^64. */
  verifyInclusion(leaf: Hash, index: bigint, size: bigint, proof: readonly Hash[], root: Hash): boolean;
  verifyConsistency(oldSize: bigint, newSize: bigint, oldRoot: Hash, newRoot: Hash, proof: readonly Hash[]): boolean;
  /**
   * Follows a ledger's chain from `tip` through the leading lines of a run, as long as they hold and are spelled
   * exactly as a writer spells them, with LF or CRLF. It says nothing about the line at which it stops.
   */
  followChain(run: Uint8Array, tip: ChainTip): FollowedLines;
}

/** Where a hash chain stands. */
export interface ChainTip {
  /** How many entries it has, which is the next one's `seq`. */
  readonly entries: number;
  /** The last entry's hash, as 64 hex digits. */
  readonly head: string;
}

export interface FollowedLines {
  readonly bytes: number;
  /** The hash of each line's entry, end to end. */
  readonly hashes: Uint8Array;
}

export type ValueVisitor = (value: Json, line: number) => void;

/** The members to keep of an object, or of each object in an array. `true` keeps a member whole. */
export interface Projection {
  readonly [key: string]: true | Projection;
}

export interface Tree {
  readonly size: number;
  /** Adds a leaf for each line that is not blank. Line numbers go on from one run to the next. */
  addLines(run: Uint8Array): void;
  /** Adds leaf hashes that lie end to end. */
  addHashes(hashes: Uint8Array): void;
  /** The leaf hashes, end to end. */
  leaves(order: LeafOrder): Uint8Array;
  root(order: LeafOrder): Hash;
  /** Takes an index below `size`. */
  proveInclusion(order: LeafOrder, index: number): Hash[];
  /** Takes a size from 1 to `size`. */
  proveConsistency(oldSize: number): Hash[];
  /** Gives the memory back. The tree is of no use afterwards. */
  close(): void;
}

export interface SessionScanner {
  /** Hashes each record of a run, and shows it to `visit`. Line numbers go on from one run to the next. */
  scan(run: Uint8Array, visit: (record: ScannedRecord) => void): void;
  roots(): { actions: Hash; sequence: Hash; citations: Hash };
  /** The leaf hashes of one tree, end to end and in that tree's order. */
  leaves(tree: "actions" | "sequence"): Uint8Array;
  close(): void;
}

/** The keys that a session's records can have at their top level. A field's number is its index. */
export const FIELDS = [
  "type",
  "action",
  "id",
  "ts",
  "args",
  "result",
  "grounding",
  "claim",
  "agent",
  "turn",
  "status",
  "exitCode",
  "role",
  "text",
  "reason",
] as const;

export type FieldName = (typeof FIELDS)[number];
export const Field = Object.fromEntries(FIELDS.map((name, index) => [name, index])) as Record<FieldName, number>;

/** The bit of `ScannedRecord.fields` that stands for every key outside FIELDS. */
export const OTHER_FIELD = 1 << FIELDS.length;

/** A view of one line that builds no JavaScript value until asked. It is valid during its visit only. */
export interface ScannedRecord {
  readonly line: number;
  /** An action is an object without `type`. The header is a first record whose `type` is "session". */
  readonly kind: "header" | "action" | "other";
  /** Bit `1 << field` for each field that is present. */
  readonly fields: number;
  /** `ts` as milliseconds since 1970; NaN unless it is a time in the canonical spelling. */
  readonly time: number;
  /** An action's `action`, if that is a string. */
  readonly tool: string | undefined;
  /** The line of the first earlier action with the same id, given or default; otherwise 0. */
  readonly sameIdLine: number;
  /** An action's `grounding`, then its `args.grounding`, each only if it is an array of strings. */
  readonly citations: readonly string[];
  /** Whether each of those two is present but no array of strings. */
  readonly badGrounding: boolean;
  readonly badArgsGrounding: boolean;
  /** Whether `result` is `{"redacted":true}`. */
  readonly withheld: boolean;
  typeOf(field: number): JsonType | undefined;
  /** The length of a field's canonical form in bytes; 0 if it is absent. */
  sizeOf(field: number): number;
  value(field: number): Json | undefined;
  /** Like `value`, but the function outlives the visit, and the value is built only when it is called. */
  deferred(field: number): () => Json | undefined;
  /** The whole record as a value. */
  whole(): Json;
}

/** A host's own SHA-256, for the inputs on which it beats the WASM core. It changes no result. */
export interface NativeSha256 {
  /** The length from which it is the faster. */
  readonly fromBytes: number;
  /** Writes the digest of `bytes` into `target` at `offset`. */
  digestInto(bytes: Uint8Array, target: Uint8Array, offset: number): void;
  readonly open?: () => RunningHash;
}

export interface RunningHash {
  update(bytes: Uint8Array): unknown;
  digest(): Hash;
}
