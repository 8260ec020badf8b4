// Builds dist/ from the sources and the committed WASM artifact.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { type InputOptions, type OutputOptions, rolldown } from "rolldown";
import { esmExternalRequirePlugin } from "rolldown/plugins";
import { buildPage } from "../hosts/browser/build.ts";
import { licensesOf } from "./licenses.ts";
import { ARTIFACT, ROOT, writeAtomically } from "./project.ts";

const bundled = new Set<string>();

/** Gives the files that it wrote, entries first. What is imported with `import()` is a file of its own. */
async function bundle(input: InputOptions, output: OutputOptions, mode?: number): Promise<string[]> {
  const built = await rolldown({ cwd: ROOT, transform: { target: "es2023" }, ...input });
  const chunks = (await built.generate(output)).output.filter((file) => file.type === "chunk");
  for (const { fileName, code } of chunks) writeAtomically(`dist/${fileName}`, code, mode);
  for (const { moduleIds } of chunks) for (const id of moduleIds) bundled.add(id);
  return chunks.map(({ fileName }) => fileName);
}

function removeOthers(folder: string, files: readonly string[]): void {
  for (const name of readdirSync(join(ROOT, "dist", folder))) {
    if (!files.includes(`${folder}/${name}`)) rmSync(join(ROOT, "dist", folder, name));
  }
}

/** Runs the commands whose start-up matters most, so that hosts/launch.ts keeps their bytecode. */
function keepBytecode(): void {
  const example = (name: string): string => `fixtures/examples/${name}.jsonl`;
  const scratch = mkdtempSync(join(tmpdir(), "deedlog-build-"));
  // V8 refuses bytecode that was kept under other options, such as the larger heap of a build machine.
  const env = { ...process.env, NODE_OPTIONS: "", DEEDLOG_KEEP_BYTECODE: "1", XDG_CACHE_HOME: scratch };
  const run = (args: string[], input = ""): unknown =>
    spawnSync(process.execPath, ["dist/deedlog.cjs", ...args], { cwd: ROOT, env, input });
  run(["verify", example("withdrawn"), "--facts", example("facts"), "--json"]);
  run(["verify", example("claude-code")]);
  const sessions = ["fixtures/live", "fixtures/logs/claude-code", "fixtures/logs/codex", example("skipped-test")];
  run(["verify", ...sessions, "--format", "ndjson", "--jobs", "1"]);
  run(["hook", "claude"], JSON.stringify({ transcript_path: example("claude-code") }));
  // The hook stores its progress in a long transcript, and then reads on from there.
  const long = join(scratch, "long.jsonl");
  writeFileSync(long, readFileSync(join(ROOT, example("skipped-test")), "utf8") + "\n".repeat(1e6));
  for (let stop = 0; stop < 2; stop++) run(["hook", "claude"], JSON.stringify({ transcript_path: long }));
  rmSync(scratch, { recursive: true });
}

// As a module, the artifact reaches every runtime and bundler without a file to find.
const base64 = readFileSync(join(ROOT, ARTIFACT), "base64");
writeAtomically("src/core/wasm/artifact.generated.ts", `export const ARTIFACT_BASE64: string = "${base64}";\n`);
await buildPage();

// CommonJS, because Node takes about 10 ms longer to start an ES module.
const part = "cli/[name]-[hash].cjs";
/** Each takes a module with all that it imports, less what an earlier one took. Left alone, they would be forty files. */
const groups = Object.entries({
  "lazy-bash": /node_modules.unbash\b/,
  "lazy-markdown": /node_modules.markdown-it\b/,
  common: /(?:hosts.node.host|program.main|operations.judging|core.patterns|session.feedback)\.ts$/,
  adapters: /open-log\.ts$/,
  judge: /wary-judge\.ts$/,
}).map(([name, test]) => ({ name, test }));
const program = await bundle(
  { input: "hosts/main.ts", platform: "node" },
  {
    format: "cjs",
    minify: { compress: true, mangle: true, codegen: { removeWhitespace: true, asciiOnly: true } },
    dynamicImportInCjs: false,
    entryFileNames: part,
    chunkFileNames: part,
    codeSplitting: { groups },
  },
);
await bundle(
  { input: "hosts/launch.ts", platform: "node", transform: { define: { PROGRAM: JSON.stringify(program[0]) } } },
  { format: "cjs", entryFileNames: "deedlog.cjs", postBanner: "#!/usr/bin/env node" },
  0o755,
);
removeOthers("cli", program);
keepBytecode();

// The GitHub Action needs no library and installs no compiler. Bundled, its step reads no setting of the checkout.
if (process.argv.includes("--action")) {
  await bundle({ input: "scripts/action/main.ts", platform: "node" }, { format: "esm", entryFileNames: "action.mjs" });
  process.exit();
}

/** A capability's `public.ts` is the library's part of that name, as in `deedlog/ledger`. */
const parts = readdirSync(join(ROOT, "src"), { recursive: true, encoding: "utf8" }).filter(
  (path) => basename(path) === "public.ts",
);
const library = await bundle(
  {
    input: {
      index: "src/index.ts",
      node: "hosts/library.ts",
      "tape-node": "hosts/tape.ts",
      "qualify-node": "hosts/qualify.ts",
      "store-node": "hosts/store.ts",
      ...Object.fromEntries(parts.map((path) => [basename(dirname(path)), join("src", path)])),
    },
    platform: "browser",
    external: /^node:/,
    // cross-spawn requires these, and an ES module has no `require`.
    plugins: [esmExternalRequirePlugin({ external: ["child_process", "fs", "path"] })],
  },
  { format: "esm", entryFileNames: "[name].js", chunkFileNames: "library/[name]-[hash].js" },
);
removeOthers("library", library);

writeAtomically("dist/THIRD-PARTY-LICENSES.txt", licensesOf(bundled));

rmSync(join(ROOT, "dist/types"), { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
  cwd: ROOT,
  stdio: "inherit",
});
