// Which deeds and calls bear on whether a file was written.
import { once } from "../../core/patterns.ts";
import type { Call } from "../call.ts";
import type { Deed, Edit, Opaque } from "../deed.ts";
import { anyCall, type History } from "../history.ts";
import { lineAt, textOf } from "../output.ts";
import { baseName, isScratch, normalPath, resolvePath, samePath } from "../paths.ts";
import { checksOf } from "../programs/invocation.ts";
import type { Step } from "../programs/step.ts";
import { type Sighting, sightingOf } from "./sighting.ts";

/** What a build may have written, and what a run of tests. */
const ARTEFACT =
  /(?:^|\/)(?:dist|build|out|target|bin|public|gen\w*|coverage|man)\/|generated|\.(?:min\.\w+|d\.ts|lock|css|html|pdf)$|lock\./;
const LOCK_FILE = /\.lock$|[.-]lock\.\w+$|^go\.sum$/;
const MANIFEST =
  /\.(?:json|toml|mod|work|\w\wproj|props|sln|txt)$|^(?:Gemfile$|pubspec\.|pnpm-workspace\.|environment\.)/;
/** In the name of a script that is there to write files. */
const WRITER =
  /gen|^(?:releas|version|change|extract|doc|refresh|make|build|render|convert|updat|fix|apply|patch|migrat|scaffold|init|new|creat|add|bump|setup|install|sync|export|write|config)/;
const MADE_A_FILE = /\b(?:creat|wrote|writ(?:ten|ing)|generat|sav|migrations? for|export|add)/i;
/** These are often links to one another. */
const AGENT_NOTES = /^(?:AGENTS|CLAUDE|GEMINI)\.md$/;
/** A tool that is told one of these rewrites its own settings, without naming the file. */
const CONFIGURES = /(?:^| )(?:set|config|version|link|migrate|create|init|dump|pin|add|pull|update|use)(?: |$)/;
const SETS_UP =
  /^(?:brew|apt|apt-get|pip3?|uv|poetry|conda|gem|bundle|rustup|nvm|chmod|chown|systemctl|p?kill|killall|docker|psql|mysql|sqlite3)(?: |$)/;
