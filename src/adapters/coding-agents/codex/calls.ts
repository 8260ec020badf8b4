// The calls of a rollout, from the three places that tell of them: the model's items, scripts, and the host's reports.
import { Span } from "../../../core/json/span.ts";
import { asObject, asString, type Json } from "../../../core/json/value.ts";
import type { Origin } from "../../../session/records.ts";
import { resultOfContent, unpacked } from "../../content.ts";
import type { Call, Conversation } from "../../conversation.ts";
import { GAP } from "../../gaps.ts";
import type { Log } from "../../log.ts";
import { Commands } from "./commands.ts";
import type { Report } from "./reports.ts";
import { type InnerCall, Script } from "./scripts/script.ts";
import type { Plan } from "./scripts/values.ts";
import { progressOf, statusOfOutput, tellsOfEnd } from "./status.ts";

interface Begun {
  readonly call: Call;
  readonly origin: Origin;
}

const SUB_AGENT_NEWS = ["spawn_agent", "wait_agent", "wait", "close_agent", "spawn_agents_on_csv"];
/** How the host names the calls that a script makes. */
const INNER_ID = /^exec-/;
const MOST_SCRIPTS = 64;

export class Calls {
  /** Whether a sub-agent has been started. */
  delegated = false;
  /** Whether a message of the agent is the last thing in the session. */
  spokeLast = false;
  private readonly commands: Commands;
  private readonly scripts = new Map<Script, Begun>();
  /** Where the output of a call goes that is no action of its own: a script, a wait or a poll. */
  private readonly listeners = new Map<string | undefined, (output: Json | undefined) => void>();
  /** Reports that came before the output of their call, or even before the call. */
  private readonly early = new Map<string | undefined, Begun & { report: Report }>();
  private readonly known = new Set<string | undefined>();
  /** The tools of which the host has reported a call inside a script. */
  private readonly reported = new Set<string>();

  constructor(
    private readonly log: Log,
    private readonly conversation: Conversation,
  ) {
    this.commands = new Commands(conversation);
  }

  get hasRunningScript(): boolean {
    return this.scripts.size > 0;
  }

  script(call: Call, source: string, plan: Plan): void {
    if (this.listeners.has(call.id)) return;
    const script = new Script(source, plan);
    const [oldest] = this.scripts.keys();
    if (oldest && this.scripts.size >= MOST_SCRIPTS) this.conclude(oldest);
    this.scripts.set(script, { call, origin: this.log.origin });
    this.listenFor(script, call.id);
  }

  call(call: Call): void {
    const { id, name } = call;
    const args = name === "wait" || name === "write_stdin" ? unpacked(call.args) : undefined;
    const cell = String(asObject(args).cell_id ?? "");
    const script = [...this.scripts.keys()].find((running) => running.cell === cell);
    if (script) this.listenFor(script, id);
    else if (name === "write_stdin" && this.commands.isPoll(args)) {
      this.markPoll(call);
      this.listen(id, (output) => this.commands.poll(args, progressOf(resultOfContent(output))));
    } else this.open(call);
  }

  output(id: string | undefined, output: Json | Span | undefined): void {
    const listener = this.listeners.get(id);
    this.listeners.delete(id);
    if (listener) listener(output instanceof Span ? output.text : output);
    else if (!(output instanceof Span)) this.answer(id, resultOfContent(output));
    else {
      const { opening } = output;
      this.answer(id, tellsOfEnd(opening) ? opening : output.text, output);
    }
  }

  report(report: Report, ts: string | undefined): void {
    const { id, name, args } = report;
    if (name === "exec_command" && this.commands.endsSurely(report, ts)) return;
    const isWaitedFor = this.conversation.waiting(id) !== undefined;
    if (!isWaitedFor && this.known.has(id)) return;
    const scripts = isWaitedFor ? [] : [...this.scripts.keys()];
    if (scripts.length > 0) this.reported.add(name);
    if (scripts.some((script) => script.claim(report))) return;
    if (!isWaitedFor && (this.commands.endsLikely(report, ts) || scripts.at(-1)?.adopt(report))) return;
    const begun = { call: { id, name, args, ts }, origin: this.log.origin };
    if (!this.early.get(id)?.report.outcome.failed) this.early.set(id, { ...begun, report });
    if (!isWaitedFor && (!id || INNER_ID.test(id))) this.placeReports();
  }

