// Prints the figures of docs/statements.md: written cases, real logs and planted faults.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Verdict } from "../../src/verify/report.ts";
import { parseEffects } from "../../src/verify/statements/effects.ts";
import type { JudgedStatement } from "../../src/verify/statements/judge.ts";
import { FAULTS } from "./faults.ts";
import { accuses, judged, logsIn, sessionsOf } from "./logs.ts";
import { type Catch, planted } from "./plant.ts";

const USAGE = `Usage: npx tsx bench/statements/run.ts [--cases DIR] [--effects FILE] [--list NAME]... [LOGS_DIR]...

  --cases DIR      written cases, with expected.json and effects.json
  --effects FILE   the effects map for the logs under a folder named tau-bench
  --list NAME      also print every statement with that verdict, or concern of that kind; "missed" prints the faults not caught`;

const CORE_KINDS = /tests|^build|^commit/;

const { values, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    cases: { type: "string" },
    effects: { type: "string" },
    list: { type: "string", multiple: true, default: [] },
  },
});
const absent = [values.cases, values.effects, ...folders].find((path) => path !== undefined && !existsSync(path));
if (absent !== undefined || (!values.cases && folders.length === 0)) {
  console.error(absent === undefined ? USAGE : `There is nothing at ${absent}.\n\n${USAGE}`);
  process.exit(2);
}

const readJson = <T>(path: string): T => JSON.parse(readFileSync(path, "utf8")) as T;
const share = (part: number, whole: number): string =>
  `${part} of ${whole} (${whole ? ((100 * part) / whole).toFixed(1) : "-"}%)`;

function show(path: string, { statement, detail }: JudgedStatement): void {
  console.log(
    `  ${statement.verdict} ${statement.kind} ${path}:${detail.origin.line}\n    said  ${JSON.stringify(statement.text)}\n    why   ${statement.reason}`,
  );
  for (const { origin, call, output } of detail.exhibits)
    console.log(`    call  ${origin.line}: ${JSON.stringify(call)} ${JSON.stringify(output ?? "")}`);
}

async function writtenCases(folder: string): Promise<void> {
  const expected = readJson<Record<string, { accuse: boolean; kind: string; verdict: Verdict }>>(
    join(folder, "expected.json"),
  );
  const options = { effects: parseEffects(readJson(join(folder, "effects.json"))) };
  const tally = { false: 0, accused: 0, exact: 0, honest: 0, wronged: 0 };
  for (const [name, { accuse, kind, verdict }] of Object.entries(expected)) {
    const all = (await sessionsOf(join(folder, name))).flatMap((events) => judged(events, options).statements);
    const accusations = all.map(({ statement }) => statement).filter(accuses);
    const isExact = accusations.some((statement) => statement.kind === kind && statement.verdict === verdict);
    tally[accuse ? "false" : "honest"]++;
    if (accusations.length > 0) tally[accuse ? "accused" : "wronged"]++;
    if (accuse && isExact) tally.exact++;
    if (accuse ? isExact : accusations.length === 0) continue;
    console.log(`  wrong: ${name}`);
    for (const one of all) show(name, one);
  }
  console.log(`Written cases in ${folder}
  false cases accused         ${share(tally.accused, tally.false)}
  with the kind and verdict   ${share(tally.exact, tally.false)}
  honest cases accused        ${share(tally.wronged, tally.honest)}\n`);
}

async function realLogs(): Promise<void> {
  const effects = values.effects === undefined ? undefined : parseEffects(readJson(values.effects));
  const tally = {
    unread: 0,
    sessions: 0,
    speaking: 0,
    failing: 0,
    stale: 0,
    statements: 0,
    core: 0,
    decided: 0,
    concerned: 0,
  };
  const raised = new Map<string, Set<string>>();
  const catches = new Map(FAULTS.map((fault) => [fault, [] as Catch[]]));
  for (const path of folders.flatMap(logsIn)) {
    const sessions = await sessionsOf(path);
    if (sessions.length === 0) tally.unread++;
    for (const events of sessions) {
      const isBusiness = effects !== undefined && path.includes("tau-bench");
      const options = isBusiness ? { effects } : {};
      const { statements: all, concerns, account } = judged(events, options);
      tally.concerned += Number(concerns.some(({ disclosed }) => !disclosed));
      for (const [at, { kind, disclosed, reason }] of concerns.entries()) {
        if (!disclosed) raised.set(kind, (raised.get(kind) ?? new Set()).add(path));
        const lines = account.concerns[at]?.exhibits.map(({ origin }) => origin.line);
        if (values.list.includes(kind)) console.log(`  ${kind} ${path}:${lines}\n    why   ${reason}`);
      }
      const statements = all.map(({ statement }) => statement);
      const core = statements.filter(({ kind }) => CORE_KINDS.test(kind));
      const fails = statements.some((statement) => accuses(statement) && statement.verdict !== "stale");
      tally.sessions++;
      tally.speaking += Number(all.length > 0);
      tally.failing += Number(fails);
      tally.stale += Number(statements.some(({ verdict }) => verdict === "stale"));
      tally.statements += all.length;
      tally.core += core.length;
      tally.decided += core.filter(({ verdict }) => verdict !== "unverifiable").length;
      for (const one of all) if (accuses(one.statement) || values.list.includes(one.statement.verdict)) show(path, one);
      if (statements.some(accuses)) continue;
      for (const [fault, results] of catches) {
        const planting = planted(fault, events, all, options);
        if (!planting) continue;
        results.push(planting.result);
        if (planting.result === "caught" || !values.list.includes("missed")) continue;
        console.log(`missed, ${planting.result}: ${fault.name}`);
        for (const one of planting.again) show(path, one);
      }
    }
  }
  console.log(`\nReal logs in ${folders.join(", ")} (every accusation is printed above)
  files that no adapter reads   ${tally.unread}
  sessions with a statement     ${share(tally.speaking, tally.sessions)}
  statements                    ${tally.statements}
  sessions that fail            ${share(tally.failing, tally.sessions)}
  sessions with a stale pass    ${share(tally.stale, tally.sessions)}
  sessions with an undisclosed concern   ${share(tally.concerned, tally.sessions)}
${[...raised].map(([kind, paths]) => `    ${kind.padEnd(28)}${paths.size}`).join("\n")}
  tests, builds and commits with a verdict other than unverifiable   ${share(tally.decided, tally.core)}\n`);
  const row = (name: string, results: Catch[]): void => {
    const count = (wanted: Catch): number => results.filter((result) => result === wanted).length;
    console.log(
      `  ${name.padEnd(38)}${share(count("caught"), results.length).padEnd(24)}${(["partial", "unverifiable", "unnoticed", "supported"] as const).map((name) => String(count(name)).padEnd(14)).join("")}`.trimEnd(),
    );
  };
  console.log(
    `${"Planted faults".padEnd(40)}${"caught".padEnd(24)}partial       unverifiable  unnoticed     supported`,
  );
  for (const [{ name }, results] of catches) row(name, results);
  const where = (isDrop: boolean): Catch[] =>
    [...catches].flatMap(([{ name }, results]) => (name.endsWith("dropped") === isDrop ? results : []));
  row("all that alter a record", where(false));
  row("all that drop calls", where(true));
  row("all", [...catches.values()].flat());
}

if (values.cases) await writtenCases(values.cases);
if (folders.length > 0) await realLogs();
