// QuickJS's own code for the functions whose calls ../tune.ts hands to the bridge.
import { Value } from "./quickjs";

export declare function allocateBlock(runtime: usize, size: usize): usize;
export declare function releaseBlock(runtime: usize, block: usize): void;
export declare function freeRuntimeValue(runtime: usize, value: Value): void;
export declare function charactersOf(string: usize): usize;
export declare function search(
  found: usize,
  bytecode: usize,
  text: usize,
  from: u32,
  length: u32,
  isWide: i32,
  context: usize,
): i32;
export declare function property(context: usize, owner: Value, atom: i32, receiver: Value, isVariable: bool): Value;
export declare function quoted(context: usize, value: Value): Value;
export declare function indexOf(context: usize, value: Value, count: i32, values: usize, isLast: bool): Value;
export declare function includes(context: usize, value: Value, count: i32, values: usize, end: i32): Value;
export declare function inCase(context: usize, value: Value, count: i32, values: usize, isLower: bool): Value;
export declare function patternFlags(context: usize, pattern: Value): Value;
export declare function patternTest(context: usize, pattern: Value, count: i32, values: usize): Value;
export declare function patternExec(context: usize, pattern: Value, count: i32, values: usize): Value;
export declare function patternReplace(context: usize, pattern: Value, count: i32, values: usize): Value;
export declare function patternSplit(context: usize, pattern: Value, count: i32, values: usize): Value;

// These have no shortcut.
export declare function objectOfShape(context: usize, shape: usize, kind: u16, values: usize): Value;
export declare function newString(context: usize, length: u32, isWide: bool): usize;
export declare function substring(context: usize, string: usize, start: u32, end: u32): Value;
