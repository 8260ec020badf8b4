// One simple command, understood by its name: which program or task it starts, and what that does.
import { once } from "../../core/patterns.ts";
import { remembered } from "../../core/remembered.ts";
import type { CheckKind } from "../deed.ts";
import { baseName, resolvePath } from "../paths.ts";
import type { Command } from "../shell/script.ts";
import { Names } from "./names.ts";
import { type Doing, INTERPRETERS, LAUNCHERS, PROGRAMS, TASK_NAMES, TASK_RUNNERS, WRAPPERS } from "./table.ts";

/** A project's own account of its commands, such as `{"mise ci": ["tests", "lint"]}`. */
export type Commands = Readonly<Record<string, readonly CheckKind[]>>;

export interface Step {
  readonly command: Command;
  /** The name in the table, the task, or the script. */
  readonly program: string;
  /** The words after that name. */
  readonly args: readonly string[];
  readonly does: readonly Doing[];
  /** What a task or a script does is only a guess from its name, and it may start anything else. */
  readonly via: "command" | "task" | "script";
  readonly languages?: readonly string[] | undefined;
  /** The packages of a workspace that it is limited to. */
  readonly packages: readonly string[];
  /** The source of a program that the line itself holds. */
  readonly source?: string | undefined;
  readonly directory: string;
  readonly env: readonly string[];
}

type Meaning = Pick<Step, "program" | "args" | "does"> &
  Partial<Pick<Step, "via" | "languages" | "packages" | "source">>;

const programs = once(
  () => new Names(PROGRAMS.map(([names, does, languages]) => [names, { does, languages: languages?.split(" ") }])),
);
const launchers = once(
  () =>
    new Names(LAUNCHERS.map(([names, valued = "", operands = 0]) => [names, { valued: valued.split(" "), operands }])),
);

const ASKS_ONLY =
  /^(?:--version|--help|--collect-only|--co|--fixtures|--markers|--listTests|--list-tests|--list|-list|--dry-run|--showConfig|--print-config|--init)(?:=|$)/;
const ALIASES: Readonly<Record<string, string>> = {
  mvnw: "mvn",
  gradlew: "gradle",
  "docker-compose": "docker compose",
};
/** Options before a subcommand or a task whose value is a folder, or a package. */
const FOLDER_OPTION = /^(?:-C|--cwd|--dir|--prefix|--directory|--cd)(?:=|$)/;
const PACKAGE_OPTION = /^(?:--filter|-F|--workspace|workspace|--scope|--projects?)(?:=|$)/;

export const languagesOf = (program: string | undefined): readonly string[] | undefined =>
  programs().get(program ?? "")?.languages;

export const isFormatter = (program: string): boolean => programs().get(program)?.does[0] === "format";

export const isCheck = (doing: Doing): doing is CheckKind => /^(?:tests|build|types|lint|ci)$/.test(doing);

/** A line such as `make lint test` is one command and several steps. */
export function stepsOf(command: Command, commands?: Commands): Step[] {
  const place = { directory: command.directory, packages: [] as string[], env: [...command.env] };
  const words = unwrapped(command.words.slice(0, 400), place);
  const own = commands && (ownChecks(command.words, commands) ?? ownChecks(words, commands));
  return (own ? [own] : meaningsOf(words, command, place)).map((meaning) => ({
    command,
    program: meaning.program,
    args: meaning.args,
    does: meaning.does,
    via: meaning.via ?? "command",
    languages: meaning.languages,
    packages: meaning.packages ?? place.packages,
    source: meaning.source,
    directory: place.directory,
    env: place.env,
  }));
}

