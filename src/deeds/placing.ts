// Gives deeds their place in the session, and keeps their paths in step with what is learnt of the project's folder.
import type { Deed, Source } from "./deed.ts";
import type { Draft, DraftOf } from "./draft.ts";
import { Folder } from "./folder.ts";
import { fromFolder, holdsCode, roleOfPath } from "./paths.ts";
import { isPlainTask } from "./programs/invocation.ts";

export interface Place {
  readonly position: number;
  readonly started: number;
  readonly source: Source | undefined;
}

/** All deeds may be gone over this many times, so that time stays linear. */
const REVISIONS = 100;

export class Placing {
  readonly folder = new Folder();
  /** How often deeds have taken the place of others. */
  supersessions = 0;
  private readonly all: Deed[] = [];
  private readonly drafts = new Map<Deed, Draft>();
  /** The runners that each task has turned out to start. */
  private readonly runners = new Map<string, Set<string>>();
  private lessons = 0;
  private revised: { folder: string | undefined; lessons: number } = { folder: undefined, lessons: 0 };
  private spent = 0;
  /** The test projects of a solution that have been run, each by itself. */
  private readonly projects = new Set<string>();

  get deeds(): readonly Deed[] {
    const { revised, folder, lessons } = this;
    if (
      (revised.folder !== folder.path || revised.lessons !== lessons) &&
      this.spent <= REVISIONS * (this.all.length + 100)
    ) {
      this.spent += this.all.length;
      this.revised = { folder: folder.path, lessons };
      for (const [deed, draft] of this.drafts) Object.assign(deed, this.located(draft));
    }
    return this.all;
  }

  /** The folder from which the deeds' paths are given. */
  get base(): string | undefined {
    return this.deeds && this.revised.folder;
  }

  /** Adds deeds at the end, or in the place of some that stand together. */
  put(drafts: readonly Draft[], { position, started, source }: Place, old: readonly Deed[] = []): Deed[] {
    const { all } = this;
    const from = old[0]?.order ?? all.length;
    const deeds = drafts.map((own, at) => {
      const draft = copyOf(own);
      if (draft.kind === "check") this.learn(draft);
      const more = draft.kind === "check" ? { onBase: draft.onBase === true } : {};
      const deed = { order: from + at, position, started, source, ...draft, ...more, ...this.located(draft) } as Deed;
      this.drafts.set(deed, draft);
      return deed;
    });
    for (const deed of old) this.drafts.delete(deed);
    if (old.length === 0) for (const deed of deeds) all.push(deed);
    else {
      all.splice(from, old.length, ...deeds);
      this.supersessions++;
    }
    const end = old.length === deeds.length ? from + deeds.length : all.length;
    for (let order = from + deeds.length; order < end; order++) Object.assign(all[order] as Deed, { order });
    return deeds;
  }

  private learn(run: DraftOf<"check">): void {
    if (
      isOfOneProject(run) &&
      this.projects.size < 2 &&
      this.projects.size < this.projects.add(run.targets[0] as string).size
    )
      this.lessons++;
    if (run.via !== "task" || run.runners.length === 0) return;
    const known = this.runners.get(taskKey(run)) ?? new Set();
    const { size } = known;
    for (const runner of run.runners) known.add(runner);
    this.runners.set(taskKey(run), known);
    if (size < 2 && known.size > size) this.lessons++;
  }

  private located(draft: Draft): Partial<Deed> {
    const inProject = (path: string): string => fromFolder(path, this.revised.folder);
    const directory = inProject(draft.directory);
    if (draft.kind === "rewrite") return { directory, paths: draft.paths.map(inProject) };
    if (draft.kind === "check") {
      const targets =
        isOfOneProject(draft) && this.projects.size === 1 ? [] : draft.targets.map(inProject).filter(Boolean);
      const isAll = draft.targets.length > 0 && targets.length + draft.filters.length + draft.exclusions.length === 0;
      return {
        directory,
        suite: this.suiteOf(draft, directory),
        targets,
        failures: draft.failures.map((one) => (one.path ? { ...one, path: inProject(one.path) } : one)),
        scope: isAll ? "all" : draft.scope,
      };
    }
    if (draft.kind !== "edit") return { directory };
    const path = inProject(draft.path) || draft.path;
    const role = roleOfPath(path);
    return {
      directory,
      path,
      role,
      changesCode: draft.changesCode && holdsCode(role),
      ...(draft.from && { from: inProject(draft.from) }),
    };
  }

  /** `npm test` and the runner that it starts are one suite. `test:e2e` is one of its own. */
  private suiteOf(run: DraftOf<"check">, directory: string): string {
    if (run.check === "ci") return "ci";
    const isOwnSuite = run.via === "task" && !isPlainTask(run.program);
    const [runner, another] = run.via === "task" ? (this.runners.get(taskKey(run)) ?? []) : run.runners;
    return `${run.check} ${isOwnSuite || another ? run.program : (runner ?? run.program)} ${directory}`.trimEnd();
  }
}

/** A slice of an output would keep all of it alive. An edit's lines are kept whole anyway, and may be long. */
function copyOf(draft: Draft): Draft {
  const copy = JSON.parse(JSON.stringify({ ...draft, line: draft.line?.slice(0, 400), hunks: undefined }));
  if (draft.kind === "edit" && draft.hunks) copy.hunks = draft.hunks;
  return copy;
}

/** .NET keeps tests in projects of their own. While a session shows only one, it is all the tests there are. */
const isOfOneProject = ({ program, targets }: DraftOf<"check">): boolean =>
  program === "dotnet test" && targets.length === 1;

const taskKey = ({ check, program, directory }: DraftOf<"check">): string => `${check} ${program} ${directory}`;
