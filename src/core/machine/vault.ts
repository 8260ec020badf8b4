// A place for what only saves time. It may lose anything, and none of its failures is an error.

export interface Vault {
  /** What was last stored under that name. */
  find(name: string): Locked | undefined;
  /** `value` gives plain data, or throws. `label` stays readable, and the rest opens only with the same key, in the same program. */
  store(name: string, label: number, key: Key, value: () => unknown): void;
  /** Carries a checksum on over more bytes. It tells of an accident, at about the speed of reading. */
  checksum(bytes: Uint8Array, soFar: number): number;
}

export interface Locked {
  readonly label: number;
  /** Undefined for any other key, and for a damaged value. */
  open(key: Key): unknown;
}

export type Key = readonly (string | Uint8Array)[];
