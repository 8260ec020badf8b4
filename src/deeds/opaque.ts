// The steps that the log cannot see into, and what each could have done by its name, its source and its output.
import type { Concealable, Opaque } from "./deed.ts";
import { ANYTHING, CHECKS, type Draft, type DraftOf, namesOf, SHIPPING } from "./draft.ts";
import type { Contents } from "./git.ts";
import { baseName, isScratch, resolvePath } from "./paths.ts";
import type { Step } from "./programs/step.ts";
import type { Scene } from "./scene.ts";

type Hidden = Pick<Opaque, "what" | "could" | "paths" | "unnamed">;
type Hooked = DraftOf<"commit" | "push">;

/** Words in the name of a script or a task, or among its first arguments. */
const NAMED = {
  /** It runs whatever it is given. */
  anything:
    /^(?:…|ssh|tmux|screen|claude|codex|gemini|aider|opencode|agent|docker|kubectl|eval|sh|bash|zsh|watch|parallel|concurrently)$/,
  shipping:
    /^(?:git|gh|commit|push|pr|ship|release|publish|deploy|sync|bump|version|merge|land|save|finish|submit|worktree|branch)$/,
  checks: /test|spec|check|verif|lint|build|compil|^(?:ci|qa|all|quality|validate|e2e|smoke)$/,
  onlyLooks: /lint|^(?:check|verify|validate|quality|ci|scan|audit|resolve|inspect|status|bench|tests?)$/,
  local: /^(?:setup|migrate|seed|docs?)$/,
  server: /^(?:server?|runserver|dev)$/,
};
const SIGN_OF_SHIPPING =
  /\b(?:git|commit|push|branch|pull request|PR\b|origin|releas|publish|deploy|merg|[0-9a-f]{7,40}\b)|https:/i;
