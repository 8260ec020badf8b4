// A vault in the user's cache folder: a line with the version and the label, then one message of AES-256-GCM.
import { createCipheriv, createDecipheriv, createHash, hash, randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import type { Key, Locked, Vault } from "../../src/core/machine/vault.ts";

const SCHEMA = "deedlog.vault.v2";
const CIPHER = "aes-256-gcm";
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** `program` is a file that differs from build to build. */
export function nodeVault(folder: string, program: string): Vault {
  const pathOf = (name: string): string => join(folder, hash("sha256", name).slice(0, 32));
  const secretOf = (key: Key): Buffer => {
    const digest = createHash("sha256").update(readFileSync(program)).update(JSON.stringify(process.versions));
    for (const piece of key) digest.update(piece);
    return digest.digest();
  };
  return {
    find: (name) => quietly(() => locked(readFileSync(pathOf(name)), secretOf)),
    store: (name, label, key, value) =>
      quietly(() => {
        const nonce = randomBytes(NONCE_BYTES);
        const cipher = createCipheriv(CIPHER, secretOf(key), nonce);
        const body = [cipher.update(serialize(value())), cipher.final()];
        const bytes = Buffer.concat([Buffer.from(`${SCHEMA} ${label}\n`), nonce, cipher.getAuthTag(), ...body]);
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        // A write that is torn, or mixed with another, fails to open.
        writeFileSync(pathOf(name), bytes, { mode: 0o600 });
        removeOld(folder);
      }),
    checksum: (bytes, soFar) => crc32(bytes, soFar),
  };
}

/** The launcher names the program's first part, and that name is a hash of all parts. */
export function usersVault(home: string | undefined, cache = ""): Vault | undefined {
  const folder = isAbsolute(cache) ? cache : home && join(home, ".cache");
  return folder ? nodeVault(join(folder, "deedlog", "hook"), process.argv[1] as string) : undefined;
}

function locked(bytes: Buffer, secretOf: (key: Key) => Buffer): Locked | undefined {
  const nonceAt = bytes.indexOf("\n") + 1;
  const [tagAt, bodyAt] = [nonceAt + NONCE_BYTES, nonceAt + NONCE_BYTES + TAG_BYTES];
  const [schema, label] = bytes.toString("latin1", 0, nonceAt).split(" ");
  if (schema !== SCHEMA) return undefined;
  const open = (key: Key): unknown => {
    const cipher = createDecipheriv(CIPHER, secretOf(key), bytes.subarray(nonceAt, tagAt));
    const plain = cipher.setAuthTag(bytes.subarray(tagAt, bodyAt)).update(bytes.subarray(bodyAt));
    cipher.final();
    return deserialize(plain);
  };
  return { label: Number(label), open: (key) => quietly(() => open(key)) };
}

function removeOld(folder: string): void {
  for (const path of readdirSync(folder).map((name) => join(folder, name)))
    if (Date.now() - statSync(path).mtimeMs > KEPT_MS) rmSync(path);
}

function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
