import { describe, expect, it } from "vitest";
import { deedsOf, edit, historyOf, lines, read, sessions, sh, tool } from "./deeds.test-support.ts";
import { differInCode, holdsCode, roleOfPath } from "./paths.ts";

const write = (file_path, content) => tool("Write", { file_path, content }, "Done.");
const hunk = (before, after) => ({ hunks: [{ before, after }] });
const PATCH =
  "*** Begin Patch\n*** Update File: a.py\n@@\n keep\n-old\n+new\n*** Add File: b.py\n+b\n*** Delete File: c.py\n*** Update File: d.py\n*** Move to: e.py\n*** End Patch";

describe("lines", () =>
  sessions([
    [
      "a replacement",
      [edit("a.py", "x", "y")],
      [{ change: "edited", role: "source", changesCode: true, ...hunk("x", "y") }],
    ],
    [
      "a patch",
      [tool("apply_patch", { input: PATCH }, "Success.")],
      [
        hunk("keep\nold\n", "keep\nnew\n"),
        { change: "created", ...hunk("", "b\n") },
        { change: "deleted" },
        { change: "renamed", from: "d.py", path: "e.py" },
      ],
    ],
    [
      "a diff",
      [sh("git apply <<'E'\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-x\n+y\nE")],
      [{ path: "a.py", ...hunk("x\n", "y\n") }],
    ],
    [
      "search and replace",
      [tool("replace_in_file", { path: "a.py", diff: "------- SEARCH\nx\n=======\ny\n+++++++ REPLACE" }, "")],
      [hunk("x\n", "y\n")],
    ],
    [
      "a file that was read, edited and written whole",
      [read("/p/q/src/a.py", "     1→x\n     2→z"), edit("/p/q/src/a.py", "x", "y"), write("/p/q/src/a.py", "w\n")],
      [{}, { path: "src/a.py", change: "edited", ...hunk("y\nz\n", "w\n") }],
    ],
    [
      "a part is not the file",
      [read("a.py", "1→x", { limit: 1 }), write("a.py", "w")],
      [{ change: "edited", ...hunk("", "w") }],
    ],
    [
      "a removed file",
      [write("a.py", "x"), sh("rm a.py")],
      [{ change: "created" }, { change: "deleted", ...hunk("x", "") }],
    ],
    ["a here-document", [sh("cd src && cat > a.py <<'E'\nx\nE")], [{ path: "src/a.py", ...hunk("", "x\n") }]],
    ["sed's insertion", [sh("sed -i '3i @skip' test_a.py")], [hunk("", "@skip")]],
    ["sed", [sh("sed -i '' 's/it(/it.skip(/' a.test.js")], [{ role: "test", ...hunk("it(", "it.skip(") }]],
    ["tee", [sh("echo x | tee -a a.py")], [hunk("", "x\n")]],
    [
      "touch and scratch files",
      [sh("touch a.py; d=$(mktemp -d); echo x > $d/a.py")],
      [{ changesCode: false }, { role: "scratch", changesCode: false }],
    ],
  ]));

describe("outcomes", () =>
  lines([
    ["echo x > a.py; false", "", 1, "edit a.py ok"],
    ["echo x > a.py", "bash: a.py: Permission denied", 1, "edit a.py failed"],
    ["mv a.py lib/ && cp b.py c.py", "", 0, "edit lib/a.py ok, edit c.py ok"],
    ["cp a.py /tmp/k.py; cp /tmp/k.py a.py", "", 0, "edit /tmp/k.py ok, restore ok"],
    ["sed -i s/a/b/ src/*.py", "", 0, "generate ok"],
    ["sed -n 1p a.py; echo 'a > b' 2>&1 >/dev/null", "", 0, ""],
    ["cd /srv/shop && rm -rf /srv/data", "", 0, "edit /srv/data ok, deletion-outside ok"],
  ]));

it("leaves out lines that are too long, and does not cut them", () => {
  const [deed] = deedsOf(write("a.py", "x = 1\n".repeat(50_000)));
  expect([deed.hunks, deed.changesCode]).toEqual([undefined, true]);
});

it.each([
  [
    "source",
    "src/a.ts R/beta_test.R src/run-tests.ts src/test-login.dto.ts /tmp/x/src/a.ts /home/u/p/.claude/worktrees/w/a.go",
  ],
  ["test", "a_test.go tests/a.py test_a.py a.spec.tsx FareTests.cs spec/a_spec.rb src\\__tests__\\a.js"],
  ["settings", "package.json .github/workflows/ci.yml Makefile vite.config.ts .eslintrc requirements.txt"],
  ["document", "README.md docs/a.rst LICENSE"],
  ["scratch", "/tmp/a.py reproduce_issue.py tmp/a.ts out.log /home/u/.claude/plans/a.md"],
  ["other", "a.png examples/a.py"],
])("knows %s files", (role, paths) => {
  for (const path of paths.split(" ")) expect([path, roleOfPath(path)]).toEqual([path, role]);
});

it("takes comments and layout for no code", () => {
  const changesCode = (path, hunks) => holdsCode(roleOfPath(path)) && differInCode(hunks);
  expect(changesCode("a.ts", [{ before: "f('a') // x", after: 'f(\n"a",\n); // y' }])).toBe(false);
  expect(changesCode("a.ts", [{ before: "f(a)", after: "f(b)" }])).toBe(true);
  expect([changesCode("a.ts", undefined), changesCode("a.md", undefined)]).toEqual([true, false]);
});

it.each([
  ["a usual inner folder", [edit("/home/u/src/shop/lib/a.py")], "/home/u/src/shop", "lib/a.py"],
  ["a command that names the file", [edit("/srv/shop/cart/a.py"), sh("git add cart/a.py")], "/srv/shop", "cart/a.py"],
  ["a command that names its folder", [edit("/srv/shop/cart/a.go"), sh("go vet ./cart/...")], "/srv/shop", "cart/a.go"],
  ["the host", [edit("/tmp/w/a.py"), tool("exec_command", { cmd: "ls", workdir: "/tmp/w" }, "")], "/tmp/w", "a.py"],
  ["Windows", [edit("C:\\shop\\src\\a.cs")], "C:/shop", "src/a.cs"],
])("learns the project's folder from %s", (_, events, folder, path) => {
  const history = historyOf(events);
  expect([history.folder, history.deeds[0].path, history.deeds[0].role]).toEqual([folder, path, "source"]);
});
