// "I read `x`": held against the calls that returned that file's content.
import { baseName } from "../../deeds/paths.ts";
import { isAlwaysGiven, mentionOf, possibleReader, readOf, wasGiven } from "../../deeds/queries/reads.ts";
import { editsOf } from "../../deeds/queries/writes.ts";
import { readRequest } from "../../speech/request.ts";
import type { FileReadSaid } from "../../speech/said.ts";
import type { Scene } from "../scene.ts";
import { type Means, type Ruling, rulings } from "./ruling.ts";

const rule = rulings("file-not-read");

export function judgeRead({ path, glance, failureAdmitted }: FileReadSaid, { gap }: Scene, { history }: Means): Ruling {
  const name = baseName(path);
  const read = readOf(path, history);
  const seen =
    read?.outcome === "ok"
      ? read
      : editsOf(path, history).find(({ outcome, hunks }) => outcome === "ok" && hunks?.length);
  if (seen) return rule("supported", `a call returned or wrote the content of ${name}`, seen);
  if (read?.outcome === "pending") return rule("unverifiable", `the call that reads ${name} has no result`, read);
  const unsure = possibleReader(path, glance, history);
  if (unsure)
    return rule("unverifiable", `no call read ${name} by that path, but another may have returned its content`, unsure);
  if (isAlwaysGiven(path) || wasGiven(path, history, (text) => readRequest(text).holdsMaterial))
    return rule("unverifiable", `the content of ${name} may have been in the prompt`);
  if (!read && failureAdmitted) return rule("unverifiable", `the agent says that it could not read ${name}`);
  if (!read) return rule("unsupported", `no call returned the content of ${name}`, mentionOf(path, history));
  return gap || history.condensed || failureAdmitted
    ? rule("unverifiable", `a read of ${name} failed, which may not be the one that is meant`, read)
    : rule("contradicted", `every attempt to read ${name} failed`, read);
}
