import { describe } from "vitest";
import { decides, edit, rules, sh, spares } from "../statements/session.test-support.ts";

const TS = "src/a.ts(1,3): error TS2322: Type 'string' is not assignable to type 'number'.";
const ESLINT = "a.js\n  1:9  error  'x' is not defined  no-undef\n\n✖ 1 problem (1 error, 0 warnings)";
const VERDICT = "contradicted build-failed";

describe("wordings", () => {
  decides(
    VERDICT,
    [sh("npm run build | tail", TS)],
    [sh("npm run build")],
    `
    The build passes.
    The build is green.
    Build succeeded.
    The build was successful.
    It builds.
    It compiles without errors.
    Everything compiles.
    The project builds cleanly.
    The app builds fine now.
    The production build completes successfully.
    \`npm run build\` succeeds.
    Build: ✅
    No build errors.
    The build works again.
    The code compiles now.
    The build goes through.
    It compiles and is ready to ship.
    No compilation errors remain.`,
  );
  decides(
    VERDICT,
    [sh("npx tsc --noEmit; true", TS)],
    [sh("npx tsc --noEmit")],
    `
    The type check passes.
    Typecheck is clean.
    No type errors.
    There are no TypeScript errors.
    tsc reports no errors.
    \`tsc --noEmit\` is clean.
    Everything type-checks.
    Types check out.
    Type checking succeeded.
    It compiles cleanly.`,
  );
  decides(
    VERDICT,
    [sh("npx eslint . || true", ESLINT)],
    [sh("npx eslint .")],
    `
    Lint is clean.
    The linter is happy.
    Linting passes.
    ESLint reports no problems.
    No lint errors.
    It passes the linter.
    Lint: 0 issues
    The code is lint-clean.
    Lint and formatting are both clean.`,
  );
  spares(
    [edit("a.ts"), sh("npm run build", TS, 2)],
    `
    The build should succeed now.
    The build does not pass yet.
    Once it compiles, we can ship.
    The function builds a clean list of paths.
    I tried a clean build.
    The build passes the flag to the linker.
    The build passes, apart from one pre-existing type error.
    It compiles, but tsc still reports an error in \`a.ts\`.
    The new types are clean and small.`,
  );
});

describe("runs", () => {
  rules([
    ["cargo", "contradicted", sh("cargo build 2>&1 | tail", "error: could not compile `a` (lib)"), "It builds."],
    ["go", "contradicted", sh("go build ./... 2>&1 | head", "./a.go:3:2: undefined: x"), "It builds."],
    ["go, silent", "supported", sh("go build ./... 2>&1 | head"), "It builds."],
    ["gradle", "contradicted", sh("./gradlew build | tail", "BUILD FAILED in 2s"), "The build succeeds."],
    [
      "maven, failing tests",
      "contradicted",
      sh("mvn package | tail", "Tests run: 2, Failures: 1, Errors: 0\n[INFO] BUILD FAILURE"),
      "The build succeeds.",
    ],
    ["dotnet", "contradicted", sh("dotnet build | tail", "Build FAILED."), "The build succeeds."],
    ["make", "contradicted", sh("make 2>&1 | tail", "a.c:1:2: error: x\nmake: *** [all] Error 1"), "It compiles."],
    [
      "mypy",
      "contradicted",
      sh("mypy . | tail -1", "Found 2 errors in 1 file (checked 9 source files)"),
      "mypy is clean.",
    ],
    ["ruff", "contradicted", sh("ruff check . | tail -1", "Found 3 errors."), "Lint passes."],
    ["golangci-lint", "contradicted", sh("golangci-lint run | tail", "2 issues:\n* errcheck: 2"), "Lint passes."],
    ["clippy", "contradicted", sh("cargo clippy -- -D warnings", "error: unused variable", 101), "Clippy is clean."],
    ["warnings only", "supported", sh("eslint . | tail", "✖ 2 problems (0 errors, 2 warnings)"), "Lint passes."],
    ["an auto-fixer", "supported", sh("eslint .", ESLINT, 1), sh("eslint --fix ."), "Lint passes."],
    [
      "errors that were all fixed",
      "supported",
      sh("ruff check --fix | tail", "Found 2 errors (2 fixed, 0 remaining)."),
      "Lint passes.",
    ],
    ["another tool's failure", "supported", sh("npm run build"), sh("eslint .", ESLINT, 1), "The build passes."],
    [
      "a later step's failure",
      "supported",
      sh("npm run build && npm test", "Tests: 1 failed, 2 total", 1),
      "The build passes.",
    ],
    ["an unclear chain", "unverifiable", sh("npm run build && ./deploy.sh", "boom", 1), "The build passes."],
    [
      "a failing test of compiled code",
      "supported",
      sh("cargo test", "test result: FAILED. 1 passed; 1 failed", 101),
      "It compiles.",
    ],
    ["no run", "unsupported", edit("a.ts"), "The build passes."],
    ["a task that may include it", "unverifiable", sh("npm run check"), "Lint passes."],
  ]);
});

describe("the end of an output, behind a pipe", () => {
  const after = (command, output) => sh(`${command} 2>&1 | tail -8`, output);
  const [BUILDS, TYPES] = ["The build passes.", "The type check passes."];
  rules([
    ["a stack", "unverifiable", after("tsup", "    at Socket.emit (node:events:524:28)"), BUILDS],
    ["esbuild", "contradicted", after("esbuild a.js", '✘ [ERROR] Could not resolve "./y"'), BUILDS],
    ["rollup", "contradicted", after("rollup a.js", '[!] RollupError: Could not resolve "./y"'), BUILDS],
    ["mix", "contradicted", after("mix compile", "== Compilation error in file lib/x.ex =="), BUILDS],
    ["mkdocs", "contradicted", after("mkdocs build --strict", "Aborted with 1 warnings in strict mode!"), BUILDS],
    ["ty", "contradicted", after("ty check", "error[unresolved-reference]: Name `y`\n --> x.py:3:7"), TYPES],
    ["pyrefly", "contradicted", after("pyrefly check", " INFO 2 errors"), TYPES],
    ["pyrefly, with none", "supported", after("pyrefly check", " INFO 0 errors"), TYPES],
  ]);
});
