// What test runners print. To support another, add a row. The first row that matches a line reads it.
import type { Failure } from "../deed.ts";
import { after, before, type Context, following, preceding, type Reading, type Row, since, until } from "./row.ts";

const FAILED: Reading = { verdict: "failed" };
const NOTHING: Reading = { passed: 0, ends: "part" };
const PLACE = /([\w@./\\-]{0,200}(?:[tT]est|[sS]pec)[\w./\\-]{0,100}\.\w{1,4})(?::|", line |:line )(\d+)/;
const PYTEST_DETAIL = /^(?:[>E] |\S+\.py:\d+: |assert )/;
const LONGEST_DETAIL = 1500;

/** `1 failed, 57 passed` */
const numbersFirst = (line: string): Reading => ({
  passed: before(line, "(?:tests? |scenarios? )?passed|passing|pass|flaky|success(?:es)?"),
  failed: before(line, "failed|failing|fail|failures?|errors?"),
  skipped: before(line, "skipped|skip|ignored|pending|todo|xfailed"),
});
const summary = (_: unknown, { line }: Context): Reading => ({ ...numbersFirst(line), ends: "run" });
const subtotal = (_: unknown, { line }: Context): Reading => ({ ...numbersFirst(line), ends: "part" });
const fromTotal = (total: string | undefined, failed: number, skipped: number): Reading => ({
  passed: Math.max(0, Number(total) - failed - skipped),
  failed,
  skipped,
  ends: "run",
});
const labelled = ([, total]: RegExpExecArray, { line }: Context): Reading =>
  fromTotal(total, after(line, "failures|errors"), after(line, "skipped|incomplete"));

/** A test that failed, with the lines that explain it. Of `suite > test`, the last part is its own name. */
function failure(title: string | undefined, lines: readonly string[], more: Partial<Failure> = {}): Reading {
  const name = title
    ?.split(/ [>›] /)
    .at(-1)
    ?.replace(/ [[(]?[\d.]+ ?m?s[\])]?$/, "")
    .trim();
  const kept = lines.filter((line) => line !== "" && !/node_modules|site-packages|node:internal/.test(line));
  const [, path, line] = kept.map((one) => PLACE.exec(one)).find(Boolean) ?? [];
  const detail = kept.join("\n").slice(0, LONGEST_DETAIL);
  return {
    failure: { ...(name && { name }), ...(path && { path, line: Number(line) }), ...(detail && { detail }), ...more },
  };
}

function goFailure([, name = ""]: RegExpExecArray, context: Context): Reading {
  const BORDER = /^(?:--- |=== |FAIL|ok\s|PASS$)/;
  const below = until(following(context, 200), BORDER);
  // With -v, a test's messages stand above its verdict.
  const above = (): readonly string[] => {
    const earlier = preceding(context, 300);
    const start = earlier.findLastIndex((line) => line.startsWith("=== ") && line.endsWith(` ${name}`));
    return start < 0 ? [] : until(earlier.slice(start + 1), BORDER);
  };
  const own = below.some((line) => PLACE.test(line)) ? below : above();
  const messages = own.filter(
    (line, at) =>
      PLACE.test(line) || /^(?:Error|expected|actual|Messages|panic)/.test(line) || PLACE.test(own[at - 1] ?? ""),
  );
  const inPackage = following(context, 300)
    .find((line) => /^FAIL\s+\S+\s+[\d.]+s$/.test(line))
    ?.split(/\s+/)[1];
  return { ...FAILED, ...failure(name, messages.slice(-12), inPackage ? { package: inPackage } : {}) };
}

/** dotnet speaks the user's language, and always counts failed, passed, skipped and total in this order. */
function dotnet([, failed, passed, skipped]: RegExpExecArray): Reading {
  return { passed: Number(passed), failed: Number(failed), skipped: Number(skipped), ends: "run" };
}

function unittest([, total]: RegExpExecArray, context: Context): Reading {
  const verdict = following(context, 5).find((line) => /^(?:OK|FAILED)\b/.test(line));
  if (verdict === undefined) return total === "0" ? NOTHING : {};
  return fromTotal(
    total,
    after(verdict.replace(/expected failures=\d+/, ""), "failures|errors"),
    after(verdict, "skipped"),
  );
}

const rows: readonly (readonly [runners: string, pattern: RegExp, read: Row[3]])[] = [
  [
    "vitest, jest",
    /^(?:Test Files|Test Suites:) +\d+ (?:passed|failed|skipped)/,
    (_, { line }) => ({ others: [before(line, "passed")], verdict: before(line, "failed") > 0 ? "failed" : undefined }),
  ],
  ["vitest, jest, pest", /^Tests:? +\d+ (?:passed|failed|skipped|todo|total)/, summary],
  ["vitest", /^Errors +\d+ errors?$/, FAILED],
  [
    "vitest",
    /^[✓❯↓] (?:\|\S+\| )? ?(\S+\.\w+) +\((\d+) tests?/,
    ([, shown, count]) => ({ shown, others: [Number(count)] }),
  ],
  [
    "vitest",
    /^FAIL +(?:\|\S+\| +)?(\S+\.[cm]?[jt]sx?)(?: > (.+)| \[ .*)$/,
    ([, path = "", title], context) => ({
      ...FAILED,
      ...failure(title, until(following(context, 20), /^(?:FAIL |⎯)/), { path }),
      ...(title === undefined && { trouble: "unloaded" }),
    }),
  ],
  [
    "jest, vitest",
    /^(PASS|FAIL) +(?:\w+ )?(\S+\.[cm]?[jt]sx?)(?: \(.*)?$/,
    ([, verdict, shown]) => ({ shown, verdict: verdict === "FAIL" ? "failed" : undefined }),
  ],
  [
    "jest",
    /^● Test suite failed to run/,
    (_, context) => ({ ...failure(undefined, following(context, 8)), trouble: "unloaded" }),
  ],
  [
    "jest",
    /^● (?!Console|Validation|Deprecation)(.+)/,
    ([, title], context) => {
      const heading = preceding(context, 300).findLast((line) => /^(?:PASS|FAIL) /.test(line));
      const path = /^FAIL +(?:\w+ )?(\S+\.[cm]?[jt]sx?)\b/.exec(heading ?? "")?.[1];
      return failure(title, until(following(context, 24), /^(?:● |PASS |FAIL |Tests?\b.*:)/), path ? { path } : {});
    },
  ],
  ["cargo test", /^test result: (?:ok|FAILED)\. /, subtotal],
  [
    "cargo test",
    /^test (\S+) \.\.\. FAILED/,
    ([, path = ""]) => ({ ...FAILED, ...failure(path.split("::").at(-1), []) }),
  ],
  [
    "cargo test",
    /^thread '([^']+)'.* panicked at ([^:]+):(\d+)/,
    ([, name = "", path = "", line], context) =>
      failure(name.split("::").at(-1), until(following(context, 6), /^(?:note: |$)/), { path, line: Number(line) }),
  ],
  ["cargo nextest", /^Summary \[.{0,20}\] +\d+(?:\/\d+)? tests? run: /, summary],
  [
    "cargo nextest",
    /^FAIL \[.{0,20}\] .* (\S+)$/,
    ([, path = ""]) => ({ ...FAILED, ...failure(path.split("::").at(-1), []) }),
  ],
  [
    "deno test",
    /^(.+) => (\S+\.[cm]?[jt]sx?):(\d+):\d+$/,
    ([, name, path = "", line], context) =>
      failure(name, until(following(context, 20), / => \S+:\d+$|^FAIL/), { path, line: Number(line) }),
  ],
  ["deno test", /^(?:ok|FAILED) \| \d+ passed/, summary],
  [
    "bun test",
    /^\d+ (?:pass|fail|skip|todo)$/,
    (_, { line }) => {
      // The number passed may have been cut off above a nought.
      const { passed, failed, skipped } = numbersFirst(line);
      return line.endsWith("pass") ? { passed, ends: "run" } : { failed, skipped };
    },
  ],
  [
    "bun test",
    /^\d+ errors?$/,
    (_, context) => (preceding(context, 2).some((line) => /^\d+ fail$/.test(line)) ? FAILED : undefined),
  ],
  [
    "bun test",
    /^Ran ([1-9]\d*) tests? across (\d+)/,
    ([, tests, files], context) => {
      const above = preceding(context, 6);
      const passed = above.includes("0 fail") && !above.includes("0 pass");
      return { others: [Number(tests), Number(files)], verdict: passed ? "ok" : undefined };
    },
  ],
  ["bun test", /^(\S+[._](?:test|spec)\.[jt]sx?):$/, ([, shown]) => ({ shown })],
  [
    "bun test",
    /^\(fail\) (.+)/,
    ([, title], context) => {
      const above = since(preceding(context, 60), /^\((?:fail|pass|skip)\) |^\S+\.[jt]sx?:$|tests? failed:$/);
      // The source line that failed stands above a caret.
      const caret = above.lastIndexOf("^");
      return { ...FAILED, ...failure(title, above.slice(caret > 0 ? caret - 1 : -12)) };
    },
  ],
  [
    "pytest",
    /^=* ?\d+ (?:passed|failed|skipped|errors?|deselected|xfailed|xpassed|warnings?)(?:, \d+ [a-z ]{1,20}){0,8} in [\d.]+ ?s(?:econds)?(?: \([\d:]+\))?(?: =+)?$/,
    (match, context) => ({
      ...summary(match, context),
      verdict: /xfailed|xpassed/.test(context.line) ? "ok" : undefined,
    }),
  ],
  [
    "pytest",
    /^(FAILED|ERROR) (\S+\.py)(?:::(?:\w+::)*(\w+)\S*)?(?:.* - (.*))?/,
    ([, , path = "", name, message], context) => ({
      ...FAILED,
      // Without the heading of its section, the lines above are the only account of it.
      ...failure(
        name,
        [
          ...(preceding(context, 1)[0]?.startsWith(path)
            ? preceding(context, 12).filter((line) => PYTEST_DETAIL.test(line))
            : []),
          message ?? "",
        ],
        { path },
      ),
      ...(name === undefined && { trouble: "unloaded" }),
    }),
  ],
  [
    "pytest",
    /^_{1,100} (?:\w+\.)?(test\w*)(?:\[.*\])? _+$/,
    ([, name], context) =>
      failure(
        name,
        until(following(context, 150), /^(?:_+ \S.* _+|=+ .*)$/).filter((line) => PYTEST_DETAIL.test(line)),
      ),
  ],
  [
    "pytest",
    /^(\S+\.py)(?: [.sxXFE]+(?: +\[ *\d+%\])?$|::(?:\w+::)*(\w+)\S* (PASSED|FAILED|SKIPPED))/,
    ([, path = "", name, verdict]) =>
      verdict === "FAILED"
        ? { ...FAILED, ...failure(name, [], { path }) }
        : { shown: path, ...(verdict === "PASSED" && { listed: "test" }) },
  ],
  // With -qq, the dots are all that it prints.
  [
    "pytest",
    /^[.sxXFE]+ +\[ *(\d+)%\]$/,
    ([line, share]) => ({
      verdict: /[FE]/.test(line) ? "failed" : share === "100" && line.includes(".") ? "ok" : undefined,
    }),
  ],
  [
    "bin/test",
    /^_{1,100} (\S+\.py):(\w+) _+$/,
    ([, path = "", name], context) => failure(name, until(following(context, 20), /^[_=]{3}/), { path }),
  ],
  ["bun test", /^# Unhandled error between tests/, (_, context) => failure(undefined, following(context, 10).slice(1))],
  ["pytest", /^ImportError while loading conftest/, { ...FAILED, trouble: "unloaded" }],
  [
    "playwright test, mocha, pytest",
    /^=* ?\d+ (passed|failed|passing|failing|skipped|pending|flaky)(?:, \d+ [a-z ]{1,20}){0,8}(?: \([\d.]+ ?m?[sm]?\))?(?: =+)?$/,
    ([, word], { line }) => {
      const { passed, failed, skipped } = numbersFirst(line);
      return word?.startsWith("pass") || passed
        ? { passed, failed, skipped, ...(word !== "flaky" && { ends: "run" }) }
        : { failed, skipped };
    },
  ],
  [
    "playwright test",
    /^(?:\d+\) |✘ +\d+ )(?:\[[^\]]+\] › )?(\S+):(\d+):\d+ › (.*?)[ ─]{0,200}$/,
    ([, path = "", line, title], context) =>
      failure(title, until(following(context, 20), /^(?:\d+\) |[✓✘] |\d+ failed)/), { path, line: Number(line) }),
  ],
  ["playwright test", /^✓ +\d+ (?:\[[^\]]+\] › )?(\S+):\d+:\d+ › /, ([, shown]) => ({ shown, listed: "test" })],
  [
    "bin/test",
    /^=* ?tests finished: /,
    (_, { line }) => ({ ...numbersFirst(line), failed: before(line, "failed|exceptions"), ends: "run" }),
  ],
  [
    "node --test",
    /^[ℹ#] (pass|fail|skipped|cancelled) +(\d+)$/,
    ([, word, count]) =>
      word === "pass"
        ? { passed: Number(count), ends: "run" }
        : { [word === "skipped" ? "skipped" : "failed"]: Number(count) },
  ],
  [
    "node --test, bats, tap",
    /^not ok \d+ (?:- )?(.+)/,
    ([, title = ""], context) =>
      /# (?:TODO|SKIP)/i.test(title)
        ? undefined
        : { ...FAILED, ...failure(title, until(following(context, 20), /^(?:(?:not )?ok \d|\.\.\.$)/)) },
  ],
  [
    "bats, tap",
    /^ok (\d+) \S/,
    ([, number], context) => ({
      listed: "test",
      ...(Number(number) <= 2000 &&
        !following(context, 1)[0]?.startsWith("ok ") &&
        preceding(context, 2000).includes(`1..${number}`) && { verdict: "ok", ends: "part" }),
    }),
  ],
  ["pytest", /^(\S+\.py):(\d+): AssertionError$/, FAILED],
  [
    "",
    /^Test (?:Results|Summary): \d+ (?:passed|failed)/,
    (_, { line }) => ({ ...numbersFirst(line), ends: "part", isLoose: true }),
  ],
  [
    "node --test, vitest, jest",
    /^[✖×✕] (.+ \(?[\d.]+ ?ms\)?)$/,
    ([, title], context) =>
      failure(title, [
        ...preceding(context, 1).filter((line) => line.startsWith("test at")),
        ...until(following(context, 10), /^[✖×✕✔✓ℹ▶]/),
      ]),
  ],
  ["unittest", /^Ran (\d+) tests? in [\d.]+s$/, unittest],
  ["unittest", /^FAILED \((?:failures|errors|unexpected successes)=/, FAILED],
  [
    "unittest",
    /^(?:FAIL|ERROR): (\w+) \([\w.]+\)/,
    ([, name], context) => ({
      ...FAILED,
      ...failure(name, until(following(context, 30).slice(1), /^(?:={9}|Ran \d|(?:FAIL|ERROR): )/).slice(-12)),
    }),
  ],
  ["go test", /^ok\s+\S+\s.{0,60}\[no tests to run\]|^\?\s+\S+\s+\[no test files\]/, NOTHING],
  ["go test", /^ok\s+(\S+)\s+(?:[\d.]+s|\(cached\))/, ([, shown]) => ({ verdict: "ok", ends: "part", shown })],
  [
    "go test",
    /^--- PASS: (\S+)/,
    ([, name = ""]) =>
      name.includes("/") ? { listed: "subtest", parent: name.slice(0, name.lastIndexOf("/")) } : { listed: "test" },
  ],
  // A bare PASS is printed for an empty run too, and by scripts.
  [
    "go test",
    /^PASS$/,
    (_, context) => (preceding(context, 1)[0]?.startsWith("--- PASS") ? { verdict: "ok", ends: "part" } : undefined),
  ],
  ["go test", /^--- SKIP: /, { skipped: 1 }],
  ["go test", /^--- FAIL: (\S+)/, goFailure],
  ["go test", /^FAIL\s+\S+\s+\[(?:build|setup) failed\]$/, { ...FAILED, trouble: "unloaded" }],
  ["go test", /^FAIL(?:$|\s+(\S+)\s+[\d.]+s$)/, ([, shown]) => ({ ...FAILED, shown })],
  [
    "go test",
    /^DONE (\d+) tests?/,
    ([, total], { line }) => fromTotal(total, before(line, "failures?|errors?"), before(line, "skipped")),
  ],
  ["go test", /^=== FAIL: \S+ (\S+)/, goFailure],
  ["mvn", /^Tests run: \d+, .*Time elapsed/, (_, { line }) => (after(line, "failures|errors") > 0 ? FAILED : {})],
  ["mvn", /^Tests run: (\d+), Failures: /, labelled],
  [
    "mvn",
    /^(?:[\w.]+\.)?(\w+)(?:\([\w.]+\))? +(?:-- )?Time elapsed.*<<< (?:FAILURE|ERROR)!/,
    ([, name], context) => failure(name, following(context, 6)),
  ],
  [
    "mvn",
    /^(\w+(?:Tests?|IT))\.(\w+):(\d+)\S* (.*)/,
    ([, group, name, line, message = ""], { label }) =>
      label === "ERROR" ? failure(name, [message], { path: `${group}.java`, line: Number(line) }) : undefined,
  ],
  [
    "gradle",
    /^(\d+) tests? completed, /,
    ([, total], { line }) => fromTotal(total, before(line, "failed"), before(line, "skipped")),
  ],
  ["gradle", /^> Task \S*:test\w* FAILED/, FAILED],
  ["gradle", /^(?:> Task )?\S*:test (?:NO-SOURCE|SKIPPED)/, NOTHING],
  ["gradle", /^> Task \S*:test(?: UP-TO-DATE| FROM-CACHE)?$/, { verdict: "ok", ends: "part" }],
  [
    "gradle",
    /^\w+ > (.+?)(?:\(\))? FAILED$/,
    ([, name], context) => ({ ...FAILED, ...failure(name, following(context, 2)) }),
  ],
  ["dotnet test", /^[^!:]{2,30}! +[-–] [^:]{2,30}: +(\d+), [^:]{2,30}: +(\d+), [^:]{2,30}: +(\d+)/, dotnet],
  [
    "dotnet test",
    /^Test summary: /,
    (_, { line }) => ({
      passed: after(line, "succeeded"),
      failed: after(line, "failed"),
      skipped: after(line, "skipped"),
      ends: "run",
    }),
  ],
  [
    "Invoke-Pester",
    /^Tests Passed: \d+, Failed: /,
    (_, { line }) => ({
      passed: after(line, "Passed"),
      failed: after(line, "Failed"),
      skipped: after(line, "Skipped"),
      ends: "run",
    }),
  ],
  ["dotnet test", /^Test Run Successful\.|^Execução de Teste Bem-sucedida/, { verdict: "ok" }],
  ["dotnet test", /^Test Run Failed\.|^Falha na Execução de Teste/, FAILED],
  [
    "dotnet test",
    /^(?:Failed|Com falha|Con error|Fehler|Échoué|失败|失敗) [\w.+]+\.(\w+)(?:\(.*\))? \[[^\]]+\]$/,
    ([, name], context) => ({ ...FAILED, ...failure(name, following(context, 8)) }),
  ],
  [
    "dotnet test",
    /^(?:\[xUnit[^\]]*\] +)?[\w.+]+\.(\w+)(?:\(.*\))? \[FAIL\]$/,
    ([, name]) => ({ ...FAILED, ...failure(name, []) }),
  ],
  [
    "rspec, mix test, jasmine, rails test, bats",
    /^(?:\d+ doctests?, )?(\d+) (?:examples?|tests?|specs?|runs), (?:\d+ assertions, )?\d+ failures?/,
    ([, total], { line }) =>
      fromTotal(total, before(line, "failures?|errors?"), before(line, "pending|skipped|skips|excluded")),
  ],
  [
    "rspec",
    /^rspec (?:\.\/)?(\S+):(\d+) # (.+)/,
    ([, path = "", line, name], context) => {
      const above = since(preceding(context, 400), new RegExp(`^\\d+\\) ${(name as string).replace(/\W/g, ".")}$`));
      return failure(name, above.length < Math.min(400, context.at) ? until(above, /^(?:\d+\) |Finished)/) : [], {
        path,
        line: Number(line),
      });
    },
  ],
  [
    "rails test",
    /^[\w:]+#(test_\S+?)(?: \[(\S+):(\d+)\])?:$/,
    ([, name, path, line], context) =>
      failure(name, until(following(context, 8), /^$/), path ? { path, line: Number(line) } : {}),
  ],
  [
    "pest",
    /^FAILED +Tests\\\S+ > (.+?)(?: {2}.*)?$/,
    ([, title], context) => ({
      ...FAILED,
      ...failure(title, until(following(context, 20), /^(?:FAILED |Tests: |──)/)),
    }),
  ],
  ["mix test", /^\d+\) test (.+) \([\w.]+\)$/, ([, name], context) => failure(name, following(context, 6))],
  ["phpunit", /^(?:OK \(|Tests: )(\d+)(?: tests?, |, Assertions: )/, labelled],
  ["phpunit", /^\d+\) [\w\\]+::(\w+)/, ([, name], context) => failure(name, following(context, 6))],
  [
    "mocha",
    /^\d+\) \S/,
    (_, context) => {
      if (!preceding(context, 300).some((line) => /^\d+ failing$/.test(line))) return undefined;
      // The groups stand one to a line, and a colon ends the test's own name.
      const title = until([context.line.replace(/^\d+\) /, ""), ...following(context, 6)], /^$/).find((line) =>
        line.endsWith(":"),
      );
      return title ? failure(title.slice(0, -1), until(following(context, 20), /^\d+\) /)) : undefined;
    },
  ],
  [
    "devtools::test",
    /^\[ FAIL \d+ \| WARN \d+ \| SKIP \d+ \| PASS \d+ \]/,
    // Some reporters print it again after each test.
    (_, context) =>
      following(context, 1)[0]?.startsWith("[ FAIL")
        ? undefined
        : {
            passed: after(context.line, "PASS"),
            failed: after(context.line, "FAIL"),
            skipped: after(context.line, "SKIP"),
            ends: "run",
          },
  ],
  [
    "devtools::test",
    /^(?:[─-]+ )?(?:\d+\. )?(?:Failure|Error|FAILURE:|ERROR:) \(?'?([^:']+\.[Rr]):(\d+):\d+'?(?:\): (.*?))?[ ─-]{0,200}$/,
    ([, path = "", line, name], context) => ({
      ...FAILED,
      ...failure(name, until(following(context, 6), /^$/), { path, line: Number(line) }),
    }),
  ],
  [
    "ctest",
    /^\d+ - (?:\w+\.)?(\S+) \((?:Failed|Timeout|SEGFAULT|\w+ aborted)\)/,
    ([line, name], context) => {
      const above = preceding(context, 400);
      const start = above.lastIndexOf(`[ RUN      ] ${line.split(" ")[2]}`);
      return failure(name, start < 0 ? [] : until(above.slice(start + 1, start + 20), /^\[ /));
    },
  ],
  [
    "ctest",
    /^\d+% tests passed, (\d+) tests? failed out of (\d+)/,
    ([, failures, total]) => fromTotal(total, Number(failures), 0),
  ],
  [
    "swift test, xcodebuild",
    /^Executed (\d+) tests?, with /,
    // Each suite has such a line, and the outermost comes last.
    ([, total], context) =>
      following(context, 3).some((line) => /^(?:Executed \d|Test Suite )/.test(line))
        ? undefined
        : fromTotal(total, before(context.line, "failures?"), before(context.line, "tests? skipped")),
  ],
  [
    "swift test, xcodebuild",
    /^(\S+\.swift):(\d+): error: (?:-\[\S+ |\w+\.)(\w+)\]? : (.*)/,
    ([, path = "", line, name, message = ""]) => ({
      ...FAILED,
      ...failure(name, [message], { path, line: Number(line) }),
    }),
  ],
  [
    "swift test, xcodebuild",
    /^\S{1,2} +Test run with (\d+) tests? .*(passed|failed) after/,
    ([, total, word]) => (word === "passed" ? fromTotal(total, 0, 0) : FAILED),
  ],
  [
    "swift test, xcodebuild",
    /^\S{1,2} +Test "?(.+?)(?:"|\(\S*\)) recorded an issue.*? at (\S+\.swift):(\d+):\d+: (.*)/,
    ([, name, path = "", line, message = ""]) => ({
      ...FAILED,
      ...failure(name, [message], { path, line: Number(line) }),
    }),
  ],
  [
    "flutter test, dart test",
    /^\d\d:\d\d \+\d+(?: ~\d+)? -\d+: (?:(\S+\.dart): )?(.+) \[E\]$/,
    ([, path, name], context) => ({
      ...FAILED,
      ...failure(name, until(following(context, 12), /^\d\d:\d\d /), path ? { path } : {}),
    }),
  ],
  [
    "bazel test",
    /^Executed \d+ out of (\d+) tests?: /,
    ([, total], { line }) => fromTotal(total, before(line, "fails?"), before(line, "w\\w+ skipped")),
  ],
  [
    "sbt",
    /^Tests: succeeded (\d+), failed (\d+)/,
    ([, passed, failed]) => ({ passed: Number(passed), failed: Number(failed), ends: "part" }),
  ],
  [
    "karma, ng test",
    /^TOTAL: (?:(\d+) FAILED, )?(\d+) SUCCESS/,
    ([, failed, passed]) => ({ passed: Number(passed), failed: Number(failed ?? 0), ends: "run" }),
  ],
  ["cypress run", /^✖ +\d+ of \d+ failed \(/, FAILED],
  ["cypress run", /^✔ +All specs passed! +\S+ +\d+ +(\d+)/, ([, all]) => ({ verdict: "ok", others: [Number(all)] })],
  ["cucumber", /^\d+ scenarios? \(\d+ [a-z]/, summary],
  [
    "prove",
    /^Result: (PASS|FAIL)$/,
    ([, word], context) => {
      const [, total] = /^Files=\d+, Tests=(\d+)/.exec(preceding(context, 1)[0] ?? "") ?? [];
      if (total === undefined) return undefined;
      return word === "PASS" ? fromTotal(total, 0, 0) : { ...FAILED, ends: "run" };
    },
  ],
  ["behave", /^\d+ scenarios? passed, \d+ failed/, summary],
  ["robot", /^\d+ tests?, \d+ passed, \d+ failed/, subtotal],
  ["forge test", /^Ran \d+ test suites?.{0,60}: \d+ tests? passed, \d+ failed/, summary],
  ["ginkgo", /^(?:SUCCESS|FAIL)! -- \d+ Passed \| \d+ Failed/, subtotal],
  ["terraform test, tofu test", /^(?:Success|Failure)! \d+ passed, \d+ failed/, summary],
  ["busted", /^\d+ success(?:es)? \/ \d+ failures? \/ \d+ errors?/, summary],
  ["gleam test", /^\d+ passed, no failures$/, summary],
  [
    "lein test",
    /^Ran (\d+) tests containing \d+ assertions/,
    ([, total], context) => {
      const [counts = ""] = following(context, 1);
      return /^\d+ failures, /.test(counts) ? fromTotal(total, before(counts, "failures|errors"), 0) : undefined;
    },
  ],
  [
    "meson test",
    /^Ok: +(\d+)$/,
    ([, passed], context) => {
      const failed = following(context, 2).find((line) => /^Fail: +\d+$/.test(line));
      return failed ? { passed: Number(passed), failed: after(failed, "Fail"), ends: "run" } : undefined;
    },
  ],
  ["catch2", /^test cases: +\d+ \|/, summary],
  ["catch2", /^All tests passed \(\d+ assertions? in (\d+) test case/, ([, total]) => fromTotal(total, 0, 0)],
  [
    "googletest",
    /^\[ {2}(PASSED|FAILED) {2}\] (\d+) tests?[.,]/,
    // Below ctest, each test is a program of its own, and ctest sums them up.
    ([, word = "", count], context) =>
      following(context, 400).some((line) => line.includes("% tests passed"))
        ? undefined
        : { [word.toLowerCase()]: Number(count), ends: "part" },
  ],
  ["zig test", /^\d+ passed; \d+ skipped; \d+ failed\.$/, summary],
  [
    "zig build test",
    /^Build Summary: .* (\d+)\/\d+ tests passed(.*)/,
    ([, passed, rest = ""]) => ({ ...numbersFirst(rest), passed: Number(passed), ends: "run" }),
  ],
  [
    "go test",
    /^\{"Time":"[^"]*","Action":"fail","Package":"[^"]*"(?:,"Test":"([^"]+)")?/,
    ([, name]) => ({ ...FAILED, ...(name && failure(name, [])) }),
  ],
  [
    "xcodebuild",
    /^\*\* TEST (?:EXECUTE )?(SUCCEEDED|FAILED) \*\*/,
    ([, word]) => ({ verdict: word === "FAILED" ? "failed" : "ok" }),
  ],
  [
    "flutter test, dart test",
    /^\d\d:\d\d \+(\d+)(?: ~(\d+))?(?: -(\d+))?: (?:All tests passed!|Some tests failed)/,
    ([, passed, skipped, failed]) => ({
      passed: Number(passed),
      skipped: Number(skipped ?? 0),
      failed: Number(failed ?? 0),
      ends: "run",
    }),
  ],
  [
    "uvu",
    /^Passed: +(\d+)$/,
    // It prints no number of failures.
    ([, passed], context) => {
      const around = `${preceding(context, 1)} ${following(context, 2).join(" ")}`;
      const [, total, skipped] = /^Total: +(\d+) Skipped: +(\d+) Duration: /.exec(around) ?? [];
      const failed = Number(total) - Number(passed);
      return total ? { passed: Number(passed), failed, skipped: Number(skipped), ends: "run" } : undefined;
    },
  ],
  [
    "",
    /^(?:Passed|Aprovados): +(\d+)$/,
    ([, passed], context) =>
      [...preceding(context, 2), ...following(context, 2)].some((line) => /^(?:Failed|Total)/.test(line))
        ? { passed: Number(passed), ends: "part", isLoose: true }
        : undefined,
  ],
  ["", /^(?:Failed|Com falha): +(\d+)$/, ([, failed]) => ({ failed: Number(failed), isLoose: true })],
  [
    "",
    /^Passed: (\d+)[,| ]+Failed: (\d+)/,
    ([, passed, failed]) => ({ passed: Number(passed), failed: Number(failed), ends: "part", isLoose: true }),
  ],
  [
    "",
    /^[^\d]{0,30}\d+ (?:tests? )?passed[,;|/ ]+\d+ failed\b/,
    (_, { line }) => ({ ...numbersFirst(line), ends: "part", isLoose: true }),
  ],
  [
    "",
    /^[^\d]{0,30}(\d+)\/(\d+) (?:tests? |checks? )?passed\b/,
    ([, passed, total]) => ({
      passed: Number(passed),
      failed: Math.max(0, Number(total) - Number(passed)),
      ends: "part",
      isLoose: true,
    }),
  ],
  [
    "",
    /^\W{0,4}All (\d+ )?(?:\w+ ){0,4}tests passed\W{0,4}$/,
    ([, count]) => ({ verdict: "ok", ...(count && { others: [Number(count)] }), isLoose: true }),
  ],
  ["ava", /^(\d+) tests? (passed|failed)$/, ([, count, word = ""]) => ({ [word]: Number(count), ends: "run" })],
  [
    "",
    /^(?:=+ )?(?:[Ee]rror: )?(?:No test files found|No tests? (?:found|to run|executed|is available|matches|were found)|no tests ran|(?:NX +)?No tasks were (?:run|executed)|Tests are skipped|Ran 0 tests|No test modules found|The following filters did not match)/,
    NOTHING,
  ],
];

export const TEST_ROWS: readonly Row[] = rows.map(([runners, pattern, read]) => [runners, "tests", pattern, read]);
