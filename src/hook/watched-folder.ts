// A transcript's side folder, which remembers what was taken from it. Sub-agents' files grow, and new ones appear.
import type { Log } from "../adapters/log.ts";
import { baseName } from "../core/base-name.ts";
import type { SideFolder } from "../core/machine/files.ts";

export interface Seen {
  readonly listed: readonly string[];
  readonly sought: Log["sought"];
  /** The checksum of each file that was read. */
  readonly read: ReadonlyMap<string, number>;
}

export class WatchedFolder implements SideFolder {
  private readonly checksums = new Map<string, number>();

  constructor(
    private readonly folder: SideFolder | undefined,
    private readonly checksumOf: (chunks: Iterable<Uint8Array>) => number,
  ) {}

  list(): readonly string[] {
    return this.folder?.list() ?? [];
  }

  read(path: string): Iterable<Uint8Array> {
    // Taken first, so that a file which grows meanwhile counts as changed.
    this.checksum(path);
    return this.folder?.read(path) ?? [];
  }

  seenBy({ sought }: Log): Seen {
    return { listed: this.list(), sought, read: this.checksums };
  }

  /** Whether a reading would take the same from it now. */
  isAs({ listed, sought, read }: Seen): boolean {
    const found = (paths: readonly string[]): string =>
      paths.filter((path) => sought === "all" || sought.has(baseName(path))).join("\0");
    return found(listed) === found(this.list()) && [...read].every(([path, then]) => this.checksum(path) === then);
  }

  private checksum(path: string): number | undefined {
    if (!this.checksums.has(path)) this.checksums.set(path, this.checksumOf(this.folder?.read(path) ?? []));
    return this.checksums.get(path);
  }
}