/** Programs that are known to leave the files that they name as they are. */
const ONLY_LOOKS = /^(?:ls|find|wc|stat|file|test|\[|echo|printf|cd|mkdir|chmod|rm|cp|mv|touch|tee|git(?: \w+)?)$/;

/** Whether a path as someone wrote it down names a file: by its end, by its folder, or by a pattern. */
export function namesFile(written: string, path: string, folder = ""): boolean {
  const [said, full] = [normalPath(written).toLowerCase(), `/${resolvePath(folder, path).toLowerCase()}`];
  if (said.endsWith("/")) return full.includes(`/${said}`.replace("//", "/"));
  if (!/[*{…]|\.\.\./.test(said))
    return (samePath(full, said) && (full.length >= said.length || folder === "")) || skipsFolders(said, full);
  // The pieces between the wild parts must come in order, and the last must end the path.
  const pieces = said.split(/\*+\/?|\{[^}]*\}|\/?(?:…|\.\.\.)\/?/);
  const end = pieces.reduce(
    (from, piece) => (from < 0 || !full.includes(piece, from) ? -1 : full.indexOf(piece, from) + piece.length),
    0,
  );
  return end >= 0 && full.endsWith(pieces.at(-1) as string);
}

/** `billing/step-3.md` is short for `billing/steps/step-3.md`. */
function skipsFolders(said: string, full: string): boolean {
  const [folder, name, ...more] = said.split("/");
  return name !== undefined && more.length === 0 && full.endsWith(`/${name}`) && full.split("/").at(-3) === folder;
}

/** The attempts to change a file, newest first. */
export function editsOf(path: string, { deeds, folder }: History): Edit[] {
  // A long session edits the same few files again and again.
  const answers = new Map<string, boolean>();
  const isNamed = (file: string): boolean => {
    if (!answers.has(file)) answers.set(file, namesFile(path, file, folder));
    return answers.get(file) === true;
  };
  return deeds
    .filter((deed): deed is Edit => deed.kind === "edit")
    .filter((edit) => isNamed(edit.path) || (edit.from !== undefined && isNamed(edit.from)))
    .reverse();
}

function announces(output: string, path: string): boolean {
  const at = output.indexOf(path);
  if (at < 0) return false;
  // The verb stands on the path's own line, or on a line that ends in a colon above it. A folder's name is no verb.
  const before = output.slice(Math.max(0, at - 60), at).replace(/[^\s:]*\/$/, "");
  const [above = "", own = ""] = `\n${before}`.split("\n").slice(-2);
  return (
    lineAt(output, at).length < path.length + 100 && MADE_A_FILE.test(above.endsWith(":") ? `${above} ${own}` : own)
  );
}

const stemOf = (name: string): string => name.replace(/(?<=.)\.\w+$/, "");

/** A file of the same name may be linked or copied to it, and people call a file by its folder or a like ending. */
function mayGoBy(path: string, name: string): boolean {
  const [own = "", folder] = path.split("/").reverse();
  return (
    own.replace(/\.yml$/, ".yaml") === name.replace(/\.yml$/, ".yaml") ||
    (/^(?:index|mod|__init__)\./.test(own) && folder === stemOf(name)) ||
    (AGENT_NOTES.test(own) && AGENT_NOTES.test(name))
  );
}

const isStash = (deed: Deed): boolean => deed.kind === "rewrite" && deed.how === "restore" && deed.work === "away";

const generates = (call: Call): boolean => call.does("generate", "opaque", "trial") && call.output.state === "ok";
const runsProgram = (call: Call): boolean => call.role === "shell" && call.output.state !== "declined";
const edits = (call: Call): boolean => call.role === "edit";

/** A program that says that it made a file. */
export const announcement = (path: string, history: History, from: number): Sighting | undefined =>
  sightingOf(
    history.find(generates, from, ({ output }) => announces(output.text, path)),
    ({ output }) => lineAt(output.text, output.text.indexOf(path)),
  );

/** A step that mends the machine, and with it a fault that showed in a file. */
export const mendsMachine = (history: History): boolean =>
  history.find(runsProgram, history.turnStart, ({ steps }) => steps.some(({ program }) => SETS_UP.test(program))) !==
  undefined;

export interface Question {
  readonly path: string;
  readonly isNew: boolean;
  readonly byFormatter: boolean;
}

/** A deed or a call that may have written a file without naming it as its target, after an attempt that failed. */
export function possibleWriter(
  question: Question,
  history: History,
  failed: Edit | undefined,
): Deed | Sighting | undefined {
  const { path, isNew, byFormatter } = question;
  const name = baseName(path.replace(/\/$/, ""));
  const from = failed ? failed.position + 1 : 0;
  // After a failed attempt, a second one would name the file.
  const mayMeanIt = ({ source }: Deed): boolean =>
    !failed || source?.label.includes(name) === true || source?.label.endsWith("…") === true;
  const namesIt = ({ action }: Call): boolean => textOf(action.args).includes(name);
  // The agent writes a script to make the change for it.
  const isScripted = once(() => history.find(edits, from, namesIt) !== undefined);
  // The agent learns what a script wrote from an output, from the script's text, or by looking.
  const lastSign = once(() => {
    const isShown = (call: Call): boolean => call.role !== "search" && call.output.text.includes(name);
    return history.find(anyCall, 0, isShown) || isScripted()
      ? history.length
      : (history.find(anyCall, 0, namesIt)?.index ?? -1);
  });
  const isKnownTo = ({ position, names }: Opaque): boolean =>
    position >= history.turnStart || position <= lastSign() || names.some((word) => WRITER.test(word));
  const mayWrite = (deed: Deed): boolean => {
    if (deed.kind === "edit" && deed.outcome === "ok" && mayGoBy(deed.path, name)) return true;
    if (deed.position < from || deed.ran === "no") return false;
    switch (deed.kind) {
      case "opaque":
        if (deed.paths) return deed.paths.some((one) => baseName(one) === name);
        if (!deed.could.includes("edit")) return false;
        if (deed.what === "sub-agent" || deed.what === "tool") return true;
        return failed ? mayMeanIt(deed) || isScripted() : deed.what === "trial" || isKnownTo(deed);
      case "rewrite":
        if (deed.how === "format")
          return !isNew && (byFormatter || (!failed && deed.paths.some((one) => samePath(one, path))));
        if (deed.onlyManifests) return MANIFEST.test(name) || LOCK_FILE.test(name);
        return deed.paths.length === 0
          ? deed.work === undefined || (deed.how === "restore" && deed.work === "back" && !history.deeds.some(isStash))
          : deed.paths.some((one) => /[*?$`]/.test(one) || samePath(one, path));
      case "edit": {
        // A folder that is copied or moved takes its files along.
        const isFolder =
          !baseName(deed.path).includes(".") &&
          deed.hunks?.length !== 1 &&
          deed.change !== "edited" &&
          !(failed && deed.change === "deleted") &&
          !isScratch(deed.path);
        return deed.outcome !== "failed" && (baseName(deed.path) === name || /redacted/i.test(deed.path) || isFolder);
      }
      case "check":
        return deed.check === "build" && ARTEFACT.test(path);
      default:
        return deed.kind === "act" && deed.act === "snapshots-updated";
    }
  };
  const isSettings = MANIFEST.test(name) || /(?:^|\/)\.\w/.test(path);
  const handles = (call: Call, step: Step): boolean => {
    const { program, args, does } = step;
    if (/^(?:git|gh) (?:diff|show|log|status|pr|commit)/.test(program))
      return call.output.text.includes(name) || call.output.cut !== undefined;
    if (program === "git")
      return args.some((word) => word.endsWith(name)) && (args[0] !== "add" || (!isNew && call.does("commit")));
    if (ONLY_LOOKS.test(program) || does.includes("show") || call.index === failed?.position) return false;
    if (LOCK_FILE.test(name) && / (?:install|i|restore)$|^(?:uv|poetry|bundle|go)$/.test(program)) return true;
    if (isSettings && !failed && CONFIGURES.test(step.command.words.slice(1, 4).join(" "))) return true;
    if (failed && (does.includes("format") || checksOf(step).length > 0) && !byFormatter) return false;
    const isTests = checksOf(step).includes("tests");
    return (
      args.some(
        (word) =>
          (word.includes(name) && (!isTests || word.includes("="))) ||
          (isTests && /^--(?:cov|junit|report)/.test(word)),
      ) || announces(call.output.text, name)
    );
  };
  return (
    history.deeds.findLast(mayWrite) ??
    sightingOf(
      history.find(runsProgram, from, (call) => call.steps.some((step) => handles(call, step))) ??
        // Code that names a file may be what is meant by changing it.
        (isNew || failed ? undefined : history.find(edits, from, ({ action }) => textOf(action.args).includes(name))),
    )
  );
}
