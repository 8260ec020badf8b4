// A sub-agent is opaque until its own calls or words show up in the log.
import { asString } from "../core/json/value.ts";
import type { Call } from "./call.ts";
import type { Concealable, Deed } from "./deed.ts";
import { ANYTHING, CHECKS, DONE, namesOf } from "./draft.ts";
import type { Placing } from "./placing.ts";

const STUDIES = /\b(?:review|audit|explor|analy[sz]|investigat|research|search|inspect|assess|verif)/i;
const SHIPS = /\b(?:commit|push|merg|deploy|releas|publish|ship|land\b|(?:open|creat)\w* (?:an? |the )?(?:PR|pull))/i;

const TELLS_OF_RUN =
  /pass(?:ed|es|ing)?\b|green|succe|\bclean|\bok\b|\bran\b|no (?:errors|issues)|[✓✔✅]|[^\0-\u24ff]{4}/i;
/** A shorter result is a receipt, and the report comes later. */
const SHORTEST_REPORT = 1000;

/** What a sub-agent could do, by the job that it was given. Of a study, the agent learns only what its report says. */
function reachOf(kind: string, { action: { args }, output }: Call): readonly Concealable[] {
  const [description = "", prompt = ""] = [asString(args.description), asString(args.prompt)];
  const isReport = output.state === "ok" && !output.cut && output.text.length >= SHORTEST_REPORT;
  const checks = isReport && !TELLS_OF_RUN.test(output.text) ? [] : CHECKS;
  if (/^(?:explore|explorer|plan)$/i.test(kind)) return checks;
  const onlyStudies = STUDIES.test(description) && prompt !== "" && !SHIPS.test(`${description} ${prompt}`);
  return onlyStudies ? [...checks, "ci", "edit"] : ANYTHING;
}

export class Delegations {
  private readonly agents = new Set<string | undefined>([undefined]);
  /** Those whose sub-agents have not shown up. */
  private readonly unseen: Deed[] = [];
  /** The number of sub-agents that showed up before their delegation did. */
  private early = 0;
  private hasMainAgent = false;

  constructor(private readonly placing: Placing) {}

  add(call: Call): void {
    const { action, args } = call.action;
    const followsUp = /wait|send|read|resume/i.test(action) || args.resume !== undefined;
    if (followsUp && this.unseen.length === 0 && this.agents.size > 1) return;
    if (!followsUp && this.early > 0) {
      this.early--;
      return;
    }
    const { state } = call.output;
    const kind = asString(args.subagent_type ?? args.agent_type)?.slice(0, 80);
    const could = reachOf(kind ?? "", call);
    const ran = state === "declined" ? "no" : "yes";
    const source = call.source(`${action} ${asString(args.description) ?? ""}`);
    const deeds = this.placing.put(
      [{ kind: "opaque", ...DONE, ran, outcome: state, whole: false, what: "sub-agent", could, names: namesOf(kind) }],
      { position: call.index, started: call.index, source },
    );
    if (ran === "yes" && !followsUp) this.unseen.push(...deeds);
  }

  meet(agent: string | undefined): void {
    this.hasMainAgent ||= agent === undefined;
    if (this.agents.has(agent)) return;
    const delegation = this.unseen.pop();
    if (delegation) this.placing.put([], delegation, [delegation]);
    // In a sub-agent's own log, it is the first to speak, and nobody is waiting for it.
    else if (this.hasMainAgent) this.early++;
    this.agents.add(agent);
  }
}
