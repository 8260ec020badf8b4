// Makes one module of QuickJS, the bridge, and the WASM modules that the engine itself runs.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import asc from "assemblyscript/asc";
import binaryen from "binaryen";
import { ARTIFACT, ROOT } from "../../scripts/project.ts";
import type { Linked } from "../../src/embedded/platform/linked.ts";
import { unsigned } from "../../src/evidence/replay/sandbox/binary.ts";
import { relocate } from "./relocate.ts";
import { SECTION, withImportsFrom, withSections } from "./sections.ts";
import { inlined, tuned } from "./tune.ts";

/** Room in QuickJS's table for the bridge's callbacks. */
const CALLBACKS = 32;
/** WebAssembly 2.0, and no more. */
const FEATURES = {
  simd: binaryen.Features.SIMD128,
  "bulk-memory": binaryen.Features.BulkMemory | binaryen.Features.BulkMemoryOpt,
  "sign-ext": binaryen.Features.SignExt,
  "nontrapping-float-to-int": binaryen.Features.NontrappingFPToInt,
  "mutable-globals": binaryen.Features.MutableGlobals,
  "reference-types": binaryen.Features.ReferenceTypes,
  multivalue: binaryen.Features.Multivalue,
};
const MERGE_FLAGS = ["--skip-export-conflicts", "--debuginfo", "-o", "merged"];

async function compileBridge(tableBase: number): Promise<Uint8Array> {
  let binary: Uint8Array | undefined;
  const flags = `-O3 --debug --noAssert --runtime stub --use abort= --enable simd --importMemory --noExportMemory --importTable --memoryBase 1024 --tableBase ${tableBase}`;
  const { error, stderr } = await asc.main(
    ["hosts/wasm/bridge/index.ts", "--baseDir", ROOT, "-o", "bridge.wasm", ...flags.split(" ")],
    {
      writeFile(name, contents) {
        if (name.endsWith(".wasm")) binary = contents as Uint8Array;
      },
    },
  );
  if (error || stderr.toString() || !binary) throw new Error(`The bridge does not compile cleanly.\n${stderr}`);
  return binary;
}

function xxhashModule(): Uint8Array {
  const source = readFileSync(join(ROOT, "node_modules/xxhash-wasm/esm/xxhash-wasm.js"), "utf8");
  return Uint8Array.from(JSON.parse(/\[0,97,115,109,[\d,]+\]/.exec(source)?.[0] ?? ""));
}

export async function link(quickjs: Uint8Array): Promise<{ binary: Uint8Array; linked: Linked[] }> {
  let tableSize = 0;
  const roomy = withSections(tuned(quickjs), {
    [SECTION.table](old) {
      old.take(3);
      tableSize = old.number();
      return [1, 0x70, 0, ...unsigned(tableSize + CALLBACKS)];
    },
  });
  const core = relocate(readFileSync(join(ROOT, ARTIFACT)), "callCore");
  const xxhash = relocate(xxhashModule(), "callXxhash");
  const bridge = withImportsFrom(await compileBridge(tableSize), (module, name) => {
    if (module === "env") return ["quickjs", name === "table" ? "__indirect_function_table" : name];
    if (module === "originals") return ["quickjs", `original.${name}`];
    return [module === "linked" ? name : module, name];
  });
  const parts = {
    quickjs: withImportsFrom(roomy, (module, name) => [module === "bridge" ? module : "system", name]),
    bridge,
    callCore: core.binary,
    callXxhash: xxhash.binary,
    system: binaryen.parseText(readFileSync(join(import.meta.dirname, "system.wat"), "utf8")).emitBinary(),
  };
  const features = Object.values(FEATURES).reduce((all, each) => all | each);
  return { binary: inlined(merge(parts), features), linked: [core.linked, xxhash.linked] };
}

function merge(parts: Record<string, Uint8Array>): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), "deedlog-"));
  try {
    for (const [name, binary] of Object.entries(parts)) writeFileSync(join(folder, name), binary);
    const words = [...Object.keys(parts).flatMap((name) => [name, name]), ...MERGE_FLAGS];
    const features = Object.keys(FEATURES).map((feature) => `--enable-${feature}`);
    execFileSync(process.execPath, [join(ROOT, "node_modules/binaryen/bin/wasm-merge"), ...words, ...features], {
      cwd: folder,
    });
    return readFileSync(join(folder, "merged"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
