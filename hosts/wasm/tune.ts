// The pinned QuickJS is built to be small, with its tracing left in. This edits its code for speed.
// It has no names, so the numbers here hold for that one file.
import binaryen from "binaryen";

/** The bridge's exports that take the calls of a function, by its place among those that QuickJS defines. */
const SHORTCUTS = {
  allocateBlock: 9,
  releaseBlock: 10,
  freeValue: 28,
  freeRuntimeValue: 29,
  charactersOf: 40,
  property: 133,
  compareBytes: 362,
  quoted: 935,
  patternExec: 959,
  search: 961,
  patternFlags: 964,
  patternTest: 968,
  patternReplace: 970,
  patternSplit: 977,
  indexOf: 1207,
  includes: 1209,
  inCase: 1227,
};
/** Other functions that the bridge calls, and that QuickJS does not export. */
const HIDDEN = { objectOfShape: 94, newString: 319, substring: 932 };
/** The interpreter's loop and its most frequent callees. They get a copy of each small shortcut, and others call it. */
const HOT = [83, 35, 41, 94, 557];
/** Small functions that all their callers get a copy of: a string's character, a poll for interrupts, an own property. */
const COPIED = [62, 84, 90];
const MOST_COPIED_NODES = 90;
/** A table that gives each instruction's branch of the interpreter's switch, which counts from 2. */
const BRANCHES = { address: 1091552, first: 2 };

function edited(text: string, pattern: RegExp, edit: (whole: string, ...groups: string[]) => string): string {
  if (!pattern.test(text)) throw new Error(`QuickJS has no code like ${pattern}.`);
  return text.replace(pattern, edit);
}

/** Every instruction loads the runtime's flags, at these offsets, to see whether to trace it. */
const withoutTracing = (text: string): string =>
  edited(text, /\(i32\.load8_u offset=76[12]\s+(\(i32\.load(?: offset=8)?)?/g, (_, runtime) =>
    runtime ? "(call $never (call $never" : "(call $never ",
  ).replace(/\)\s*$/, "(func $$never (param i32) (result i32) (i32.const 0)))");

/** Jumps by the instruction itself, without the look into that table. */
function withDirectDispatch(text: string, memory: DataView): string {
  const lookUp = String.raw`\(i32\.sub\s+\(i32\.load offset=${BRANCHES.address}\s+\(i32\.shl([^]*?)\(i32\.const 2\)[\s)]+\(i32\.const 2\)\s+\)`;
  return edited(text, new RegExp(String.raw`\(br_table (.*)\s+${lookUp}`), (_, list = "", instruction) => {
    const labels = list.split(" ");
    const labelOf = (code: number) => labels[memory.getUint32(BRANCHES.address + 4 * code, true) - BRANCHES.first];
    return `(br_table ${Array.from({ length: 256 }, (_, code) => labelOf(code) ?? labels.at(-1)).join(" ")} ${instruction}`;
  });
}

const definitionOf = (place: number): RegExp => new RegExp(String.raw`^ \(func \$${place} (.*)`, "m");

/** Each original stays, and is exported for the cases that its shortcut leaves to it. */
function withShortcuts(text: string): string {
  let [imports, rest] = ["", text.slice("(module".length)];
  for (const [name, place] of Object.entries(SHORTCUTS)) {
    rest = edited(rest, definitionOf(place), (_, signature = "") => {
      const operands = signature.match(/(?<=param )\$\d+/g)?.map((id) => `(local.get ${id})`);
      imports += `(import "bridge" "${name}" (func $shortcut.${place} ${signature}))`;
      const forward = `(func $${place} ${signature} (call $shortcut.${place} ${operands?.join("")}))`;
      return `${forward}\n (func $${place}.original (export "original.${name}") ${signature}`;
    });
  }
  const exports = Object.entries(HIDDEN).map(([name, place]) => `(export "original.${name}" (func $${place}))`);
  return `(module ${imports}${exports.join("")}${rest}`;
}

function withDirectCalls(text: string): string {
  const anyOf = (places: number[]): string => String.raw`\$(${places.join("|")})(?=\s|\))`;
  const callOfShortcut = new RegExp(String.raw`\(call ${anyOf(Object.values(SHORTCUTS))}`, "g");
  const hot = new RegExp(String.raw`^ \(func ${anyOf(HOT)}[^]*?^ \)`, "gm");
  return edited(text, hot, (body) => body.replace(callOfShortcut, "(call $$shortcut.$1"))
    .replaceAll(`(call $${SHORTCUTS.charactersOf}\n`, `(call $$shortcut.${SHORTCUTS.charactersOf}\n`)
    .replace(new RegExp(String.raw`(?<=\((?:func|call) )${anyOf(COPIED)}`, "g"), "$$copied.$1");
}

function initialMemory(quickjs: Uint8Array): DataView {
  const module = new WebAssembly.Module(quickjs as Uint8Array<ArrayBuffer>);
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = { ...imports[from], [name]: () => 0 };
  }
  return new DataView((new WebAssembly.Instance(module, imports).exports.memory as WebAssembly.Memory).buffer);
}

export function tuned(quickjs: Uint8Array): Uint8Array {
  const original = binaryen.readBinary(quickjs);
  original.setFeatures(binaryen.Features.All);
  const text = withDirectCalls(withDirectDispatch(withoutTracing(original.emitText()), initialMemory(quickjs)));
  // `inlined` goes by the functions' names.
  binaryen.setDebugInfo(true);
  return binaryen.parseText(withShortcuts(text)).emitBinary();
}

/** Copies small functions into their callers, but for those whose name is a number. Neither host's runtime does that. */
export function inlined(merged: Uint8Array, features: number): Uint8Array {
  const module = binaryen.readBinary(merged);
  module.setFeatures(features);
  for (const digit of "0123456789") {
    binaryen.setPassArgument("no-inline", `${digit}*`);
    module.runPasses(["no-inline"]);
  }
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(MOST_COPIED_NODES);
  module.runPasses(["inlining-optimizing"]);
  return module.emitBinary();
}
