// One conversation of Claude Code, record by record in file order. Following `parentUuid` would lose parallel calls.
import { spanAt } from "../../../core/json/span.ts";
import { asObject, asString, isObject, type Json, type JsonObject } from "../../../core/json/value.ts";
import { resultOfContent, textOfContent, withUnknownExit } from "../../content.ts";
import type { Attribution, Conversation } from "../../conversation.ts";
import { GAP, skipUnknown } from "../../gaps.ts";
import type { Log } from "../../log.ts";
import { isoTime } from "../../times.ts";
import { BackgroundCommands, type Notice } from "../background.ts";
import type { SideFiles } from "../side-files.ts";
import { fetchedNotice, launchedIn, noticeOf, noticesIn } from "./notices.ts";
import { partsOfPrompt } from "./prompts.ts";
import { attachedText, blocksOf, isBookkeeping, isCall, isResult, promptOf } from "./records.ts";
import { SubAgentFiles } from "./sub-agent-files.ts";
import { SubAgents } from "./sub-agents.ts";

const SHELLS = ["Bash", "PowerShell"];
const EXIT_CODE = /^(?:Error: )?Exit code (-?\d{1,10})(?:\n|$)/;
const PERSISTED = /^<persisted-output>\n[^\n]{0,80}?saved to: ([^\n]+)/;
/** How the host's own remarks on a call that succeeded begin. Any other output is passed on unread. */
const REMARK = /^(?:<persisted-output>|Command )/;
const SILENT_BLOCKS: readonly (Json | undefined)[] = ["thinking", "redacted_thinking", "image", "document", "fallback"];

export class Transcript {
  private readonly conversation: Conversation;
  private readonly background: BackgroundCommands;
  private readonly files: SubAgentFiles;
  private readonly subAgents: SubAgents;
  /** Resuming and branching write records again. */
  private readonly seenRecords = new Set<string>();
  /** The reply that made each call. Some models reuse ids, so an id repeats a call only within one reply. */
  private readonly replyOfCall = new Map<string, Json | undefined>();
  private readonly answered = new Set<string | undefined>();
  /** The call that each inline sub-agent record descends from. */
  private readonly sidechains = new Map<Json | undefined, string>();
  private opened = false;
  /** Set if the file is a sub-agent's own, whose records are then the main agent's. */
  private owner: { id: Json | undefined } | undefined;

  constructor(
    private readonly log: Log,
    private readonly side: SideFiles,
  ) {
    this.conversation = log.conversation();
    this.background = new BackgroundCommands(this.conversation);
    this.files = new SubAgentFiles(log, this.conversation, side, this);
    this.subAgents = new SubAgents(this.conversation, this.files);
  }

  read(record: JsonObject): void {
    if (!this.opened && record.parentUuid !== undefined) this.open(record);
    const parentCall = asString(record.parent_tool_use_id) ?? this.sidechainOf(record);
    if (parentCall === undefined) this.readAs(record, undefined);
    else this.readInline(record, parentCall, record.agentId);
  }

  end(): void {
    this.subAgents.end();
  }

  private open(first: JsonObject): void {
    this.opened = true;
    if (first.isSidechain === true) this.owner = { id: first.agentId };
    if (first.parentUuid) this.conversation.gap(GAP.opensMidway);
  }

  private sidechainOf(record: JsonObject): string | undefined {
    if (record.isSidechain !== true || (this.owner && this.owner.id === record.agentId)) return undefined;
    const call =
      this.sidechains.get(record.parentUuid) ??
      this.subAgents.callWith(promptOf(record)) ??
      (asString(record.agentId) || asString(record.uuid) || "sub-agent");
    if (record.uuid) this.sidechains.set(record.uuid, call);
    return call;
  }

  private readInline(record: JsonObject, parentCall: string, id: Json | undefined): void {
    const agent = this.subAgents.inline(parentCall || "sub-agent", asString(id) || undefined);
    if (agent !== undefined) this.readAs(record, agent);
  }

  readAs(record: JsonObject, agent: string | undefined): void {
    const { type } = record;
    if (type === "progress") {
      // Some versions copy each call and result of a sub-agent into the parent's transcript.
      const { message, agentId } = asObject(record.data);
      if (isObject(message)) this.readInline(message, asString(record.parentToolUseID) ?? "", agentId);
    } else if (type === "queue-operation") this.notify(noticesIn(textOfContent(record.content)), record);
    else if (isBookkeeping(type) || this.isRepeat(record)) return;
    else if (type === "assistant" || type === "user") this.readTurn(record, agent);
    else if (type === "attachment") this.readAttachment(record, agent);
    else if (type === "system") this.readSystem(record, agent);
    else if (type === "fork-context-ref") {
      if (agent === undefined) this.conversation.gap(GAP.opensMidway);
    } else skipUnknown(this.log, this.conversation, type, blocksOf(record).map(asObject).some(isCall));
  }

  private isRepeat({ uuid }: JsonObject): boolean {
    if (typeof uuid !== "string" || uuid === "") return false;
    const known = this.seenRecords.size;
    return this.seenRecords.add(uuid).size === known;
  }

