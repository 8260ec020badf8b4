// The file that Codex keeps of a thread. Its items are the conversation. Its events mostly repeat them, but are all
// that some rollouts have.
import type { Projection } from "../../../core/core.ts";
import { spanAt } from "../../../core/json/span.ts";
import { asArray, asObject, asString, type Json, type JsonObject } from "../../../core/json/value.ts";
import { textOfContent } from "../../content.ts";
import type { Conversation } from "../../conversation.ts";
import { GAP, skipUnknown } from "../../gaps.ts";
import type { Log } from "../../log.ts";
import { isoTime } from "../../times.ts";
import { oneOf } from "../one-of.ts";
import { Calls } from "./calls.ts";
import { Fork, parentOf } from "./fork.ts";
import { partsOfPrompt } from "./prompts.ts";
import { REPORT_FIELDS, reportOf } from "./reports.ts";
import type { Plan } from "./scripts/values.ts";

const ITEM: Projection = {
  type: true,
  id: true,
  role: true,
  author: true,
  content: { type: true, text: true },
  name: true,
  call_id: true,
  arguments: true,
  input: true,
  action: true,
  status: true,
  output: true,
  tools: { name: true, tools: { name: true } },
  internal_chat_message_metadata_passthrough: { content_item_kinds: true },
};

export const ROLLOUT_FIELDS: Projection = {
  ...ITEM,
  timestamp: true,
  ordinal: true,
  record_type: true,
  payload: {
    ...ITEM,
    ...REPORT_FIELDS,
    forked_from_id: true,
    history_base: true,
    subagent_history_start_ordinal: true,
    turn_id: true,
    item: { ...REPORT_FIELDS, content: { text: true } },
  },
};

const isBookkeeping = oneOf(
  `turn_context world_state session_state inter_agent_communication_metadata token_usage_record reasoning
  ghost_snapshot additional_tools compaction_trigger dynamic_tools_updated security_risk_score realtime_item
  id_allocation configuration_update`,
);
const isCompaction = oneOf("compacted compaction compaction_summary context_compaction");
const isCall = oneOf("function_call custom_tool_call local_shell_call tool_search_call");
const isOutput = oneOf("function_call_output custom_tool_call_output local_shell_call_output");
const isNamedByType = oneOf("local_shell_call tool_search_call");
const isHiddenWork = oneOf("entered_review_mode exited_review_mode");
const isHiddenItem = oneOf("CollabAgentToolCall SubAgentActivity DynamicToolCall EnteredReviewMode");
const SUB_AGENT = "sub-agent";

/** The source of a code-mode script, if the item is the call of one. */
export const scriptIn = ({ type, name, input }: JsonObject): string | undefined =>
  type === "custom_tool_call" && name === "exec" ? asString(input) : undefined;

export class Rollout {
  private readonly conversation: Conversation;
  private readonly calls: Calls;
  /** How many `session_meta` records stood before each call. A resumed thread may copy calls after a further one. */
  private readonly metasBefore = new Map<string | undefined, number>();
  private readonly threads = new Set<Json | undefined>();
  private metas = 0;
  /** Set from a fork's `session_meta` until its own work begins. */
  private fork: { of: Fork; copying: boolean; parentWasRead: boolean } | undefined;
  private opened = false;
  private turnHasItems = false;
  /** The text last taken from an event, which an item may repeat. */
  private fromEvent: string | undefined;
  /** Said while a script ran. If it closes the turn, what the script had done by then goes before it. */
  private unsaid: (() => void)[] = [];

  constructor(
    private readonly log: Log,
    private readonly planner: { planOf(source: string): Plan },
  ) {
    this.conversation = log.conversation();
    this.calls = new Calls(log, this.conversation);
  }

  read(record: JsonObject): void {
    const { type, payload } = record;
    if (this.isCopy(record)) return;
    const ts = isoTime(record.timestamp);
    if (type === "session_meta") this.readMeta(asObject(payload), ts);
    else if (type === "event_msg") this.readEvent(asObject(payload), ts);
    else if (type === "response_item") this.readItem(asObject(payload), ts);
    else if (type === "inter_agent_communication") this.readReport(asObject(payload), ts);
    else if (type === undefined && record.id !== undefined) this.readMeta(record, ts);
    else if (record.record_type === undefined) this.readItem(record, ts);
  }

  endTurn(): void {
    this.calls.endTurn();
    this.sayUnsaid();
  }

  /** What the parent said is context. What it did is not the fork's to answer for, or to be credited with. */
  private isCopy(record: JsonObject): boolean {
    const { fork } = this;
    if (fork === undefined) return false;
    const item = asObject(record.payload);
    const begins = !fork.copying && record.type === "session_meta" && item.id !== fork.of.id;
    if (!begins && (!fork.copying || fork.of.isOwn(record))) {
      this.fork = undefined;
      return false;
    }
    fork.copying = true;
    if (record.type === "response_item" && item.type === "message" && !fork.parentWasRead) {
      this.conversation.injected(textOfContent(item.content), { ts: isoTime(record.timestamp) });
    }
    return true;
  }

