// V8's defaults suit a page or a server that lives for hours. A run of deedlog meets hundreds of patterns and
// functions, each for milliseconds, and would spend nearly half of its time on preparing them for a long life.
// These are thresholds only: they say when V8 compiles and collects, and change no result.

const COMMON = [
  // Compiles a pattern once, to machine code, and not first for the interpreter.
  "--regexp-tier-up-ticks=0",
  // Gives young objects their full space in one step, and not in four.
  "--semi-space-growth-factor=16",
];

/** By V8's major version, which says what the optimiser's thresholds are called. An unknown flag would be printed. */
const LATER_OPTIMISING: Readonly<Record<string, readonly string[]>> = {
  11: [
    "--interrupt-budget=1200000",
    "--max-inlined-bytecode-size-cumulative=100",
    "--max-inlined-bytecode-size=60",
    "--wasm-tiering-budget=13000000",
  ],
  12: ["--invocation-count-for-turbofan=30000"],
  13: ["--invocation-count-for-turbofan=30000"],
};

/** For the command only: a library leaves its host's engine alone. */
export function tuneEngine(): void {
  const later = LATER_OPTIMISING[Number.parseInt(process.versions.v8, 10)];
  if (later) process.getBuiltinModule("node:v8").setFlagsFromString([...COMMON, ...later].join(" "));
}

/**
 * For the runs whose bytecode is kept. V8 notes there which functions it made machine code of, and would do so again
 * at their first call in every later run, however short.
 */
export function onlyInterpret(isOn: boolean): void {
  process.getBuiltinModule("node:v8").setFlagsFromString(isOn ? "--no-sparkplug" : "--sparkplug");
}
