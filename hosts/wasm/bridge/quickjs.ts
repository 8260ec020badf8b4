// What the bridge uses of QuickJS's C interface. A value is 64 bits: a tag above a number or an address.
export type Value = i64;

export const FALSE: Value = 0x100000000;
export const NULL: Value = 0x200000000;
export const UNDEFINED: Value = 0x300000000;
export const EXCEPTION: Value = 0x600000000;

export function isException(value: Value): bool {
  return value >> 32 === 6;
}

export declare function _initialize(): void;
export declare function malloc(size: usize): usize;
export declare function realloc(block: usize, size: usize): usize;
export declare function free(block: usize): void;

export declare function JS_NewRuntime2(allocator: usize, opaque: usize): usize;
export declare function JS_NewContext(runtime: usize): usize;
export declare function JS_UpdateStackTop(runtime: usize): void;
export declare function JS_SetMaxStackSize(runtime: usize, size: usize): void;
export declare function JS_SetGCThreshold(runtime: usize, size: usize): void;
export declare function JS_SetInterruptHandler(runtime: usize, handler: u32, opaque: usize): void;
export declare function JS_RunGC(runtime: usize): void;
export declare function JS_ExecutePendingJob(runtime: usize, context: usize): i32;

export declare function JS_Eval(context: usize, source: usize, length: usize, name: usize, flags: i32): Value;
export declare function JS_EvalFunction(context: usize, code: Value): Value;
export declare function JS_WriteObject(context: usize, length: usize, code: Value, flags: i32): usize;
export declare function JS_ReadObject(context: usize, bytes: usize, length: usize, flags: i32): Value;
export declare function JS_Call(context: usize, callee: Value, self: Value, count: i32, values: usize): Value;
export declare function JS_GetException(context: usize): Value;
export declare function JS_ThrowOutOfMemory(context: usize): Value;
export declare function JS_FreeValue(context: usize, value: Value): void;

export declare function JS_GetGlobalObject(context: usize): Value;
export declare function JS_GetPropertyStr(context: usize, object: Value, name: usize): Value;
export declare function JS_SetPropertyStr(context: usize, object: Value, name: usize, value: Value): i32;
export declare function JS_SetPropertyUint32(context: usize, object: Value, index: u32, value: Value): i32;
export declare function JS_NewArray(context: usize): Value;
export declare function JS_NewCFunction2(
  context: usize,
  body: u32,
  name: usize,
  count: i32,
  kind: i32,
  magic: i32,
): Value;
export declare function JS_NewStringLen(context: usize, bytes: usize, length: usize): Value;
export declare function JS_NewStringUTF16(context: usize, units: usize, length: usize): Value;
export declare function JS_ToString(context: usize, value: Value): Value;
export declare function JS_ToCStringLen2(context: usize, length: usize, value: Value, cesu8: bool): usize;
export declare function JS_FreeCString(context: usize, text: usize): void;
export declare function JS_NewUint8ArrayCopy(context: usize, bytes: usize, length: usize): Value;
export declare function JS_GetUint8Array(context: usize, length: usize, array: Value): usize;
export declare function JS_ToFloat64(context: usize, result: usize, value: Value): i32;
export declare function js_malloc(context: usize, size: usize): usize;
export declare function js_free(context: usize, block: usize): void;
