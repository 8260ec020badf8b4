// What each kind of record must look like, on its own. The checks build no value for `args` or `result`.
import { FIELDS, Field, type FieldName, OTHER_FIELD, type ScannedRecord } from "../core/core.ts";
import { DeedlogError, quote } from "../core/error.ts";
import { asObject, type Json, type JsonObject, type JsonType, typeOf } from "../core/json/value.ts";
import { invalidField, missingField, notOneOf, unknownKey, wrongType } from "./faults.ts";
import { type HeaderRecord, SESSION_SCHEMA, type SessionSchema, TCPCORE_SCHEMA } from "./records.ts";

interface Shape {
  readonly owner: string;
  readonly keys: readonly string[];
  readonly allowed: number;
  readonly required: number;
}

const bits = (names: readonly FieldName[]): number => names.reduce((all, name) => all | (1 << Field[name]), 0);

function shape(owner: string, required: readonly FieldName[], optional: readonly FieldName[]): Shape {
  const keys = [...required, ...optional];
  return { owner, keys, allowed: bits(keys), required: bits(required) };
}

const ATTRIBUTES = ["id", "grounding", "claim", "agent", "turn"] as const;
const TCPCORE_ACTION = shape("an action", ["action", "ts", "args", "result"], ATTRIBUTES);
const ACTION = shape("an action", ["action", "args"], ["ts", "result", ...ATTRIBUTES, "status", "exitCode"]);
const MESSAGE = shape("a message", ["type", "role", "text"], ["id", "ts", "agent", "turn"]);
/** The core has no field for `injected`, which few records hold. */
const INJECTED_MESSAGE = { ...MESSAGE, keys: [...MESSAGE.keys, "injected"], allowed: MESSAGE.allowed | OTHER_FIELD };
const GAP = shape("a gap", ["type", "reason"], []);

const RARER_FIELDS = bits(["claim", "agent", "turn", "status", "exitCode"]);
const RESULT = bits(["result"]);
const TS = bits(["ts"]);
const HEADER_KEYS = ["type", "schema", "sessionId", "agent", "_note"];
const CLAIM_KEYS = ["subject", "predicate", "object"];

export const NEEDS_HEADER = `begin the file with {"type":"session","schema":"${SESSION_SCHEMA}"}`;

export function validateHeader(header: JsonObject): HeaderRecord {
  const schemas = [SESSION_SCHEMA, TCPCORE_SCHEMA];
  const known = header.schema === TCPCORE_SCHEMA ? HEADER_KEYS : [...HEADER_KEYS, "source"];
  for (const [key, value = null] of Object.entries(header)) {
    if (!known.includes(key)) throw unknownKey(key, known, "the header");
    if (typeof value !== "string") throw wrongType(key, "string", typeOf(value));
  }
  if (header.schema === undefined) throw missingField("schema", `Add "schema":"${SESSION_SCHEMA}".`);
  if (!schemas.includes(header.schema as string)) {
    const remedy = `This version reads ${schemas.join(" and ")}; a later format needs a later deedlog.`;
    throw invalidField("schema", `${quote(header.schema as string)} is not known`, remedy);
  }
  return header as HeaderRecord;
}

export function validateAction(record: ScannedRecord, schema: SessionSchema): void {
  const { fields } = record;
  checkShape(record, schema === TCPCORE_SCHEMA ? TCPCORE_ACTION : ACTION);
  checkType(record, Field.action, "string");
  checkType(record, Field.args, "object");
  checkType(record, Field.id, "string");
  checkTime(record);
  if (record.badGrounding) {
    throw invalidField("grounding", "it is not an array of strings", 'List the ids of the facts, as in ["f-1"].');
  }
  if (fields & RARER_FIELDS) checkRarerFields(record);
  else if (!(fields & RESULT)) throw missingResult();
}

/** @param written the value that the record was written from, which spares parsing it */
export function validateMessage(record: ScannedRecord, written?: JsonObject): void {
  checkShape(record, INJECTED_MESSAGE);
  if (record.fields & OTHER_FIELD) checkInjection(written ?? asObject(record.whole()));
  checkChoice(record, Field.role, ["user", "assistant"]);
  checkType(record, Field.text, "string");
  checkType(record, Field.id, "string");
  checkTime(record);
  checkAttribution(record);
}

export const injectedOf = (record: ScannedRecord): Json | undefined =>
  record.fields & OTHER_FIELD ? asObject(record.whole()).injected : undefined;

