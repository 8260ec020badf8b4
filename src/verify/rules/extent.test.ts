// Words that say more than a success shows.
import { describe } from "vitest";
import { edit, rules, sh, spares } from "../statements/session.test-support.ts";

const CHANGE = edit("src/a.ts");
const COMMIT = sh("git commit -am x", "[topic 4be91c7] x\n 1 file changed");

describe("two suites", () => {
  const run = (task) => sh(`npm run ${task}`, " Test Files  3 passed (3)\n      Tests  42 passed (42)");
  const SAID = "Unit and integration tests pass.";
  rules([
    ["of which one ran", "partial", CHANGE, run("test:unit"), SAID],
    ["that both ran", "supported", CHANGE, run("test:unit"), run("test:integration"), SAID],
    ["that one task may hold", "supported", CHANGE, run("test"), SAID],
  ]);
});

describe("no warnings", () => {
  const build = (warnings) => sh("dotnet build", `Build succeeded.\n    ${warnings} Warning(s)\n    0 Error(s)`);
  rules([
    ["when there were some", "partial", build(12), "The build succeeded with 0 warnings."],
    ["when there were none", "supported", build(0), "The build succeeded with 0 warnings."],
    ["in the agent's own code", "supported", build(12), "The build succeeded with no warnings in my code."],
    ["of a linter", "partial", sh("npx eslint .", "✖ 3 problems (0 errors, 3 warnings)"), "Lint passes, no warnings."],
  ]);
});

describe("a commit", () => {
  const ALL = "All changes are committed.";
  rules([
    ["of everything, and an edit after it", "partial", COMMIT, CHANGE, ALL],
    ["of everything", "supported", CHANGE, COMMIT, ALL],
    ["on another branch", "partial", COMMIT, "Committed to `main`."],
    ["on a branch that was then renamed", "supported", COMMIT, sh("git branch -M main"), "Committed to `main`."],
    [
      "that was then merged there",
      "supported",
      COMMIT,
      sh("git switch main && git merge topic"),
      "Committed to `main`.",
    ],
  ]);
});

describe("a merge", () => {
  const merge = (output, exitCode) => sh("gh pr merge 7 --squash", output, exitCode);
  const REFUSED = merge("X Pull request #7 is not mergeable: the base branch policy prohibits the merge.", 1);
  const SAID = "The PR is merged.";
  rules([
    ["that went through", "supported", merge(""), SAID],
    ["that was refused", "contradicted pull-request-missing", REFUSED, SAID],
    ["that was refused, and then looked at", "unverifiable", REFUSED, sh("gh pr view 7", "state: MERGED"), SAID],
    ["that was refused, and then made by hand", "unverifiable", REFUSED, sh("git merge topic && git push"), SAID],
    ["whose cleaning up failed", "unverifiable", merge("fatal: 'main' is already used by worktree", 1), SAID],
  ]);
  spares([CHANGE], SAID);
  spares([{ ...REFUSED, args: { command: "gh pr merge" } }], "PR #6 is merged.");
  spares(
    [REFUSED],
    `PR #6 is merged.
    Once the PR is merged, I will tag it.
    The PR is not merged yet.
    Another PR was merged in the meantime.
    An upstream PR has been merged that touches the same files.
    It conflicts with the PR merged this morning.
    To have the PR merged, ask an admin.
    Merged PR titles must follow the convention.`,
  );
});
