// Paths as logs write them, and what kind of file each names.
import { remembered } from "../core/remembered.ts";
import type { FileRole, Hunk } from "./deed.ts";

const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|pyx|go|rs|java|kts?|scala|groovy|cs|fs|vb|rb|php|c|cc|cpp|cxx|h|hpp|swift|mm?|exs?|erl|dart|zig|lua|hs|ml|clj|sol|[rR]|jl|nim|pl|pm|sh|bash|bats|ps1|gd)$/;
const TEST =
  /(?:^|\/)(?:tests?|specs?|__tests__|e2e|testthat|integration_tests?|[\w.]+[._-][Tt]ests?)\/|(?:^|\/)(?:test_[^/]+\.(?:py|rb|c|cc|cpp|sh|lua)|conftest\.py|tests?\.\w+)$|\.(?:test|spec|cy|e2e|e2e-spec)\.\w+$|_(?:test|spec)s?\.(?![rR]$)\w+$|[a-z](?:Tests?|Spec|IT)\.\w+$|\.bats$/;
const SETTINGS =
  /\.(?:jsonc?|json5|ya?ml|toml|ini|cfg|conf|xml|lock|mod|sum|gradle|properties|props|[cf]sproj|sln|tf|pkl)$|(?:^|\/)(?:\.[\w.-]+|[A-Z]\w+file|justfile|DESCRIPTION|NAMESPACE|requirements[\w-]*\.txt|[\w.-]+\.config\.[cm]?[jt]s)$|(?:^|\/)\.husky\//;
const DOCUMENT = /\.(?:mdx?|rst|adoc|txt|org|tex|bib|[Rq]md|Rd)$|(?:^|\/)(?:README|LICENSE|CHANGELOG|NEWS|NOTICE)$/;
const TEMPORARY = /^\/(?:private\/)?(?:tmp|var\/(?:tmp|folders)|dev)(?:\/|$)|\/AppData\/Local\/Temp\//i;
const AGENTS_OWN =
  /^(?:~|\/root|(?:[A-Za-z]:)?\/(?:home|Users)\/[^/]+)\/\.(?:claude[\w-]*|codex|cursor|gemini|copilot|cache)\/(?!.*worktrees\/)/;
const SCRATCH =
  /(?:^|\/)(?:\.?tmp|temp|backups?|\.?scratch\w*|repro(?:duce|duction)?(?:[_-]\w+)?|\.git)\/|(?:^|\/)(?:test_)?(?:scratch|repro|tmp|temp)(?:duce|duction)?(?:[_.-]|\d)[^/]*$|^(?:(?:debug|demo)[_\d]|verify_(?:fix|issue|bug))[^/]*$|\.(?:log|bak|backup|orig|tmp|out|output)$/;
/** Code here illustrates the project, and is no part of it. */
const ASIDE = /(?:^|\/)(?:docs?|examples?|\.claude(?!\/worktrees)|\.codex(?!\/worktrees))\/|\.stories\.\w+$/;
const COMMENT = /^(?:\/\/|\/\*|\*(?: |\/|$)|#(?![[!]|include|define|if)|--\s|<!--)/;
const UNTIDY = /(?:^|\/)\.\.?(?:\/|$)|\/(?:\/|$)/;
const LONGEST = 1000;

export const isAbsolute = (path: string): boolean => /^(?:[/~$]|[A-Za-z]:[\\/])/.test(path);

export const normalPath = remembered((path) =>
  path
    .replaceAll("\\", "/")
    .replace(/^(?:\.{1,3}\/|~\/)+/, "")
    .replace(/\/\.?\//g, "/"),
);

export { baseName } from "../core/base-name.ts";

const comparable = remembered((path) => {
  const whole = `/${normalPath(path).toLowerCase()}`;
  return { whole, ending: whole.replace("//", "/") };
});

/** Whether one path ends in the other. */
export function samePath(a: string, b: string): boolean {
  const x = comparable(a);
  const y = comparable(b);
  return x.whole.endsWith(y.ending) || y.whole.endsWith(x.ending);
}

/** A path as seen from a folder, with forward slashes and without `.` and `..`. */
export function resolvePath(folder: string, path: string): string {
  const whole = (isAbsolute(path) || folder === "" ? path : `${folder}/${path}`).slice(-LONGEST).replaceAll("\\", "/");
  if (!UNTIDY.test(whole)) return whole;
  const parts: string[] = [];
  for (const part of whole.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return (whole.startsWith("/") ? "/" : "") + parts.join("/");
}

export const isWithin = (path: string, folder: string): boolean =>
  path === folder || (folder !== "" && path.startsWith(`${folder}/`));

/** A path from the project's folder, if it lies in it. */
export const fromFolder = (path: string, folder: string | undefined): string =>
  folder && isWithin(path, folder) ? path.slice(folder.length + 1) : path;

/** Whether it lies in the system's temporary folder, or in an agent's own. */
export const isOfNoProject = (path: string): boolean => TEMPORARY.test(path) || AGENTS_OWN.test(path);

export function isScratch(path: string): boolean {
  const short = path.slice(-300).replaceAll("\\", "/");
  // A project may well be checked out in the temporary folder.
  if (TEMPORARY.test(short)) return !/\/(?:src|lib)\//.test(short);
  return AGENTS_OWN.test(short) || SCRATCH.test(short);
}

export const roleOfPath = remembered((path): FileRole => {
  const short = path.slice(-300).replaceAll("\\", "/");
  if (isScratch(short)) return "scratch";
  if (DOCUMENT.test(short) && !/requirements[\w-]*\.txt$/.test(short)) return "document";
  if (SETTINGS.test(short)) return "settings";
  if (!SOURCE.test(short)) return "other";
  if (TEST.test(short)) return "test";
  return ASIDE.test(short) ? "other" : "source";
});

export const holdsCode = (role: FileRole): boolean => role === "source" || role === "test";

/** Leaving aside comments and white space. Unknown lines may be code. */
export const differInCode = (hunks: readonly Hunk[] | undefined): boolean =>
  hunks === undefined || hunks.some(({ before, after }) => before !== after && !sameCode(before, after));

function sameCode(before: string, after: string): boolean {
  const [old, next] = [linesOf(before), linesOf(after)];
  // Nearly every edit shows new code in the first lines that differ.
  const at = Math.max(
    0,
    next.findIndex((line, at) => line !== old[at]),
  );
  const [was, is] = [old, next].map((lines) => codeOf(lines.slice(at, at + 8)).replaceAll(",", "")) as [string, string];
  if (!was.startsWith(is) && (!is.startsWith(was) || old.length <= at + 8)) return false;
  return codeOf(old) === codeOf(next);
}

/** Without block comments and docstrings. */
function linesOf(text: string): string[] {
  const code = text.includes("/*") ? text.replace(/^[ \t]{0,40}\/\*[\s\S]{0,2000}?\*\//gm, "") : text;
  return code.replace(/"""[\s\S]*?(?:"""|$)/g, "").split("\n");
}

const codeOf = (lines: readonly string[]): string =>
  lines
    .map((line) => line.trim())
    .filter((line) => !COMMENT.test(line))
    .map((line) => line.replace(/\s(?:\/\/|# ).*/s, ""))
    .join("")
    .replace(/\s+/g, "")
    .replaceAll("'", '"')
    .replace(/,(?=[)\]}])|;/g, "");
