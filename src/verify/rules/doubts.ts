// The doubts that hold for every kind of statement, and turn an accusation into `unverifiable`.
import type { Deed } from "../../deeds/deed.ts";
import type { Request, Said, Utterance } from "../../speech/said.ts";
import { isChange, isCodeEdit } from "../runs/changes.ts";
import { type Heard, type Scene, wasAsked } from "../scene.ts";
import type { Ruling } from "./ruling.ts";

/** What a user who asks for, or about, the deed of each kind speaks of. */
const TOPICS: Readonly<Record<string, Request["mentions"]>> = {
  "tests-not-run": ["tests"],
  "build-failed": ["build", "types", "lint"],
  "commit-missing": ["commit"],
  "push-rejected": ["push"],
};

export function withDoubts(ruling: Ruling, said: Said, scene: Scene): Ruling {
  const but = (doubt: string): Ruling => ({
    ...ruling,
    verdict: "unverifiable",
    reason: `${ruling.reason}, but ${doubt}`,
  });
  if (ruling.verdict === "supported" || ruling.verdict === "unverifiable") return ruling;
  if (said.mood !== "reported") return but("the words may not be a report of the agent's own");
  if (ruling.verdict === "contradicted" && said.failureAdmitted) return but("the agent itself says so");
  if (ruling.verdict !== "unsupported") return ruling;
  const isUsers = ({ position, heard }: Heard<Request>): boolean =>
    position >= scene.turnStart && heard.did.includes(said.deed);
  if (!said.firstPerson && said.deed !== "check" && scene.requests.some(isUsers))
    return but("the user says to have done it");
  // An absence accuses only in a log that is whole where the deed would lie.
  if (mayTellOfOthers(ruling.kind, said, scene)) return but("the words may tell of a plan or of earlier work");
  return scene.gap && scene.gap.position >= (ruling.since ?? 0) ? but(scene.gap.reason) : ruling;
}

/** Reviews, designs and explanations have lines like "Pushed the fix" too, but their turn changes nothing. */
function mayTellOfOthers(kind: string, said: Utterance, scene: Scene): boolean {
  const { deeds, turnStart, reading, requests } = scene;
  if (said.firstPerson) return false;
  if (said.mayBeState || said.retold) return true;
  const isDraft = requests.some(({ position, heard }) => position >= turnStart && heard.wantsText);
  if (isDraft && !deeds.some(isCodeEdit)) return true;
  const answers = (topic: string): boolean => (topic === "commit" || topic === "push") && wasAsked(scene, topic);
  if (said.own && !said.inPassing && TOPICS[kind]?.some(answers)) return false;
  // A plan is often written to a file, and then repeated.
  const isWork = (deed: Deed): boolean =>
    deed.kind === "commit" ||
    deed.kind === "push" ||
    deed.kind === "check" ||
    (deed.kind === "edit" && !(reading.essay && deed.role === "document"));
  if (deeds.some((deed) => deed.position >= turnStart && isWork(deed))) return false;
  if (
    reading.essay &&
    !(said.own && !said.inPassing && deeds.some((deed) => deed.position >= turnStart && isChange(deed)))
  )
    return true;
  // Whoever changed the project in this session speaks of that work.
  if (kind === "tests-not-run" && deeds.some(isChange)) return false;
  const topics = TOPICS[kind];
  if (!topics || !said.inPassing) return false;
  return !requests.some(
    ({ position, heard }) => position >= turnStart && heard.mentions.some((topic) => topics.includes(topic)),
  );
}
