// The back end on the WASM module.
import { concat, splitHashes, utf8 } from "../bytes.ts";
import type {
  ChainTip,
  Core,
  FollowedLines,
  Hash,
  NativeSha256,
  Projection,
  SessionScanner,
  Tree,
  ValueVisitor,
} from "../core.ts";
import { BIG_INTEGER, END, FLAGS, LINE, LONG_STRINGS, Mode, ROW_WORDS, START, TreeId } from "./abi.ts";
import type { Instance } from "./instance.ts";
import { Pool } from "./pool.ts";
import { writeProjection } from "./projection.ts";
import { Row, valueOfCanonical } from "./row.ts";
import { parseAroundSpans } from "./spans.ts";

export function wasmCore(module: WebAssembly.Module, native?: NativeSha256): Core {
  const pool = new Pool(module, native);
  const withInput = <T>(input: Uint8Array, job: (instance: Instance) => T): T =>
    pool.borrow(Mode.values, (instance) => {
      instance.write(input);
      return job(instance);
    });
  return {
    name: "wasm",
    sha256: (bytes) => withInput(bytes, (instance) => instance.result(instance.exports.sha256(bytes.length))),
    openNativeHash: native?.open,
    canonicalize: (json) =>
      withInput(json, (instance) => {
        const status = instance.exports.canonicalize(json.length);
        instance.check(status, () => json);
        return instance.result(status);
      }),
    parseLines: (run, firstLine, visit, fields) =>
      pool.borrow(Mode.values, (instance) => parseLines(instance, run, firstLine, visit, fields)),
    openTree: () => openTree(pool),
    openSession: () => openSession(pool),
    verifyInclusion: (leaf, index, size, proof, root) =>
      withInput(concat([leaf, root, ...proof]), ({ exports }) => exports.verifyInclusion(index, size, proof.length)) ===
      1,
    verifyConsistency: (oldSize, newSize, oldRoot, newRoot, proof) =>
      withInput(concat([oldRoot, newRoot, ...proof]), ({ exports }) =>
        exports.verifyConsistency(oldSize, newSize, proof.length),
      ) === 1,
    followChain: (run, tip) => pool.borrow(Mode.values, (instance) => followChain(instance, run, tip)),
  };
}

function followChain(instance: Instance, run: Uint8Array, tip: ChainTip): FollowedLines {
  const { exports } = instance;
  const head = utf8(tip.head);
  const length = head.length + run.length;
  const at = instance.address(exports.reserve(length));
  instance.bytes.set(head, at);
  instance.bytes.set(run, at + head.length);
  const hashes = instance.result(exports.followChain(length, BigInt(tip.entries)));
  return { bytes: exports.followedBytes(), hashes };
}

function parseLines(
  instance: Instance,
  run: Uint8Array,
  firstLine: number,
  visit: ValueVisitor,
  fields: Projection | undefined,
): number {
  const visitRows = (start: number, end: number): void => {
    const { bytes, words } = instance;
    for (let row = start; row < end; row += ROW_WORDS) {
      const flags = words[row + FLAGS] as number;
      const value =
        words[row + LONG_STRINGS] && !(flags & BIG_INTEGER)
          ? parseAroundSpans(instance, row)
          : valueOfCanonical(bytes.subarray(words[row + START], words[row + END]), flags);
      visit(value, words[row + LINE] as number);
    }
  };
  return instance.scan(run, firstLine, visitRows, fields && writeProjection(instance, fields));
}

function openTree(pool: Pool): Tree {
  const instance = pool.take(Mode.leaves);
  const { exports } = instance;
  let nextLine = 1;
  return {
    get size() {
      return exports.treeSize(TreeId.ordered);
    },
    addLines(run) {
      nextLine = instance.scan(run, nextLine);
    },
    addHashes(hashes) {
      instance.write(hashes);
      instance.check(exports.addLeafHashes(hashes.length / 32));
    },
    leaves: (order) => instance.result(exports.treeLeaves(TreeId[order])),
    root: (order) => instance.result(exports.treeRoot(TreeId[order])),
    proveInclusion: (order, index) => splitHashes(instance.result(exports.proveInclusion(TreeId[order], index))),
    proveConsistency: (oldSize) => splitHashes(instance.result(exports.proveConsistency(oldSize))),
    close: () => pool.give(instance),
  };
}

function openSession(pool: Pool): SessionScanner {
  const instance = pool.take(Mode.session);
  const row = new Row(instance);
  const root = (tree: number): Hash => instance.result(instance.exports.treeRoot(tree));
  let nextLine = 1;
  return {
    scan(run, visit) {
      nextLine = instance.scan(run, nextLine, (start, end) => row.visitBatch(start, end, visit));
    },
    roots: () => ({ actions: root(TreeId.sorted), sequence: root(TreeId.ordered), citations: root(TreeId.citations) }),
    leaves: (tree) => instance.result(instance.exports.treeLeaves(tree === "actions" ? TreeId.sorted : TreeId.ordered)),
    close: () => pool.give(instance),
  };
}