  private readMeta(meta: JsonObject, ts: string | undefined): void {
    const parent = parentOf(meta);
    this.metas++;
    if (this.threads.has(meta.id)) return;
    this.conversation.identify(asString(meta.id));
    const parentWasRead = parent !== undefined && this.threads.has(parent);
    this.threads.add(meta.id);
    if (parent) {
      const of = new Fork(meta, ts);
      this.fork = { of, copying: of.announcesCopy, parentWasRead };
    }
    if (!parentWasRead && (meta.history_base || meta.forked_from_id)) this.conversation.gap(GAP.opensMidway);
  }

  private readEvent(event: JsonObject, ts: string | undefined): void {
    const { type } = event;
    const subject = type === "item_completed" ? asObject(event.item) : event;
    const report = reportOf(subject);
    if (report) this.calls.report(report, ts);
    else if (type === "task_complete" || type === "turn_aborted") this.endTurn();
    else if (type === "task_started") this.turnHasItems = false;
    else if (isHiddenWork(type)) this.conversation.gap(GAP.subAgent);
    else if (type === "item_completed" && !this.turnHasItems) this.readLoneItem(subject, ts);
  }

  private readLoneItem({ type, content }: JsonObject, ts: string | undefined): void {
    if (isHiddenItem(type)) this.conversation.gap(GAP.subAgent);
    if (type !== "UserMessage" && type !== "AgentMessage") return;
    const text = asArray(content)
      .flatMap((block) => asString(asObject(block).text) ?? [])
      .join("\n");
    this.readMessage({ role: type === "UserMessage" ? "user" : "assistant", content: text }, ts);
    this.fromEvent = text;
  }

  private readItem(item: JsonObject, ts: string | undefined): void {
    const { type } = item;
    if (isBookkeeping(type)) return;
    if (!this.opened && this.metas === 0) this.conversation.gap(GAP.opensMidway);
    this.opened = this.turnHasItems = true;
    if (type === "message") this.readMessage(item, ts);
    else if (type === "agent_message") this.readReport(item, ts);
    else if (isCall(type)) this.readCall(item, ts);
    else if (type === "web_search_call") this.readWebSearch(item, ts);
    else if (isOutput(type)) this.calls.output(asString(item.call_id), spanAt(item, "output") ?? item.output);
    else if (type === "tool_search_output") this.calls.output(asString(item.call_id), toolNames(item.tools));
    else if (isCompaction(type)) this.conversation.gap(GAP.compacted);
    else skipUnknown(this.log, this.conversation, type, item.call_id !== undefined);
  }

  private readMessage(item: JsonObject, ts: string | undefined): void {
    const text = textOfContent(item.content);
    if (text === this.fromEvent) this.fromEvent = undefined;
    else if (item.role === "assistant") this.say(text, ts);
    else if (text.startsWith("<subagent_notification>")) this.readReport(item, ts);
    else {
      const { injected, typed } = partsOfPrompt(item);
      if (item.role === "user") this.endTurn();
      this.conversation.injected(injected, { ts });
      this.conversation.message("user", typed, { ts });
    }
  }

  private say(text: string, ts: string | undefined): void {
    const { log } = this;
    const { origin } = log;
    this.calls.placeReports();
    this.unsaid.push(() => log.from(origin, () => this.conversation.message("assistant", text, { ts })));
    if (!this.calls.hasRunningScript) this.sayUnsaid();
  }

  private sayUnsaid(): void {
    this.calls.spokeLast ||= this.unsaid.length > 0;
    for (const say of this.unsaid.splice(0)) say();
  }

  /** What another agent wrote to this one. In a sub-agent's own file that is its prompt, and nothing is lost. */
  private readReport({ author, content }: JsonObject, ts: string | undefined): void {
    if (this.calls.delegated) this.conversation.gap(GAP.subAgent);
    this.conversation.message("user", textOfContent(content), { ts, agent: asString(author) || SUB_AGENT });
  }

  private readCall(item: JsonObject, ts: string | undefined): void {
    const id = asString(item.call_id ?? item.id);
    const name = isNamedByType(item.type) ? String(item.type).replace("_call", "") : (asString(item.name) ?? "");
    if (id && (this.metasBefore.get(id) ?? this.metas) < this.metas) return;
    this.metasBefore.set(id, this.metas);
    this.sayUnsaid();
    const call = { id, name, args: item.arguments ?? item.input ?? item.action, ts };
    const source = scriptIn(item);
    if (source === undefined) this.calls.call(call);
    else this.calls.script(call, source, this.planner.planOf(source));
  }

  /** The model's maker runs the search, and the log keeps no output. */
  private readWebSearch(item: JsonObject, ts: string | undefined): void {
    const ended = item.status === "completed" || item.status === "failed";
    const outcome = ended ? { result: null, failed: item.status === "failed" } : undefined;
    this.conversation.action({ id: asString(item.id), name: "web_search", args: item.action, ts }, outcome);
  }
}

/** The names that a search for tools found, without their long schemas. */
function toolNames(tools: Json | undefined): Json[] {
  if (!Array.isArray(tools)) return [];
  return tools.flatMap((tool) => [asString(asObject(tool).name) ?? [], toolNames(asObject(tool).tools)].flat());
}