  private readSystem(record: JsonObject, agent: string | undefined): void {
    if (record.subtype === "compact_boundary") this.conversation.gap(GAP.compacted);
    else if (record.subtype === "local_command") this.inject(textOfContent(record.content), record, agent);
    else if (record.subtype === "task_notification") {
      const notice = noticeOf(record.task_id, record.status, record.summary);
      if (notice) this.notify([notice], record);
    }
  }

  private readTurn(record: JsonObject, agent: string | undefined): void {
    const { id: reply, model, content } = asObject(record.message);
    if (agent === undefined) this.conversation.identify(asString(record.sessionId ?? record.session_id));
    if (record.isCompactSummary === true) this.conversation.gap(GAP.compacted);
    const byHost = model === "<synthetic>" || record.isApiErrorMessage === true;
    let text = asString(content) ?? "";
    const say = (): void => {
      if (text === "") return;
      if (record.type === "user") this.prompt(text, record, record, agent);
      else if (!byHost) {
        const ts = isoTime(record.timestamp);
        this.subAgents.beforeStatement(agent, reply, ts);
        this.conversation.message("assistant", text, { ts, agent });
      }
      text = "";
    };
    for (const value of blocksOf(record)) {
      const block = asObject(value);
      if (isCall(block)) {
        say();
        this.readCall(block, reply, { ts: isoTime(record.timestamp), agent });
      } else if (isResult(block)) this.readResult(block, record);
      else if (block.type === "text") text += `${text && "\n"}${asString(block.text) ?? ""}`;
      else if (typeof value === "string") text += `${text && "\n"}${value}`;
      else if (!SILENT_BLOCKS.includes(block.type)) skipUnknown(this.log, this.conversation, block.type);
    }
    say();
  }

  private readCall(block: JsonObject, reply: Json | undefined, { ts, agent }: Attribution): void {
    const id = asString(block.id);
    if (id) {
      if (this.replyOfCall.has(id) && this.replyOfCall.get(id) === reply) return;
      this.replyOfCall.set(id, reply);
    }
    if (agent === undefined) this.files.catchUp(ts);
    const call = this.conversation.call({ id, name: asString(block.name) ?? "", args: block.input, ts, agent });
    this.subAgents.onCall(call, reply);
    // A sub-agent's last word is the argument of a call.
    if (block.name === "SubagentHandback")
      this.conversation.message("assistant", asString(call.record.args.message), { ts, agent });
  }

  private readResult(block: JsonObject, record: JsonObject): void {
    const id = asString(block.tool_use_id);
    const waiting = this.conversation.waiting(id);
    if (waiting === undefined && this.answered.has(id)) return;
    const isShell = SHELLS.includes(waiting?.record.action ?? "");
    const failed = block.is_error === true;
    // A monitor's call only starts its command.
    const isMonitor = waiting?.record.action === "Monitor" && !failed;
    const long = spanAt(block, "content");
    const span = long && !failed && !isMonitor && !REMARK.test(long.opening) ? long : undefined;
    const shown = span ? undefined : resultOfContent(block.content);
    const text = asString(shown) ?? "";
    const code = failed && isShell ? EXIT_CODE.exec(text)?.[1] : undefined;
    const path = PERSISTED.exec(text)?.[1];
    const result = isMonitor ? withUnknownExit(text) : ((path && this.side.text(path.trimEnd())) ?? shown);
    const call = this.conversation.result(id, { result, span, failed, exitCode: code ? Number(code) : undefined });
    if (call === undefined) return;
    this.answered.add(id);
    const twin = record.toolUseResult ?? record.tool_use_result;
    const details = asObject(twin);
    const task = isObject(twin)
      ? asString(isMonitor ? twin.taskId : twin.backgroundTaskId)
      : isShell
        ? launchedIn(shown)
        : undefined;
    if (task !== undefined) this.background.start(task, call, isoTime(record.timestamp));
    this.subAgents.onResult(call, details, record.timestamp);
    const fetched = fetchedNotice(details, call.record);
    if (fetched) this.notify([fetched], record);
  }

  private readAttachment(record: JsonObject, agent: string | undefined): void {
    const attachment = asObject(record.attachment);
    if (attachment.type === "queued_command") this.prompt(attachedText(attachment), attachment, record, agent);
    else this.inject(attachedText(attachment), record, agent);
  }

  private prompt(text: string, source: JsonObject, record: JsonObject, agent: string | undefined): void {
    const { injected, typed } = partsOfPrompt(text, source);
    this.inject(injected, record, agent);
    this.conversation.message("user", typed, { ts: isoTime(record.timestamp), agent });
  }

  /** Context that the host added. A sub-agent's report is its own word, not the user's. */
  private inject(text: string, record: JsonObject, agent: string | undefined): void {
    const reporter = this.notify(noticesIn(text), record);
    this.conversation.injected(text, { ts: isoTime(record.timestamp), agent: reporter ?? agent });
  }

  /** Returns the sub-agent that the notices are about, if any. */
  private notify(notices: readonly Notice[], { timestamp }: JsonObject): string | undefined {
    let reporter: string | undefined;
    for (const notice of notices) {
      const subAgent = this.subAgents.onNotice(notice.task, isoTime(timestamp));
      if (subAgent === undefined) this.background.finish(notice, isoTime(timestamp));
      reporter ??= subAgent;
    }
    return reporter;
  }
}
