// How much a call without a result holds back. It is given up at some point, so that memory does not follow the file's size.
import { isObject, type Json, type JsonObject } from "../core/json/value.ts";

const MAX_RECORDS = 256;
const MAX_SIZE = 32 * 1024 * 1024;
const RECORD_SIZE = 256;

/** How much had been written at some time. The size is filled in when it is first needed. */
export interface Mark {
  readonly records: number;
  size: number;
}

/** To measure a text is to read it, and nearly every call has its result long before the size could matter. */
export class Backlog {
  private records = 0;
  private size = 0;
  private unmeasured: (Mark | { of: JsonObject; member: string })[] = [];

  mark(): Mark {
    const mark = { records: this.records, size: 0 };
    this.unmeasured.push(mark);
    return mark;
  }

  addRecord(record: JsonObject): void {
    this.records++;
    this.unmeasured.push({
      of: record,
      member: record.type === "message" ? "text" : record.type === "gap" ? "reason" : "args",
    });
  }

  addResult(record: JsonObject): void {
    this.unmeasured.push({ of: record, member: "result" });
  }

  /** No earlier mark will be asked about. */
  clear(): void {
    this.unmeasured = [];
  }

  isTooMuchSince(mark: Mark): boolean {
    const records = this.records - mark.records;
    // Calls may overlap without end.
    if (records <= MAX_RECORDS && this.unmeasured.length <= 4 * MAX_RECORDS) return false;
    for (const item of this.unmeasured) {
      if ("of" in item) this.size += roughSize(item.of[item.member]);
      else item.size = this.size;
    }
    this.clear();
    return records > MAX_RECORDS && RECORD_SIZE * records + this.size - mark.size > MAX_SIZE;
  }
}

function roughSize(value: Json | undefined): number {
  if (typeof value === "string") return value.length;
  let size = 8;
  if (Array.isArray(value)) for (const item of value) size += roughSize(item);
  else if (isObject(value)) for (const key in value) size += key.length + roughSize(value[key]);
  return size;
}
