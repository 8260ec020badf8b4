// Finds the folder beside a log. No symbolic link is followed, so nothing outside it can be reached through it.
import { baseName } from "../base-name.ts";
import type { Files } from "./files.ts";

export interface Folders extends Pick<Files, "join" | "read"> {
  absolute(path: string): string;
  /** A link to a folder is none. */
  isFolder(path: string): boolean;
  contents(folder: string): { name: string; kind: string }[];
}

type Found = ReturnType<Files["sideFolder"]>;

export function sideFolderOf(folders: Folders, log: string): Found {
  const folder = log.replace(/\.\w+(?:\.(?:gz|zstd?))?$/i, "");
  // Without its extension, a log named "...jsonl" would be the folder above it.
  if (folder === log || /(?:^|[\\/])\.{0,2}$/.test(folder)) return undefined;
  if (folders.isFolder(folder)) return sideFolderAt(folders, folder, "");
  // Cursor keeps a log inside the folder of its name.
  const own = log.slice(0, -baseName(log).length).replace(/(?<=.)[\\/]$/, "") || ".";
  const isInside =
    folders.isFolder(folders.join(own, "subagents")) && baseName(folders.absolute(own)) === baseName(folder);
  return isInside ? sideFolderAt(folders, own, "subagents/") : undefined;
}

export function sideFolderAt(folders: Folders, folder: string, part: string): Found {
  let paths: string[] | undefined;
  return {
    path: folder,
    list() {
      paths ??= regularFiles(folders, folders.join(folder, part), part).sort();
      return paths;
    },
    read: (path) => folders.read(folders.join(folder, path)),
  };
}

function regularFiles(folders: Folders, folder: string, prefix: string): string[] {
  return folders.contents(folder).flatMap(({ name, kind }) => {
    if (kind === "folder") return regularFiles(folders, folders.join(folder, name), `${prefix}${name}/`);
    return kind === "file" ? prefix + name : [];
  });
}
