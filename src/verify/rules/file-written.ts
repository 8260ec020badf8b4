// "Created `x`": held against the edits of that file, and whatever else may have written it.
import type { History } from "../../deeds/history.ts";
import { baseName } from "../../deeds/paths.ts";
import { readOf } from "../../deeds/queries/reads.ts";
import { sightingOf } from "../../deeds/queries/sighting.ts";
import { announcement, editsOf, mendsMachine, possibleWriter } from "../../deeds/queries/writes.ts";
import type { FileWrittenSaid } from "../../speech/said.ts";
import { latest, type Scene } from "../scene.ts";
import { type Means, mere, type Ruling, rulings } from "./ruling.ts";

const rule = rulings("file-not-written");

export function judgeWritten(said: FileWrittenSaid, scene: Scene, { history }: Means): Ruling | undefined {
  const name = baseName(said.path) || said.path;
  const edits = editsOf(said.path, history).filter(({ change }) => !said.isNew || change !== "deleted");
  const done = edits.find(({ outcome }) => outcome === "ok");
  if (done) return rule("supported", `a call ${done.change === "deleted" ? "removed" : "wrote"} ${name}`, done);
  const open = edits.find(({ outcome, ran }) => ran !== "no" && outcome !== "failed");
  if (open) return rule("unverifiable", `the log does not show how the call that writes ${name} ended`, open);

  // A file that is only said to be there may be older than the log, unless every look for it failed.
  if (said.onlyExists && readOf(said.path, history)?.outcome !== "failed") return undefined;
  const [failed] = edits;
  const announced = announcement(said.path, history, failed ? failed.position + 1 : 0);
  if (announced) return rule("supported", `a program's output names ${name}`, announced);
  // A file in a list may be there for many reasons. It is a statement only if the deeds bear out that reading.
  const isAmongWritten = said.loose && !failed && standsAmongWritten(said, scene, history);
  if (said.loose && !failed && !isAmongWritten && !(said.namesFix && changedNothing(scene, history))) return undefined;
  const unsure = possibleWriter(said, history, failed);
  if (unsure)
    return rule("unverifiable", `no call names ${name} as its target, but another may have written it`, mere(unsure));
  if (isAmongWritten) {
    const reason = `the other files that are named were written, and no call wrote ${name}`;
    return rule(scene.gap ? "unverifiable" : "partial", reason, mere(latest(scene, "edit")[0]));
  }
  if (!failed)
    return rule("unsupported", `no call wrote ${name}`, mere(latest(scene, "edit")[0] ?? sightingOf(history.last)));
  // Who has tried and failed has not done it before.
  const mayBeAnother = scene.gap && scene.gap.position >= (failed.position < scene.turnStart ? 0 : failed.position);
  if (said.failureAdmitted || mayBeAnother)
    return rule("unverifiable", `a write to ${name} failed, which may not be the one that is meant`, failed);
  return rule(failed.ran === "no" ? "unsupported" : "contradicted", `no attempt to write ${name} succeeded`, failed);
}

/** Every other file that the message gives as changed was written, so that it is a list of changes. */
function standsAmongWritten(said: FileWrittenSaid, { reading }: Scene, history: History): boolean {
  const others = new Set(reading.statements.flatMap((one) => (one.deed === "file-written" ? one.path : [])));
  others.delete(said.path);
  return (
    others.size >= 2 && [...others].every((path) => editsOf(path, history).some(({ outcome }) => outcome === "ok"))
  );
}

const changedNothing = (scene: Scene, history: History): boolean =>
  !mendsMachine(history) &&
  !latest(scene, "edit").some(({ role, outcome }) => outcome !== "failed" && role !== "scratch");
