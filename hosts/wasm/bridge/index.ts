// Joins QuickJS, the hashing core and a host. All its state is in memory, so that an image of that holds it.
import { reservePool } from "./automaton";
import { allocator, isExhausted, limitTo } from "./heap";
import { natives, runBytecode } from "./natives";
import * as js from "./quickjs";
import { Value } from "./quickjs";

export * from "./blocks";
export { charactersOf } from "./layout";
export { grow, now } from "./natives";
export * from "./patterns";
export { search } from "./search";
export * from "./strings";
export * from "./values";

const RUNTIME = memory.data(4, 4);
const CONTEXT = memory.data(4, 4);
const SCRATCH = memory.data(8, 8);
/** Of the 1 MiB of stack that QuickJS was linked with. This module's data lie at its far end. */
const STACK_BYTES = 900 * 1024;
/** Counted references free nearly everything, and a search for cycles walks the whole image. */
const FIRST_COLLECTION_BYTES = 96 * 1024 * 1024;
const COMPILE_STRICTLY = (1 << 3) | (1 << 5);
const WRITE_BARE_BYTECODE = 1 | (1 << 4) | (1 << 5);

/** A name of one letter, as C has it. */
function named(letter: u8): usize {
  store<u16>(SCRATCH, letter);
  return SCRATCH;
}
const NATIVES: u8 = 78;
const SERVE: u8 = 83;
const GIVE_UP: u8 = 71;
const PART: u8 = 80;

const interrupts = (_: usize, __: usize): bool => isExhausted();

function callGlobal(name: u8): bool {
  const context = load<usize>(CONTEXT);
  const callee = js.JS_GetPropertyStr(context, js.JS_GetGlobalObject(context), named(name));
  return !js.isException(js.JS_Call(context, callee, js.UNDEFINED, 0, 0));
}

function settle(): void {
  while (!isExhausted() && js.JS_ExecutePendingJob(load<usize>(RUNTIME), SCRATCH) !== 0) {}
}

export function abiVersion(): i32 {
  return 1;
}

export function run(): void {
  callGlobal(SERVE);
  settle();
  if (!isExhausted()) return;
  limitTo(0);
  callGlobal(GIVE_UP);
}

// The rest is for the build, which leaves it out of the exports.

export function start(): void {
  js._initialize();
  reservePool();
  const runtime = js.JS_NewRuntime2(allocator(), 0);
  js.JS_UpdateStackTop(runtime);
  js.JS_SetMaxStackSize(runtime, STACK_BYTES);
  js.JS_SetInterruptHandler(runtime, interrupts.index, 0);
  const context = js.JS_NewContext(runtime);
  store<usize>(RUNTIME, runtime);
  store<usize>(CONTEXT, context);
  setGlobal(NATIVES, natives(context));
}

function setGlobal(name: u8, value: Value): void {
  const context = load<usize>(CONTEXT);
  js.JS_SetPropertyStr(context, js.JS_GetGlobalObject(context), named(name), value);
}

/** The address of the bytecode, whose length is at `length`; or 0. */
export function compile(source: usize, length: usize): usize {
  const context = load<usize>(CONTEXT);
  const code = js.JS_Eval(context, source, load<usize>(length), named(PART), COMPILE_STRICTLY);
  return js.isException(code) ? 0 : js.JS_WriteObject(context, length, code, WRITE_BARE_BYTECODE);
}

/** Keeps bytecode that few runs need, for the engine to evaluate when one does. */
export function keep(bytes: usize, length: usize): void {
  setGlobal(PART, js.JS_NewUint8ArrayCopy(load<usize>(CONTEXT), bytes, length));
}

export function evaluate(bytes: usize, length: usize): bool {
  if (js.isException(runBytecode(load<usize>(CONTEXT), bytes, length))) return false;
  settle();
  js.JS_RunGC(load<usize>(RUNTIME));
  js.JS_SetGCThreshold(load<usize>(RUNTIME), FIRST_COLLECTION_BYTES);
  return true;
}

/** Why `compile` or `evaluate` failed, as C text. */
export function failure(): usize {
  const context = load<usize>(CONTEXT);
  return js.JS_ToCStringLen2(context, SCRATCH, js.JS_GetException(context), false);
}
