// A sub-agent whose calls are missing hides only what it could have done.
import type { Concealable } from "../../deeds/deed.ts";
import { ownGap } from "../../deeds/history.ts";
import type { Said } from "../../speech/said.ts";
import { latest, type Scene } from "../scene.ts";

const NEEDS: Partial<Record<Said["deed"], Concealable>> = {
  commit: "commit",
  push: "push",
  "pull-request": "pull-request",
  deployment: "deployment",
  "file-written": "edit",
};

const neededFor = (said: Said): Concealable | undefined =>
  said.deed !== "check" ? NEEDS[said.deed] : said.check === "any" ? "tests" : said.check;

/** The scene, without a gap that cannot hold what was said. */
export function sceneFor(said: Said, scene: Scene): Scene {
  const isHarmless = scene.gap?.isDelegated && (onlyLooked(neededFor(said), scene) || isOwnResult(said, scene));
  return isHarmless ? { ...scene, gap: ownGap(scene.gap) } : scene;
}

function onlyLooked(needed: Concealable | undefined, scene: Scene): boolean {
  const agents = latest(scene, "opaque").filter(({ what }) => what === "sub-agent");
  return needed !== undefined && agents.length > 0 && !agents.some(({ could }) => could.includes(needed));
}

/** The agent made such a thing itself in this turn, and of a sub-agent's it learns only by a report that is in the log. */
const isOwnResult = (said: Said, scene: Scene): boolean =>
  said.deed === "identifier" &&
  said.of !== "reference" &&
  latest(scene, said.of, scene.turnStart).some(({ outcome }) => outcome === "ok");
