import { asObject, asString, isObject, type Json } from "../../../core/json/value.ts";
import type { Adapter, RecordReader } from "../../adapter.ts";
import type { Log } from "../../log.ts";
import { BackgroundCommands } from "../background.ts";
import { SideFiles, type SideRecord } from "../side-files.ts";
import { CallsFirst } from "./calls-first.ts";
import { isBookkeeping, TRANSCRIPT_FIELDS } from "./records.ts";
import { SubAgentFiles } from "./sub-agent-files.ts";
import { SubAgents } from "./sub-agents.ts";
import { Transcript } from "./transcript.ts";

export const claudeCode: Adapter = {
  name: "claude-code",
  reads: "Claude Code transcripts and stream-json output",
  cannotExpress: "the exit code of a command that succeeded; times of calls in stream-json",
  checkedAgainst: "real files",
  fields: TRANSCRIPT_FIELDS,
  recognises: (sample) => sample.some(isClaudeRecord),
  open: (log) => new Reader(log),
  madeOf: () => [Reader, CallsFirst, Transcript, BackgroundCommands, SubAgents, SubAgentFiles, SideFiles],
};

class Reader implements RecordReader {
  private readonly ordered = new CallsFirst(this);
  private readonly files: SideFiles;
  private transcript: Transcript;
  private run: string | undefined;

  constructor(private readonly log: Log) {
    this.files = new SideFiles(log);
    this.transcript = new Transcript(log, this.files);
  }

  read(record: Json): void {
    this.ordered.push({ record: asObject(record), origin: this.log.origin });
  }

  take({ record = {}, origin }: SideRecord): void {
    const { log } = this;
    log.origin = origin;
    // The output of several runs may be appended to one file.
    if (record.subtype === "init" && record.type === "system") {
      if (this.run !== undefined && this.run !== record.session_id) {
        this.transcript.end();
        log.conversation().close();
        this.transcript = new Transcript(log, this.files);
      }
      this.run = asString(record.session_id);
      log.conversation().identify(this.run);
    }
    this.transcript.read(record);
  }

  end(): void {
    this.ordered.end();
    this.transcript.end();
  }
}

function isClaudeRecord(value: Json): boolean {
  const record = asObject(value);
  const { type, message } = record;
  const inSession = "sessionId" in record || "session_id" in record;
  if (type === "user" || type === "assistant") {
    return isObject(message) && "content" in message && (inSession || "uuid" in record || message.role === type);
  }
  if (type === "system") return inSession && "subtype" in record;
  if (type === "summary") return "leafUuid" in record;
  return type === "file-history-snapshot" || ("sessionId" in record && isBookkeeping(type));
}
