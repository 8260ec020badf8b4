// The file behind `bin.deedlog`. Node would spend a third of a short run compiling the program, so there this loads
// the program's parts with the bytecode that the build kept. Any other Node compiles them.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Script } from "node:vm";
import { onlyInterpret, tuneEngine } from "./node/tuning.ts";

/** The build names the program's first part here. */
declare const PROGRAM: string;

const IS_NODE = !("Bun" in globalThis || "Deno" in globalThis);
/** The build sets this for a few typical runs. Bytecode that is kept at their end holds every function that they called. */
const IS_KEEPING = IS_NODE && Boolean(process.env.DEEDLOG_KEEP_BYTECODE);

const modules = new Map<string, { exports: unknown }>();
const scripts = new Map<string, Script>();

function load(file: string): unknown {
  let module = modules.get(file);
  if (module) return module.exports;
  module = { exports: {} };
  modules.set(file, module);
  const source = `(function(exports,require,module){${readFileSync(file, "utf8")}\n})`;
  const { Script } = process.getBuiltinModule("node:vm");
  if (IS_KEEPING) onlyInterpret(false);
  const script = new Script(source, { filename: file, cachedData: bytecodeOf(file) });
  if (IS_KEEPING) onlyInterpret(true);
  scripts.set(file, script);
  const requireFromIt = (name: string): unknown =>
    name.startsWith(".") ? (name.startsWith("./lazy-") ? lazily : load)(join(dirname(file), name)) : require(name);
  script.runInThisContext()(module.exports, requireFromIt, module);
  return module.exports;
}

/** A parser is loaded when it is first used, which for many logs is never. */
const lazily = (file: string): unknown => new Proxy({}, { get: (_, name) => Reflect.get(load(file) as object, name) });

let nodeBuild: string | undefined;

/** V8 checks only its own version. It takes the bytecode of another build of Node, and then runs it wrongly. */
function bytecodePath(file: string): string {
  nodeBuild ??= [process.version, process.platform, process.arch, statSync(process.execPath).size].join("-");
  return `${file}.${nodeBuild}.bytecode`;
}

const CHECKSUM_BYTES = 4;

/** V8 would run damaged bytecode, so each file ends with this. */
function checksumOf(bytecode: Buffer): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(process.getBuiltinModule("node:zlib").crc32(bytecode));
  return checksum;
}

function keepBytecode(file: string, bytecode: Buffer): void {
  writeFileSync(bytecodePath(file), Buffer.concat([bytecode, checksumOf(bytecode)]));
}

function bytecodeOf(file: string): Buffer | undefined {
  try {
    const kept = readFileSync(bytecodePath(file));
    const bytecode = kept.subarray(0, -CHECKSUM_BYTES);
    return checksumOf(bytecode).equals(kept.subarray(-CHECKSUM_BYTES)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

if (!IS_NODE) require(join(__dirname, PROGRAM));
else if (!process.getBuiltinModule) {
  // Left to crash, an old Node would exit with 1, which reads as a verdict. A hook's failure must not block its host.
  console.error(`deedlog: this is Node ${process.versions.node}, which is too old. Use Node 20.19, 22.12 or later.`);
  process.exitCode = process.argv[2] === "hook" ? 0 : 2;
} else {
  // Bytecode holds only under the settings with which it was kept. So Node's own comes before them, and ours after.
  for (const name of ["node:vm", "node:zlib"]) process.getBuiltinModule(name);
  tuneEngine();
  // Left to itself, Node takes its heap apart before it ends.
  process.on("beforeExit", () => process.exit());
  if (IS_KEEPING) {
    process.on("exit", () => {
      onlyInterpret(false);
      for (const [file, script] of scripts) keepBytecode(file, script.createCachedData());
    });
  }
  load(join(__dirname, PROGRAM));
}
