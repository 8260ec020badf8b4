import { asObject, isObject, type Json, type JsonObject } from "../../../core/json/value.ts";
import type { Origin } from "../../../session/records.ts";
import type { Adapter, RecordReader } from "../../adapter.ts";
import type { Log } from "../../log.ts";
import { Calls } from "./calls.ts";
import { Commands } from "./commands.ts";
import { EXEC_FIELDS, ExecEvents, isExecEvent } from "./exec.ts";
import { Fork } from "./fork.ts";
import { ROLLOUT_FIELDS, Rollout, scriptIn } from "./rollout.ts";
import type { Plan } from "./scripts/values.ts";

type Planning = (source: string) => Plan;
let planOf: Planning | undefined;

const ENVELOPES: readonly (Json | undefined)[] = ["session_meta", "response_item", "event_msg", "turn_context"];

export const codex: Adapter = {
  name: "codex",
  reads: "Codex rollouts and the output of codex exec --json",
  cannotExpress:
    "sub-agents' calls; the exit code of a script's command that was neither reported nor printed; times in the early layout and in exec --json",
  checkedAgainst: "real files",
  fields: { ...ROLLOUT_FIELDS, ...EXEC_FIELDS },
  recognises: (sample) => sample.some(isCodexRecord),
  open: (log) => new Reader(log),
  madeOf: () => [Reader, ExecEvents, Rollout, Fork, Calls, Commands],
};

class Reader implements RecordReader {
  private readonly exec: ExecEvents;
  private rollout: Rollout | undefined;
  /** The first script and all after it, until the parser of scripts has been loaded. */
  private readonly putOff: { record: JsonObject; origin: Origin }[] = [];

  constructor(private readonly log: Log) {
    this.exec = new ExecEvents(log);
  }

  read(value: Json): void {
    const record = asObject(value);
    const needsParser = !planOf && scriptIn(asObject(record.payload ?? record)) !== undefined;
    if (needsParser || this.putOff.length > 0) this.putOff.push({ record, origin: this.log.origin });
    else this.take(record);
  }

  async catchUp(): Promise<void> {
    if (this.putOff.length > 0) planOf ??= (await import("./scripts/plan.ts")).planOf;
    for (const { record, origin } of this.putOff.splice(0)) this.log.from(origin, () => this.take(record));
  }

  end(): void {
    this.rollout?.endTurn();
  }

  planOf(source: string): Plan {
    return (planOf as Planning)(source);
  }

  private take(record: JsonObject): void {
    if (isExecEvent(record.type)) this.exec.read(record);
    else {
      this.rollout ??= new Rollout(this.log, this);
      this.rollout.read(record);
    }
  }
}

function isCodexRecord(value: Json): boolean {
  const record = asObject(value);
  const { type } = record;
  if (type === undefined) {
    const isEarlyHeader = "instructions" in record && "id" in record && "timestamp" in record;
    return record.record_type === "state" || isEarlyHeader;
  }
  if (type === "thread.started") return "thread_id" in record;
  return type === "item.completed" ? isObject(record.item) : ENVELOPES.includes(type) && isObject(record.payload);
}
