// Files, out of the few questions that a host answers.

import { baseName } from "../core/base-name.ts";
import { DeedlogError } from "../core/error.ts";
import type { FileInfo, Files } from "../core/machine/files.ts";
import { type Folders, sideFolderAt, sideFolderOf } from "../core/machine/side-folder.ts";
import { ask, type Request, readAll, type Stat } from "./ask.ts";
import { openDraft } from "./draft.ts";

const join = (...parts: string[]): string => ask("read", parts[0] ?? "", "join", ...parts);
const list = (folder: string): string[] => (ask<string[] | null>("read", folder, "list", folder) ?? []).sort();

/** Whoever goes on to read the path gets the reason for a failure. */
function ifAnswered<T>(path: string, verb: string): T | undefined {
  try {
    return ask<T>("read", path, verb, path);
  } catch (error) {
    if (error instanceof DeedlogError) return undefined;
    throw error;
  }
}

const stat = (path: string): (FileInfo & Stat) | undefined => ifAnswered(path, "stat");
const kindOf = (path: string): Stat["kind"] | undefined => ifAnswered<Stat>(path, "lstat")?.kind;

function* read(path: string, from = 0): Iterable<Uint8Array> {
  const handle = ask<number>("read", path, "open", path, from);
  try {
    yield* readAll(handle, path);
  } finally {
    ask("read", path, "close", handle);
  }
}

function resolve(path: string): string {
  const existing = ifAnswered<string>(path, "resolve");
  if (existing !== undefined) return existing;
  const trimmed = path.replace(/[\\/]+$/, "");
  const name = baseName(trimmed);
  if (name === "" || trimmed === ".") return path;
  const joined = join(resolve(trimmed.slice(0, -name.length) || "."), name);
  return ifAnswered(joined, "resolve") ?? joined;
}

/** Also whatever a closed or broken folder right above it may hold. */
function mayExist(path: string): boolean {
  if (kindOf(path)) return true;
  const folder = join(path, "..");
  if (kindOf(folder) === "link" && !stat(folder)) return true;
  return stat(folder)?.kind === "folder" && !stat(`${folder}/.`);
}

const FOLDERS: Folders = {
  join,
  read,
  absolute: resolve,
  isFolder: (path) => kindOf(path) === "folder",
  contents: (folder) => list(folder).map((name) => ({ name, kind: kindOf(join(folder, name)) ?? "other" })),
};

export function embeddedFiles({ program, project, side, env = {} }: Request): Files {
  const remove = (path: string): void => ask("write", path, "remove", path);
  return {
    cwd() {
      if (program !== undefined || project) return ask("read", ".", "resolve", ".");
      throw new DeedlogError({ code: "usage", problem: "this call has no project", remedy: "Name the files." });
    },
    home: () => env.USERPROFILE ?? env.HOME,
    join,
    resolve,
    identity: (path) => stat(path)?.identity ?? resolve(path),
    stat,
    mayExist,
    list,
    entries: (folder) =>
      FOLDERS.contents(folder).map(({ name, kind }) => ({
        name,
        kind: kind === "folder" || kind === "link" ? kind : "other",
      })),
    read,
    create: (path, options = {}) => openDraft(path, resolve(path), stat(path), options),
    remove,
    makeFolder: (path) => ask("write", path, "mkdir", path),
    removeFolder: remove,
    sideFolder: (log) => (side ? sideFolderAt(FOLDERS, side, "") : sideFolderOf(FOLDERS, log)),
  };
}
