// What compilers, type checkers and linters print. To support another, add a row.
import { type Context, following, preceding, type Reading, type Row } from "./row.ts";

const FAILED: Reading = { verdict: "failed" };
const OK: Reading = { verdict: "ok", ends: "run" };
const total = ([, errors]: RegExpExecArray): Reading => ({ verdict: errors === "0" ? "ok" : "failed", ends: "run" });

const at = (path: string | undefined, line: string | undefined, rule?: string): Reading => ({
  failure: { ...(path && { path }), ...(line && { line: Number(line) }), ...(rule && { rule }) },
});
/** A match of path, line and rule. */
const named = ([, path, line, rule]: RegExpExecArray): Reading => at(path, line, rule);
const error = (match: RegExpExecArray): Reading => ({ ...FAILED, ...named(match) });

/** The place that stands behind an arrow, below the message. */
function arrow(context: Context, rule: string | undefined): Reading | undefined {
  const [, path, line] = /^--> (\S+?):(\d+):\d+/.exec(following(context, 1)[0] ?? "") ?? [];
  return path ? { ...FAILED, ...at(path, line, rule) } : undefined;
}

/** ESLint names the file once, above its problems. */
function stylish([, line, severity, rule]: RegExpExecArray, context: Context): Reading {
  const path = preceding(context, 300).findLast((one) => /^(?:[A-Za-z]:)?[^\s:]+\.\w+$/.test(one));
  return { verdict: severity?.toLowerCase() === "error" ? "failed" : undefined, ...at(path, line, rule) };
}