/** The longest of the project's commands with which the words begin. */
function ownChecks(words: readonly string[], commands: Commands): Meaning | undefined {
  const plain = (all: readonly string[]): string[] =>
    all.filter((word, at) => at !== 1 || word !== "run").map((word) => word.replace(/^\.\//, ""));
  let best: Meaning | undefined;
  for (const [line, does] of Object.entries(commands)) {
    const [own, typed] = [plain(line.trim().split(/\s+/)), plain(words)];
    const args = typed.slice(own.length);
    if (own.every((word, at) => word === typed[at]) && (!best || args.length < best.args.length))
      best = {
        program: own.length === 2 && Object.hasOwn(TASK_RUNNERS, own[0] as string) ? (own[1] as string) : own.join(" "),
        args,
        does,
        via: "task",
      };
  }
  return best;
}

interface Place {
  directory: string;
  packages: string[];
  env: string[];
}

const programName = remembered((word) => {
  const name = baseName(word.slice(-300).replace(/(?<=.)@[\w.^~-]{1,20}$/, "")).replace(/\.(?:exe|cmd|bat)$/i, "");
  // A project's own `bin/test` is not the shell's `test`.
  if (/^(?:test|build)$/.test(name) && word.includes("/")) return word.endsWith("bin/test") ? "bin/test" : word;
  return Object.hasOwn(ALIASES, name) ? (ALIASES[name] as string) : name;
});

/** The words without launchers, and without the options that only say where to run. */
function unwrapped(all: readonly string[], place: Place): string[] {
  let words = [...all];
  for (let round = 0; round < 20 && words.length > 0; round++) {
    if (/^[A-Za-z_]\w*=/.test(words[0] as string)) {
      place.env.push(words.shift() as string);
      continue;
    }
    const program = programName(words[0] as string);
    words = [...(program === "docker compose" ? program.split(" ") : [program]), ...words.slice(1)];
    if (
      program === "git" ||
      program === "gh" ||
      program === "go" ||
      program === "cargo" ||
      Object.hasOwn(TASK_RUNNERS, program)
    )
      takePlace(words, place);
    const rest = launched(words);
    if (!rest) return words;
    // A launcher has no shell, so its `test` is a script of the project's.
    words = rest[0] === "test" && words[1] === "run" ? ["./test", ...rest.slice(1)] : rest;
  }
  return words;
}

function launched(words: readonly string[]): string[] | undefined {
  const [program = "", second = ""] = words;
  if (program === "command" && /^-[vV]$/.test(second)) return ["which"];
  if (program === "rtk" && second === "lint")
    return words.length > 2 && !words[2]?.startsWith("-") ? words.slice(2) : ["eslint"];
  if (WRAPPERS.test(program) && words.includes("--") && (program !== "mise" || /^(?:exec|x)$/.test(second)))
    return [...(program === "gotestsum" ? ["go", "test"] : []), ...words.slice(words.indexOf("--") + 1)];
  if (/^(?:python[\d.]*|py)$/.test(program) && words.slice(1, 5).includes("-m"))
    return words.slice(words.indexOf("-m") + 1);
  if (program === "xargs") {
    const at = words.findIndex(
      (word, at) => at > 0 && !word.startsWith("-") && !/^-[InPLd]$/.test(words[at - 1] as string),
    );
    return at < 0 ? ["echo"] : [...words.slice(at), "$@"];
  }
  const action = program === "find" ? words.findIndex((word) => /^-exec(?:dir)?$/.test(word)) : -1;
  if (action > 0)
    return words
      .slice(action + 1)
      .map((word) => (word === "{}" ? "$@" : word))
      .filter((word) => !/^[;+]$/.test(word));
  const found = launchers().longest(words);
  if (!found) return undefined;
  const [, { valued, operands }, count] = found;
  let at = count;
  while (words[at]?.startsWith("-")) at += valued.includes(words[at] as string) ? 2 : 1;
  return at + operands < words.length ? words.slice(at + operands) : undefined;
}

/** Takes `-C folder`, `--filter package` and the like out of the words. */
function takePlace(words: string[], place: Place): void {
  const [program] = words;
  const isTaskRunner = Object.hasOwn(TASK_RUNNERS, program as string) && !(program === "bun" && words[1] === "test");
  for (let at = 1; at < words.length && words[at] !== "--"; ) {
    const word = words[at] as string;
    const isPackage = isTaskRunner && (PACKAGE_OPTION.test(word) || (program === "npm" && word === "-w"));
    const isSetting = (program === "git" && word === "-c") || (program === "gh" && /^(?:-R|--repo)$/.test(word));
    if (FOLDER_OPTION.test(word) || isPackage || isSetting) {
      const value = word.includes("=") ? (words.splice(at, 1)[0] as string).split("=")[1] : words.splice(at, 2)[1];
      if (isPackage) place.packages.push(value ?? "");
      else if (isSetting) place.env.push(value ?? "");
      else place.directory = resolvePath(place.directory, value ?? "");
    } else if (
      at === 1 &&
      /^(?:--no-pager|--no-optional-locks|--git-dir=.*|--silent|--bun|-s|-r|-w|--recursive|\+[\w.-]+)$/.test(word)
    )
      words.splice(at, 1);
    // The options of a task are its own, except with the runners that take theirs anywhere.
    else if (isTaskRunner && (word === "run" || /^(?:npm|turbo|nx|lerna|g?make)$/.test(program as string))) at++;
    else break;
  }
}

function meaningsOf(words: readonly string[], command: Command, place: Place): Meaning[] {
  const [program = "", ...args] = words;
  const asksOnly =
    args.some((word) => ASKS_ONLY.test(word)) ||
    /^(?:ctest -N|[tn]ox -l)$/.test(`${program} ${args.at(-1)}`) ||
    (args.length === 1 && /^(?:-h|-V|version|help)$/.test(args[0] as string) && program !== "changeset");
  if (program === "" || asksOnly) return [{ program: asksOnly ? `${program} --help` : "", args: [], does: [] }];
  const known = tabled(words);
  if (known) return program === "tox" || program === "nox" ? environments(known) : [known];
  if (program === "source" || program === ".")
    return [
      { program, args, does: /activate|env|rc|profile|nvm|conda/.test(args[0] ?? "") ? [] : ["opaque"], via: "script" },
    ];
  const operand = args.find((word) => !word.startsWith("-"));
  const runsFile =
    /\.[cm]?[jt]sx?$/.test(args[args[0] === "run" ? 1 : 0] ?? "") || /^(?:-e|--eval|eval)$/.test(args[0] ?? "");
  if (Object.hasOwn(TASK_RUNNERS, program) && !runsFile) return tasks(words, command, place);
  if (INTERPRETERS.test(program)) return [interpreted(program, args, command)];
  if (
    /^(?:status|show|list|ls|info|logs|search|whoami)$/.test(operand ?? "") ||
    (program === "aws" && /^(?:list|get|describe|ls)/.test(args[1] ?? ""))
  )
    return [{ program, args, does: ["query"] }];
  return [script(program, args)];
}

/** The table's row for some words. Maven, Gradle and Xcode take their goals in any place. */
function tabled(words: readonly string[]): Meaning | undefined {
  const [program = "", ...rest] = words;
  const goalOf = (word: string): string =>
    /(?:^|:)(assemble|compile)/.exec(word)?.[1] ??
    (/(?:^|:)(?:lint(?!Fix)|detekt|ktlint\w*Check|(?:checkstyle|spotless|pmd|spotbugs)(?!.*[aA]pply))/.test(word)
      ? "lint"
      : undefined) ??
    (/[tT]est$/.test(word) ? "test" : word.slice(word.lastIndexOf(":") + 1));
  if (/^(?:mvn|gradle|sbt|xcodebuild)$/.test(program)) {
    const goals = rest.filter(
      (word, at) => /^[\w:]+$/.test(word) && !/^-(?:x|scheme|pl)$|^--tests$/.test(rest[at - 1] ?? ""),
    );
    const rows = goals.flatMap((goal) => {
      const row = programs().get(`${program} ${goalOf(goal)}`);
      return row ? [{ ...row, goal }] : [];
    });
    const row = rows.find(({ does }) => does.includes("tests")) ?? rows[0];
    if (row) {
      const skips = /(?:^| )(?:-DskipTests|-Dmaven\.test\.skip|-x test)/.test(rest.join(" "));
      const module = program === "mvn" ? undefined : /^:?(.+):\w+$/.exec(row.goal)?.[1];
      const args = [...rest.filter((word) => !goals.includes(word)), ...(module ? [module] : [])];
      const asked = [...new Set([row, ...rows].flatMap(({ does }) => does))];
      const does = skips && program === "gradle" ? asked.filter((doing) => doing !== "tests") : asked;
      return { program, args, languages: row.languages, does };
    }
  }
  const ordered =
    /^(?:node|tsx)$/.test(program) && rest.includes("--test")
      ? [program, "--test", ...rest.filter((word) => word !== "--test")]
      : words;
  const found = programs().longest(ordered);
  if (!found) return undefined;
  const [name, { does, languages }, count] = found;
  const args = ordered.slice(count);
  // What is no command of git's own is an alias.
  if (name === "git" && /^(?!add|mv|rm|tag|gc|init|help|fsck|lfs)[a-z]{1,4}$/.test(args[0] ?? ""))
    return script(`git ${args[0]}`, args.slice(1));
  if (name === "go install" && args.some((word) => word.includes("@"))) return { program: name, args, does: [] };
  const onlyCompiles = /^(?:go|cargo) test$/.test(name) && args.some((word) => word === "--no-run" || word === "-c");
  return { program: name, args, languages, does: onlyCompiles ? ["build"] : does };
}

/** `tox -e lint,py312` runs tasks. */
function environments(tox: Meaning): Meaning[] {
  const at = tox.args.findIndex((word) => word === "-e" || word === "-s");
  if (at < 0) return [{ ...tox, via: "task" }];
  return (tox.args[at + 1] ?? "").split(",", 10).map((name) => task(name, tox.args.slice(at + 2)));
}

function task(name: string, args: readonly string[]): Meaning {
  const doing =
    /\.\w{1,3}$/.test(name) && !/^py\d/.test(name)
      ? undefined
      : TASK_NAMES.find(([pattern]) => pattern.test(name.slice(0, 80)))?.[1];
  return { program: name, args, does: [doing ?? "opaque"], via: "task" };
}

function tasks([runner = "", ...words]: readonly string[], command: Command, place: Place): Meaning[] {
  const takesSeveral = /^(?:g?make|turbo|rake|nx)$/.test(runner);
  const isNamed = /^(?:run|run-script|run-many|affected|task)$/.test(words[0] ?? "");
  const rest = words.slice(isNamed ? 1 : 0);
  const end = rest.includes("--") ? rest.indexOf("--") : rest.length;
  const names = rest.slice(0, end).filter((word, at) => !/^-|=|^\d+$/.test(word) && rest[at - 1] !== "-f");
  const [first] = names;
  if (first === undefined)
    return [
      runner.endsWith("make")
        ? task("build", [])
        : { program: runner, args: [], does: /just|task|rake/.test(runner) ? ["opaque"] : [], via: "task" },
    ];
  if (runner.endsWith("make") && rest.includes("-n")) return [{ program: runner, args: [], does: [] }];
  if (!isNamed && TASK_RUNNERS[runner]?.split(" ").includes(first))
    return [
      {
        program: `${runner} ${first}`,
        args: rest.slice(1),
        does:
          /^(?:add|remove|uninstall|init|create|update|upgrade)$/.test(first) ||
          (/^i(?:nstall)?$/.test(first) && names.length > 1)
            ? ["generate"]
            : /^(?:audit|outdated|view|info|search)$/.test(first)
              ? ["query"]
              : [],
      },
    ];
  const after = rest.slice(rest.indexOf(first) + 1);
  // These also run the programs that a project has installed.
  if (/^(?:pnpm|yarn|bun)$/.test(runner) && first !== "test" && first !== "build") {
    const inner = unwrapped([first, ...after], place);
    if (tabled(inner)?.does.length || /^(?:turbo|nx|lerna|tsx)$/.test(first)) return meaningsOf(inner, command, place);
  }
  if (runner === "nx" && !/^(?:run-many|affected)$/.test(words[0] ?? "")) {
    const [project, target] = isNamed ? first.split(":") : [names[1], first];
    return [{ ...task(target ?? first, []), packages: project ? [project] : [] }];
  }
  const isAffected = words[0] === "affected" || rest.slice(0, end).includes("--affected");
  if (takesSeveral)
    return names
      .flatMap((name) => name.split(","))
      .slice(0, 10)
      .map((name) => task(name, [...(isAffected ? ["--affected"] : []), ...rest.slice(end + 1)]));
  if (after.includes(":::"))
    return rest.filter((_, at) => at === 0 || rest[at - 1] === ":::").map((name) => task(name, []));
  return [
    task(
      first,
      after.filter((word) => word !== "--"),
    ),
  ];
}

function interpreted(program: string, args: readonly string[], { input }: Command): Meaning {
  if (/sh$/.test(program) && args[0] === "-n")
    return { program: `${program} -n`, args: args.slice(1), does: ["lint"], languages: [".sh", ".bash"] };
  if (program === "node" && /^(?:--check|-c)$/.test(args[0] ?? ""))
    return { program: "node --check", args: args.slice(1), does: ["build"] };
  if (program === "perl" && args.some((word) => /^-[a-z0-9]{0,5}i/.test(word))) return { program, args, does: [] };
  const option = args.slice(0, 5).findIndex((word) => /^(?:-[cepr]|--eval|eval)$/.test(word));
  const at = args.findIndex((word) => !word.startsWith("-") && word !== "run");
  if ((option < 0 || (at >= 0 && at < option)) && at >= 0 && args[0] !== "-") {
    const file = programName(args[at] as string);
    const known = tabled([file, ...args.slice(at + 1)]);
    return known?.does.some(isCheck) ? known : script(args[at] as string, args.slice(at + 1));
  }
  const source = option >= 0 ? args.slice(option + 1).join("\n") : input;
  return (
    (source && /^R/.test(program) && calledInR(source)) || {
      program,
      args: [],
      does: ["opaque"],
      via: "script",
      source,
    }
  );
}

/** R's checks are functions, and their first text says what to check. */
function calledInR(source: string): Meaning | undefined {
  for (const [, name = "", filter, , text] of source
    .slice(0, 5000)
    .matchAll(/\b(\w+::\w+|test_file)\((filter ?= ?)?(?:(['"])([^'"]*)\3)?/g)) {
    const row = programs().get(name);
    if (row?.does.some(isCheck))
      return { program: name, args: text ? [...(filter ? ["--filter"] : []), text] : [], ...row };
  }
  return undefined;
}

/** A script says less by its name than a task does: `test_x.py` may be anything from a suite to a doodle. */
function script(program: string, args: readonly string[]): Meaning {
  const deploys = /^(?:re)?deploy[\w-]*(?:\.\w+)?$/.test(baseName(program));
  return { program, args, does: deploys ? ["deploy", "opaque"] : ["opaque"], via: "script" };
}