const SIGN_OF_CHECKS = /test|pass|fail|\bok\b|succe|check|build|built|lint|compil|error|done|[✓✔✅]/i;
const SIGN_OF_PASS = /\bpass|\bok\b|succe|[✓✔✅]/i;
const TRIAL = /(?:^|\/)(?:repro|debug|demo|verify_)[\w-]*\.\w+$/;
const STARTS_PROGRAMS = /subprocess|child_process|system2?\(|\bexec(?:Sync|File\w*)?\(|spawn|Bun\.\$|popen/;
const WRITES = /write|open\([^)\n]{0,200}['"][wa]|\.dump\(|save|\.to_(?:csv|json|parquet)|copy|rename|unlink/i;
const MAKES_UP_PATHS =
  /glob|walk|listdir|iterdir|readdir|list\.files|argv|environ|\.env\b|\$\{?\w|\}[\w-]*\.\w{1,5}['"`]|['"]\.\w{1,5}['"]/;
const GIT_API =
  /\/git\/(?:refs|commits)|\/contents\/|\/(?:pulls|merge_requests)(?:\/\d+\/merge)?$|createCommit|createPullRequest/;
const SENDS = /^(?:-X|--method|-[fFd]|--field|--raw-field|--input|--data.*)$/;

export function opaqueIn(
  scene: Scene,
  step: Step,
  checks: readonly DraftOf<"check">[],
  hooked: Hooked | undefined,
  contents: Contents,
): Draft[] {
  const { program, args, directory, does } = step;
  if (!hooked && !does.some((doing) => doing === "opaque" || doing === "trial" || doing === "query")) return [];
  const named = [program, ...args.slice(0, 3).filter((word) => /^[\w./:-]{1,80}$/.test(word))];
  // GitLab opens a merge request when a push asks for one.
  if (hooked?.kind === "push" && args.some((word) => word.endsWith("merge_request.create")))
    return [{ kind: "opaque", ...scene.baseOf(step), what: "hook", could: ["pull-request", ...CHECKS], names: [] }];
  const hidden = hooked
    ? ofHook(scene, hooked, checks.length > 0)
    : ofStep(scene, step, namesOf(...named.map(baseName)), contents);
  if (!hidden) return [];
  const could = hidden.could.filter((kind) => !checks.some(({ check }) => check === kind));
  const names = namesOf(...named, baseName(directory));
  return [
    { kind: "opaque", ...scene.baseOf(step), ...(hooked && { outcome: hooked.outcome }), ...hidden, could, names },
  ];
}

/** A hook that names what it runs hides nothing, as long as its output is whole. */
function ofHook({ text }: Scene, { hooks, whole, ran }: Hooked, showsChecks: boolean): Hidden | undefined {
  const isOpen = whole && (hooks === undefined || showsChecks || /lint-staged|\[STARTED\]/.test(text));
  return hooks === "skipped" || ran === "no" || isOpen ? undefined : { what: "hook", could: CHECKS };
}

function ofStep(scene: Scene, step: Step, names: readonly string[], contents: Contents): Hidden | undefined {
  const { does, via, program, args } = step;
  if (does.includes("trial")) return { what: "trial", could: program.endsWith(" run") ? ["build", "edit"] : [] };
  if (does.includes("query")) {
    if (args.some((word) => SENDS.test(word)) && args.some((word) => GIT_API.test(word)))
      return { what: "tool", could: SHIPPING };
    return args.some((word) => /localhost|127\.0\.0\.1/.test(word)) ? { what: "trial", could: [] } : undefined;
  }
  // A script that the session wrote is as open to view as one on the command line.
  const source =
    step.source ??
    (/\.(?:py|[cm]?[jt]s|rb|R)$/.test(program) ? contents(resolvePath(step.directory, program)) : undefined);
  if (source !== undefined && !STARTS_PROGRAMS.test(source)) return ofSource(source);
  if (TRIAL.test(program) || (isScratch(program) && !program.endsWith(".sh")))
    return { what: "trial", could: ["tests", "edit"] };

  const what = via === "task" ? "task" : "script";
  const isNamed = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  if (source !== undefined || isNamed(NAMED.anything) || /^(?:…|\$|git )/.test(program))
    return { what, could: ANYTHING };
  if (isNamed(NAMED.server) && !isNamed(NAMED.shipping) && !isNamed(NAMED.checks)) return { what: "trial", could: [] };
  // Output that is whole and says something would also say that it committed, or checked.
  const isTelling = scene.sightOf(step).whole && scene.hasEnded && scene.text.trim() !== "";
  const isLocal = isNamed(NAMED.onlyLooks) || (via === "task" && isNamed(NAMED.local));
  const mayShipUnseen = !isTelling && !isInstalled(step);
  const mayShip = isNamed(NAMED.shipping) || (!isLocal && (mayShipUnseen || SIGN_OF_SHIPPING.test(scene.text)));
  const mayCheck = isNamed(NAMED.checks) || !isTelling || SIGN_OF_CHECKS.test(scene.text);
  const mayEdit = !isNamed(NAMED.onlyLooks) || args.length > 0;
  return {
    what,
    unnamed: !isNamed(NAMED.checks) && !SIGN_OF_PASS.test(scene.text),
    could: [
      ...(mayCheck ? CHECKS : []),
      ...(mayShip ? [...SHIPPING, "ci" as const] : []),
      ...(mayEdit ? ["edit" as const] : []),
    ],
  };
}

/** A program of the machine's that is given a file works on that. A short name may be an alias, and an operand a command. */
const isInstalled = ({ via, program, args, command }: Step): boolean =>
  via === "script" &&
  /^[a-z][\w-]{4,}$/.test(program) &&
  command.words.some((word) => word === program || /^\/(?:usr|opt|bin)\//.test(word)) &&
  args.some((word) => /\.[a-z]\w{0,4}$/.test(word)) &&
  !args.some((word) => /^(?:run|exec|--)$|\.sh$/.test(word));

function ofSource(source: string): Hidden {
  const signs: [Concealable[], RegExp][] = [
    [["tests"], /test|assert/],
    [["build"], /import|require|compile|parse/],
    [[...SHIPPING], /\bgit\b|\bgithub\b/i],
    [["edit"], WRITES],
  ];
  const could = signs.flatMap(([kinds, sign]) => (sign.test(source) ? kinds : []));
  const paths =
    could.includes("edit") && !MAKES_UP_PATHS.test(source)
      ? source.match(/(?<=['"`])[\w./@~-]{1,300}(?=['"`])/g)
      : undefined;
  const files = paths?.filter((path) => path.includes("."));
  return { what: "trial", could, ...(files?.length && files.length <= 50 ? { paths: files } : {}) };
}