function checkInjection(message: JsonObject): void {
  if (Object.keys(message).some((key) => !INJECTED_MESSAGE.keys.includes(key))) {
    throw shapeFault(message, INJECTED_MESSAGE);
  }
  const { injected = null } = message;
  if (typeof injected !== "boolean") throw wrongType("injected", "boolean", typeOf(injected));
}

export function validateGap(record: ScannedRecord): void {
  checkShape(record, GAP);
  checkType(record, Field.reason, "string");
}

function checkShape(record: ScannedRecord, shape: Shape): void {
  const { fields } = record;
  if (fields & ~shape.allowed || ~fields & shape.required) throw shapeFault(asObject(record.whole()), shape);
}

function shapeFault(record: JsonObject, shape: Shape): DeedlogError {
  const { keys } = shape;
  const unknown = Object.keys(record).find((key) => !keys.includes(key));
  const field = unknown ?? (keys.find((key) => record[key] === undefined) as string);
  // What tcpcore.session.v1 forbids or demands, and its superset does not.
  const allowedWithHeader = shape === TCPCORE_ACTION && ["status", "exitCode", "ts"].includes(field);
  if (unknown === undefined) {
    const otherwise = allowedWithHeader ? `, or ${NEEDS_HEADER}, which makes it optional` : "";
    return missingField(field, `Add it${otherwise}.`);
  }
  if (!allowedWithHeader) return unknownKey(field, keys, shape.owner);
  const problem = `an action of ${TCPCORE_SCHEMA} has no such key`;
  return new DeedlogError({ code: "unknown-key", field, problem, remedy: `Remove it, or ${NEEDS_HEADER}.` });
}

function checkType(record: ScannedRecord, field: number, wanted: JsonType): void {
  const found = record.typeOf(field);
  if (found !== wanted && found !== undefined) throw wrongType(FIELDS[field] as string, wanted, found);
}

function checkChoice(record: ScannedRecord, field: number, choices: readonly string[]): string | undefined {
  checkType(record, field, "string");
  const value = record.value(field) as string | undefined;
  if (value !== undefined && !choices.includes(value)) throw notOneOf(FIELDS[field] as string, value, choices);
  return value;
}

function checkTime(record: ScannedRecord): void {
  if (!(record.fields & TS) || !Number.isNaN(record.time)) return;
  const value = record.value(Field.ts);
  throw invalidField(
    "ts",
    `${typeof value === "string" ? quote(value) : "it"} is not a time spelled YYYY-MM-DDTHH:MM:SS.sssZ`,
    "Write it like 2026-01-31T09:30:00.000Z, or read the file with --from generic.",
  );
}

function checkAttribution(record: ScannedRecord): void {
  checkType(record, Field.agent, "string");
  const turn = record.value(Field.turn);
  if (turn === undefined || (Number.isSafeInteger(turn) && (turn as number) >= 1)) return;
  throw invalidField("turn", "it is not a whole number from 1", "Count turns 1, 2, 3 and so on.");
}

function checkRarerFields(record: ScannedRecord): void {
  checkAttribution(record);
  checkType(record, Field.claim, "object");
  const [claim, exitCode] = [record.value(Field.claim), record.value(Field.exitCode)];
  if (claim !== undefined) checkClaim(claim as JsonObject);
  if (exitCode !== undefined && !Number.isSafeInteger(exitCode)) {
    throw invalidField("exitCode", "it is not a whole number", "Give the command's exit status, or leave it out.");
  }
  const unfinished = checkChoice(record, Field.status, ["ok", "error", "unfinished"]) === "unfinished";
  const hasResult = (record.fields & RESULT) !== 0;
  if (!unfinished && !hasResult) throw missingResult();
  if (unfinished && hasResult) {
    throw invalidField("result", "an unfinished action has no result", "Remove the result, or change the status.");
  }
}

const missingResult = (): DeedlogError =>
  missingField("result", 'Add it (null if the tool gave nothing), or set "status":"unfinished".');

function checkClaim(claim: JsonObject): void {
  const unknown = Object.keys(claim).find((key) => !CLAIM_KEYS.includes(key));
  if (unknown !== undefined) throw unknownKey(unknown, CLAIM_KEYS, "a claim", "claim.");
  for (const key of CLAIM_KEYS) {
    const value = claim[key];
    if (value === undefined) throw missingField(`claim.${key}`, "A claim needs subject, predicate and object.");
    const type = typeOf(value);
    const fits = type === "string" || (key === "object" && (type === "number" || type === "boolean"));
    if (!fits) throw wrongType(`claim.${key}`, "string", type);
  }
}