export const DIAGNOSTIC_ROWS: readonly Row[] = [
  ["tsc", "types", /^(?:(\S+?)[(:](\d+)[,:]\d+\)?:? (?:- )?)?error (TS\d+)/, error],
  ["mypy", "types", /^(\S+\.pyi?):(\d+)(?::\d+)?: error: .*?(?:\[([\w-]+)\])?$/, error],
  ["mypy", "types", /^Found (\d+) errors? in \d+ files? \(/, total],
  ["mypy", "types", /^Success: no issues found/, OK],
  ["pyright", "types", /^(\S+\.pyi?):(\d+):\d+ - error: .*?(?:\((report\w+)\))?$/, error],
  ["pyright", "types", /^(\d+) errors?, \d+ warnings?, \d+ (?:information|note)/, total],
  ["tsc", "types", /^Found (\d+) errors?(?: in |\. Watching)/, total],
  ["ty check", "types", /^error\[([a-z]+(?:-[a-z]+)+)\]: /, ([, rule], context) => arrow(context, rule)],
  ["pyrefly check", "types", /^INFO (\d+) errors?(?:$| \()/, total],
  ["svelte-check", "types", /^svelte-check found (\d+) errors?/, total],
  ["next build", "types", /^Type error: /, FAILED],

  ["golangci-lint", "lint", /^(\S+\.go):(\d+)(?::\d+)?: .* \(([a-z][a-z0-9_]+)\)$/, error],
  ["golangci-lint", "lint", /^(\d+) issues?[:.]$/, total],
  ["eslint, textlint, stylelint", "lint", /^(\d+):\d+ +(?:✓ )?(error|warning) +\S(?:.* {2}([@\w/-]+)$)?/, stylish],
  ["eslint, textlint, stylelint", "lint", /^(?:[✖x] )?\d+ problems? \((\d+) errors?/, total],
  ["eslint", "lint", /^ESLint found too many warnings/, FAILED],
  ["next lint", "lint", /^(?:✔ )?No ESLint warnings or errors/, OK],
  [
    "biome",
    "lint",
    /^(?:at )?(\S+\.\w+)(?::(\d+):\d+)? ((?:lint|assist)\/\S+|format|parse|organizeImports) .{0,20}━/,
    (match, context) => (following(context, 2).some((line) => /^[×✖] /.test(line)) ? error : named)(match),
  ],
  ["biome", "lint", /^Checked \d+ files? in /, OK],
  ["biome", "lint", /^[×✖] Some (?:errors|warnings) were emitted/, FAILED],
  ["ruff", "lint", /^Found \d+ errors? \(\d+ fixed, (\d+) remaining/, total],
  ["biome, ruff", "lint", /^Found [1-9]\d* errors?\.$/, FAILED],
  ["oxlint", "lint", /^Found \d+ warnings? and (\d+) errors?/, total],
  ["ruff", "lint", /^All checks passed!$/, OK],
  [
    "ruff, flake8, pylint",
    "lint",
    /^(\S+\.pyi?):(\d+):\d+: ([A-Z]{1,5}\d{3,4})\b/,
    // Pylint ends its line with the name by which a rule is switched off.
    ([text, path, line, code = ""], context) => ({
      ...(/^[EF]/.test(code) && FAILED),
      ...at(path, line, (context.line[text.length] === ":" && /\(([a-z-]+)\)$/.exec(context.line)?.[1]) || code),
    }),
  ],
  ["ruff", "lint", /^([A-Z]{1,5}\d{3,4}) \S/, ([, rule], context) => arrow(context, rule)],
  ["pylint", "lint", /^Your code has been rated at 10\.00\//, OK],
  ["phpstan", "lint", /^(?:Found \d+ errors?|No errors)$/, (_, { label }) => ({ ERROR: FAILED, OK })[label]],
  ["swiftlint", "lint", /^(\S+\.swift):(\d+)(?::\d+)?: (?:error|warning): .* Violation: .*\((\w+)\)$/, named],
  ["swiftlint", "lint", /^Done linting! Found \d+ violations?, (\d+) serious/, total],
  ["detekt", "lint", /^(\S+\.kts?):(\d+):\d+: .* \[([A-Z]\w+)\]$/, named],
  ["checkstyle", "lint", /^(\S+\.java):\[(\d+)[,\]]\S* \(\w+\) (\w+): /, named],
  [
    "flutter analyze",
    "lint",
    /^(?:info|warning|error) • .* • (\S+\.dart):(\d+):\d+ • (\w+)$/,
    (match) => (match[0].startsWith("error") ? error : named)(match),
  ],
  ["gosec", "lint", /^Issues : (\d+)$/, total],
  ["rubocop", "lint", /^(\S+):(\d+):\d+: [CWEF]: (?:\[\w+\] )?(\w+\/\w+)/, named],
  [
    "rubocop",
    "lint",
    /^\d+ files? inspected, (no|\d+) offenses? detected(.*corrected$)?/,
    ([, count, mended]) => (count === "no" || mended ? OK : FAILED),
  ],
  ["markdownlint-cli2, markdownlint", "lint", /^(\S+\.mdx?):(\d+)(?::\d+)? (?:error )?(MD\d+)/, error],
  ["markdownlint-cli2", "lint", /^Summary: (\d+) error\(s\)/, total],
  [
    "shellcheck",
    "lint",
    /^\^[-^]* (SC\d+)/,
    ([, rule], context) => {
      const [, path, line] =
        preceding(context, 6)
          .map((one) => /^In (\S+) line (\d+):/.exec(one))
          .findLast(Boolean) ?? [];
      return { ...FAILED, ...at(path, line, rule) };
    },
  ],
  ["prettier", "lint", /^All matched files use Prettier code style/, OK],
  [
    "prettier",
    "lint",
    /^Code style issues found in /,
    (_, context) => ({
      ...FAILED,
      ...at(
        preceding(context, 1).find((one) => /^\S+\.\w+$/.test(one)),
        undefined,
      ),
    }),
  ],
  ["cargo fmt", "lint", /^Diff in (\S+?):(\d+):/, error],
  ["isort", "lint", /^ERROR: (\S+) Imports are incorrectly sorted/, error],
  ["ruff format, black", "lint", /^[Ww]ould reformat:? (\S+)/, error],

  ["go build, go vet", "build", /^(?:vet: )?(\S+\.go):(\d+):\d+: /, error],
  [
    "cargo build, cargo check, cargo clippy",
    "build",
    /^error(?:\[(E\d+)\])?: /,
    ([, code], context) => {
      const lint = following(context, 20)
        .map((one) => /(?:-D |index\.html#|deny\()(?:clippy::)?([\w-]+)/.exec(one)?.[1])
        .find(Boolean);
      return context.line.startsWith("error: could not compile") || code
        ? { ...FAILED, ...arrow(context, code) }
        : arrow(context, lint?.replaceAll("-", "_"));
    },
  ],
  [
    "cargo build, cargo check, cargo clippy",
    "build",
    /^warning: /,
    (_, context) => {
      const lint = following(context, 12)
        .map((one) => /warn\((?:clippy::)?(\w+)/.exec(one)?.[1])
        .find(Boolean);
      const failure = lint && arrow(context, lint)?.failure;
      return failure ? { failure } : undefined;
    },
  ],
  ["next build, next lint", "build", /^(\d+):\d+ +(Error|Warning): .* {2}([@\w/-]+)$/, stylish],
  ["cargo build, cargo check, cargo clippy", "build", /^Finished .{0,60}target\(s\)/, OK],
  ["dotnet build", "build", /^(?:(.{1,300}?)\((\d+),\d+\)|.{0,300}?) ?: error ((?:CS|MSB|FS|NU|CA|NETSDK)\d+)/, error],
  ["dotnet build", "build", /^(\d+) (?:Error\(s\)|Erro\(s\)|Errores|Erreur\(s\)|Fehler|个错误|エラー)$/, total],
  ["dotnet build", "build", /^(?:Build succeeded|Compilação com êxito)/, { verdict: "ok" }],
  ["dotnet build", "build", /^(?:Build FAILED|FALHA da compilação)/, FAILED],
  ["mvn, gradle, xcodebuild", "build", /^(?:\*\* )?BUILD (?:FAIL(?:URE|ED))|^COMPILATION ERROR/, FAILED],
  ["mvn, gradle, xcodebuild", "build", /^(?:\*\* )?BUILD SUCCE/, OK],
  ["", "build", /^(\S+\.(?:c|cc|cpp|h|hpp|java|swift|m|zig)):(\d+)(?::\d+)?: (?:fatal )?error: /, error],
  [
    "",
    "build",
    /^(?:[x✗] )?(?:Failed to compile|error during build|Build failed|Build error occurred|Module not found: )|^.{0,60}compiled with \d+ errors?/,
    FAILED,
  ],
  [
    "",
    "build",
    /^(?:✓ )?(?:built in \d|Compiled successfully|[Bb]uild (?:complete|succe))|^.{0,60}compiled successfully/,
    OK,
  ],
  ["esbuild, tsup", "build", /^✘ \[ERROR\] /, FAILED],
  ["rollup", "build", /^\[!\] (?:\(plugin \S+\) )?\w*Error: /, FAILED],
  ["mix compile", "build", /^== Compilation error in file (\S+) ==/, error],
  ["mkdocs build", "build", /^Aborted with \d+ warnings in strict mode/, FAILED],
  ["ninja, docker build", "build", /^ninja: build stopped|^ERROR: failed to (?:solve|build)/, FAILED],
  [
    "pdflatex, xelatex, lualatex, latexmk",
    "build",
    /^! (?:LaTeX Error|Undefined control|Emergency stop|Package \w+ Error|Missing | ==> Fatal)/,
    FAILED,
  ],
  [
    "pdflatex, xelatex, lualatex, latexmk",
    "build",
    /^Output written on \S+ \(\d+ page|^Latexmk: All targets .* up-to-date/,
    { verdict: "ok" },
  ],
  ["R CMD check, devtools::check", "build", /^(\d+) errors? \S \| \d+ warnings? /, total],
];

/** Whether a linter's rule is about how code is laid out, or about the order of its imports. */
export const isOfLayout = (rule: string): boolean =>
  /fmt|fumpt|format|prettier|imports|^gci$|style|layout|space|indent|quotes|semi|comma|line|^(?:[EW][1235]\d\d|I\d+|Q\d+|MD\d+)$/i.test(
    rule,
  );