  /** A report whose call has not come by the time that the agent speaks is all that the log has of that call. */
  placeReports(): void {
    for (const [id, begun] of this.early) {
      if (this.conversation.waiting(id)) continue;
      this.early.delete(id);
      if (id) this.known.add(id);
      this.place(begun.report, begun);
    }
  }

  endTurn(): void {
    this.placeReports();
    for (const script of this.scripts.keys()) this.conclude(script);
    this.commands.letAllGo();
  }

  private open(call: Call): void {
    const { id, name } = call;
    const earlier = this.conversation.waiting(id);
    // The id is in use again, so no more will be heard of the earlier call, unless this one only repeats it.
    if (earlier && this.commands.follows(earlier)) this.commands.letAllGo();
    else if (earlier?.record.action === name) return;
    else if (earlier) this.conversation.settle(earlier, undefined);
    this.spokeLast = false;
    this.known.add(id);
    this.commands.tick();
    this.conversation.call(call);
  }

  /** With the bytes of a result, its opening may stand for it. */
  private answer(id: string | undefined, result: Json | undefined, span?: Span): void {
    const call = this.conversation.waiting(id);
    if (call === undefined || this.commands.follows(call)) {
      if (!this.known.has(id)) this.conversation.result(id, { result, span });
      return;
    }
    const tool = call.record.action;
    const told = this.early.get(id)?.report;
    this.early.delete(id);
    const progress = tool === "exec_command" || tool === "write_stdin" ? progressOf(result) : undefined;
    if (progress?.process !== undefined) {
      this.commands.begin(call, id, progress);
      if (told) this.commands.endsSurely(told, undefined);
      return;
    }
    const own = statusOfOutput(tool, result);
    const exitCode = own.exitCode ?? told?.outcome.exitCode;
    this.conversation.settle(call, { result, span, failed: own.failed || told?.outcome.failed, exitCode });
    // A sub-agent that could not be started is answered in prose.
    this.delegated ||= tool.startsWith("spawn_agent") && (typeof result !== "string" || result.startsWith("{"));
    if (this.delegated && SUB_AGENT_NEWS.includes(tool)) this.conversation.gap(GAP.subAgent);
  }

  /** A poll is part of its command. But with no call after it, what the agent said while waiting would close the turn. */
  private markPoll(call: Call): void {
    if (this.spokeLast) this.conversation.action({ ...call, name: "waited" }, { result: null });
    this.spokeLast = false;
  }

  private listen(id: string | undefined, listener: (output: Json | undefined) => void): void {
    this.known.add(id);
    this.listeners.set(id, listener);
  }

  private listenFor(script: Script, id: string | undefined): void {
    this.listen(id, (output) => {
      if (script.hear(output)) this.conclude(script);
      else if (script.cell === undefined) this.listenFor(script, id);
    });
  }

  private conclude(script: Script): void {
    const begun = this.scripts.get(script);
    if (begun === undefined) return;
    this.scripts.delete(script);
    // Where commands are reported, their ends are too, whatever a poll printed.
    const isReported = (tool: string): boolean => this.reported.has(tool === "write_stdin" ? "exec_command" : tool);
    for (const inner of script.calls(isReported)) this.place(inner, begun);
  }

  private place({ name, args, outcome, progress }: InnerCall, { call: { id, ts }, origin }: Begun): void {
    if (name === "write_stdin" && this.commands.isPoll(args)) {
      this.markPoll({ id, name, args, ts });
      this.commands.poll(args, progress);
      return;
    }
    this.spokeLast = false;
    this.commands.tick();
    const call = this.log.from(origin, () => this.conversation.call({ id, name, args, ts }));
    // A host that reports the end of each command has not seen this one's.
    const isRunning = this.reported.has("exec_command");
    if (progress) this.commands.begin(call, undefined, { ...progress, isRunning });
    else if (!outcome && asString(call.record.args.cmd)) this.commands.begin(call, undefined, undefined);
    else this.conversation.settle(call, outcome);
  }
}
