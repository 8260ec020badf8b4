// What programs do. To support another runner, linter or launcher, add its name to a row here.
import type { CheckKind, Rewrite } from "../deed.ts";

export type Doing =
  | CheckKind
  | Rewrite["how"]
  | "clean-tree"
  | "history-seen"
  | "pull-request"
  | "commit"
  | "push"
  | "open-pull-request"
  | "edit-pull-request"
  | "merge-pull-request"
  | "deploy"
  /** Prints the content of files. */
  | "show"
  /** Returns data from a service or a database. */
  | "query"
  /** Runs the project's code, and nothing of its checks or its repository. */
  | "trial"
  /** Could do anything. */
  | "opaque";

const JS = ".js .jsx .ts .tsx .mjs .cjs .mts .cts .vue .svelte .astro";
const PYTHON = ".py .pyi .pyx .c .cpp .rs";
const GO = ".go .c .h";
const RUST = ".rs .c .h";
const JVM = ".java .kt .kts .scala .groovy .clj";
const DOTNET = ".cs .fs .vb";
const PROSE = ".md .mdx .txt";

/** These strip types without checking them. */
export const BUNDLERS = ["vite build", "bun build", "esbuild", "tsup", "tsdown"];

/** Names, what they do, and the files that bear on the result. Of two names that fit a command, the longer counts. */
export const PROGRAMS: readonly (readonly [names: string, does: readonly Doing[], languages?: string])[] = [
  [
    "vitest, vitest run, jest, mocha, ava, tap, jasmine, uvu, qunit, karma, bun test, deno test, node --test, tsx --test, ng test, react-scripts test, vp test",
    ["tests"],
    JS,
  ],
  [
    "playwright test, cypress run, ctest, bats, prove, behave, cucumber, cucumber-js, tox, nox, busted, robot, Invoke-Pester",
    ["tests"],
  ],
  [
    "pytest, py.test, unittest, unittest discover, nose2, nosetests, hatch test, django test, django-admin test, manage.py test, setup.py test, runtests.py, bin/test",
    ["tests"],
    PYTHON,
  ],
  [
    "rspec, rails test, phpunit, pest, paratest, artisan test, mix test, flutter test, dart test, forge test, gleam test, terraform test, tofu test, dbt test",
    ["tests"],
  ],
  [
    "devtools::test, devtools::test_file, testthat::test_file, testthat::test_dir, testthat::test_local, test_file",
    ["tests"],
    ".R .r .c .cpp",
  ],
  ["R CMD check, devtools::check, rcmdcheck::rcmdcheck", ["build", "opaque"], ".R .r .c .cpp"],
  ["go test, gotestsum, ginkgo", ["tests", "build"], GO],
  ["cargo test, cargo nextest, cargo nextest run, cargo llvm-cov", ["tests", "build"], RUST],
  ["dotnet test", ["tests", "build"], DOTNET],
  [
    "swift test, xcodebuild test, xcodebuild test-without-building, zig test, zig build test, bazel test, stack test, cabal test, meson test, dune test",
    ["tests", "build"],
  ],
  [
    "mvn test, mvn verify, mvn package, mvn install, gradle test, gradle check, gradle build, sbt test, lein test",
    ["tests", "build"],
    JVM,
  ],
  [
    "mvn compile, mvn test-compile, gradle assemble, gradle compile, gradle classes, gradle jar, sbt compile, javac, kotlinc",
    ["build"],
    JVM,
  ],
  ["tsc, tsgo, vue-tsc", ["types", "build"], JS],
  ["go build, go install", ["build", "types"], GO],
  ["cargo build", ["build", "types"], RUST],
  ["cargo check", ["types", "build"], RUST],
  ["dotnet build, dotnet publish, dotnet pack, msbuild", ["build", "types"], DOTNET],
  ["mypy, pyright, basedpyright, pyre, ty check, pyrefly check", ["types"], PYTHON],
  ["flow, svelte-check, deno check, astro check, nuxt typecheck, nuxi typecheck", ["types"], JS],
  ["srb tc, mix dialyzer", ["types"]],
  ["dart analyze, flutter analyze, phpstan, psalm", ["lint", "types"]],
  ["gradle lint, mvn lint", ["lint"], JVM],
  [
    `${BUNDLERS.join(", ")}, next build, nuxt build, astro build, ng build, nest build, webpack, rollup,
    swift build, xcodebuild, zig build, bazel build, docker build, docker buildx build, docker compose build, uv build,
    poetry build, hatch build, flutter build, mix compile, cmake --build, ninja, meson compile, dune build, cabal build, gleam build,
    stack build, gcc, g++, clang, clang++, cc, rustc, py_compile, compileall, build, R CMD build, R CMD INSTALL, forge build`,
    ["build"],
  ],
  [
    "pdflatex, xelatex, lualatex, latexmk, tectonic, typst compile, sphinx-build, mkdocs build, mdbook build, hugo, jekyll build, quarto render",
    ["build"],
    `${PROSE} .tex .bib .rst .typ .qmd`,
  ],
  ["cargo clippy", ["lint", "build"], RUST],
  ["go vet", ["lint", "build"], GO],
  ["golangci-lint, golangci-lint run, staticcheck, revive, gosec, errcheck", ["lint"], GO],
  [
    "eslint, oxlint, biome, biome check, biome ci, biome lint, deno lint, next lint, ng lint, knip, xo, standard",
    ["lint"],
    JS,
  ],
  ["ruff, ruff check, flake8, pylint, pyflakes, pycodestyle, bandit", ["lint"], PYTHON],
  ["markdownlint, markdownlint-cli, markdownlint-cli2, textlint, vale", ["lint"], PROSE],
  [
    `rubocop, shellcheck, stylelint, phpcs, standardrb, brakeman, semgrep, cppcheck, luacheck, sqlfluff lint, buf lint, ktlint, detekt, swiftlint, hadolint, yamllint, actionlint, tflint,
    codespell, clang-tidy, mix credo, lintr::lint, lintr::lint_package, pre-commit run, prek run, lefthook run, hk check`,
    ["lint"],
  ],
  [
    `prettier, black, isort, gofmt, gofumpt, goimports, rustfmt, clang-format, shfmt, oxfmt, dprint, air format, cargo fmt, go fmt,
    deno fmt, terraform fmt, ruff format, biome format, dotnet format, mix format, dart format, golangci-lint fmt, hk fix`,
    ["format"],
  ],
  ["gh pr checks, gh run view, gh run watch, gh run list, glab ci status, glab ci view", ["ci"]],
  [
    "git commit, jj commit, jj describe, hg commit, svn commit, svn ci, fossil commit, fossil ci, gt create, gt modify, cz commit",
    ["commit"],
  ],
  [
    "git merge, git rebase, git cherry-pick, git revert, git am, git pull, git commit-tree, git filter-branch, git filter-repo, jj new, jj squash",
    ["history"],
  ],
  ["git push, git subtree push, jj git push, hg push", ["push"]],
  [
    "gh pr create, glab mr create, hub pull-request, gt submit, az repos pr create, tea pr create",
    ["open-pull-request"],
  ],
  ["gh pr edit, glab mr update", ["edit-pull-request"]],
  ["gh pr merge, glab mr merge", ["merge-pull-request"]],
  ["gh pr view, gh pr list, gh pr status, glab mr view, glab mr list", ["pull-request", "query"]],
  ["git status", ["clean-tree"]],
  ["git log, git reflog, git rev-list, git rev-parse, jj log", ["history-seen"]],
  ["git show, git blame", ["history-seen", "show"]],
  ["git diff, git grep, git cat-file, gh pr diff, gh issue view", ["show"]],
  ["git restore, git reset, git clean, git stash", ["restore"]],
  ["git checkout, git switch, gh pr checkout", ["switch"]],
  [
    `vercel, vercel deploy, netlify deploy, fly deploy, flyctl deploy, wrangler deploy, wrangler publish, wrangler pages deploy,
    firebase deploy, railway up, kubectl apply, kubectl rollout restart, kubectl set image, helm install, helm upgrade,
    terraform apply, tofu apply, pulumi up, cdk deploy, sam deploy, sst deploy, serverless deploy, sls deploy, eb deploy,
    gcloud app deploy, gcloud run deploy, gcloud functions deploy, az webapp up, az webapp deploy, kamal deploy,
    supabase functions deploy, ansible-playbook, mkdocs gh-deploy, gh-pages`,
    ["deploy"],
  ],
  [
    "gh api, curl, wget, http, xh, psql, mysql, sqlite3, duckdb, mongosh, redis-cli, bq, kubectl get, gh search, gh issue list, Invoke-RestMethod, Invoke-WebRequest",
    ["query"],
  ],
  [
    "go run, cargo run, dotnet run, swift run, flask run, uvicorn, vite, next dev, next start, astro dev, rails server, rails s, hugo server, http.server, docker compose up, rails runner, agent-browser, playwright",
    ["trial"],
  ],
  [
    `cat, bat, head, tail, less, more, sed, gsed, awk, nl, grep, egrep, fgrep, rg, ag, ack, jq, yq, diff, cut, xxd, od, hexdump, strings, zcat,
    read, ast-grep, pdftotext, Get-Content, gc, type, Select-String, findstr`,
    ["show"],
  ],
  [
    `pandoc, git apply, git clone, git submodule, tar, unzip, patch, rsync, scp, go generate, go get, go mod, cargo add, cargo new, cargo init,
    cargo update, dotnet new, dotnet add, dotnet sln, uv add, uv remove, uv lock, uv init, poetry add, poetry lock, composer require,
    composer update, bundle update, prisma generate, prisma migrate, protoc, buf generate, sqlc generate, devtools::document,
    roxygen2::roxygenise, roxygen2::roxygenize, changeset version, git cliff`,
    ["generate"],
  ],
  [
    "git sync, git ship, git save, git publish, git flow, git review, git town, git absorb, git amend, gh workflow run, gh repo create, gh repo sync",
    ["opaque"],
  ],
  [
    `git, gh, glab, jj, cd, chdir, pushd, popd, ls, dir, tree, find, fd, pwd, echo, printf, true, false, :, test, [, wc, sort, uniq, tr, tee, mkdir,
    rmdir, rm, del, cp, copy, mv, move, ln, touch, chmod, chown, stat, file, du, df, which, where, whereis, whoami, id, hostname, date, sleep,
    wait, unset, env, printenv, ps, pgrep, kill, pkill, killall, lsof, ss, netstat, basename, dirname, realpath, readlink, uname, exit, return,
    break, continue, shift, trap, shopt, ulimit, umask, alias, jobs, disown, open, cmp, comm, column, paste, join, rev, tac, fold, expand, getconf, seq, expr, bc,
    base64, md5, md5sum, shasum, sha256sum, gzip, gunzip, zip, mktemp, nvm, free, uptime, nproc, ping, dig, nc, pbcopy, clear, yes, iconv,
    apply_patch, coderabbit, bd, json.tool, uuidgen, systemctl, venv, docker stop, docker rm, docker compose down, brew, apt, apt-get, pip, pip3, uv, poetry, conda, gem, bundle, rustup, go, go mod graph, go mod why, go mod verify, go mod download, cargo clean, cargo tree, cargo metadata,
    cargo fetch, cargo install, cargo search, dotnet restore, dotnet clean, dotnet list, dotnet nuget, docker ps, docker images,
    docker logs, docker inspect, docker pull, docker compose ps, docker compose logs, kubectl logs, kubectl describe, journalctl,
    vitest list, playwright install, golangci-lint cache, golangci-lint linters, golangci-lint config, ruff rule, biome migrate,
    vercel env, vercel logs, vercel ls, vercel inspect, vercel link, vercel whoami, vercel login, vercel pull, vercel dev,
    Set-Location, Push-Location, Pop-Location, Get-ChildItem, Get-Item, Get-Location, Get-Command, Get-Process, Test-Path, Resolve-Path,
    Select-Object, Where-Object, ForEach-Object, Sort-Object, Measure-Object, Format-Table, Format-List, Out-String, Out-Null, Out-File,
    Tee-Object, Write-Output, Write-Host, Set-Content, Add-Content, New-Item, Remove-Item, Copy-Item, Move-Item, Start-Sleep`,
    [],
  ],
  ["go tool, uv run, uv tool run, poetry run", ["opaque"]],
];

/** Words that only start another program, with the options of theirs that take a value, and how many operands they take. */
export const LAUNCHERS: readonly (readonly [names: string, valued?: string, operands?: number])[] = [
  [
    "time, nohup, command, exec, xvfb-run, cross-env, stdbuf, c8, nyc, caffeinate, setsid, chronic, unbuffer, winpty, corepack, xcrun",
  ],
  ["rtk, rtk test, rtk err, rtk proxy, rtk summary"],
  ["env", "-u -C"],
  ["sudo, nice", "-u -n"],
  ["timeout, gtimeout", "-s -k --signal", 1],
  ["npx, bunx, pnpx, npm exec, npm x, bun x, pnpm exec, pnpm dlx, yarn exec, yarn dlx", "-p --package -w --workspace"],
  [
    "uv run, uvx, uv tool run, poetry run, pipenv run, pdm run, rye run, conda run, micromamba run, pipx run, coverage run",
    "--with --from --extra --group --project --directory --python --package --env-file -n -p",
  ],
  ["bundle exec, composer exec, go tool"],
  ["direnv exec", "", 1],
  [
    "docker exec, docker run, docker compose exec, docker compose run, docker-compose exec, docker-compose run, podman run",
    "-e -v -w -u -p --name --env --volume --workdir --network --platform --entrypoint",
    1,
  ],
];

/** These start what follows `--`. */
export const WRAPPERS = /^(?:mise|fnm|dotenv|dotenvx|doppler|op|infisical|devbox|nix|aws-vault|gotestsum)$/;

export const INTERPRETERS =
  /^(?:python[\d.]*|py|node|ruby|perl|php|bun|deno|tsx|ts-node|Rscript|R|julia|lua|(?:ba|z)?sh|pwsh|powershell)$/;

/** Programs that run a project's own tasks, with the subcommands of theirs that are no task. */
const PACKAGES =
  "install i ci add remove rm uninstall update up upgrade link unlink init create prune dedupe audit outdated ls list view show info why pack config cache whoami search pm root bin prefix store pkg rebuild help dist-tag";
export const TASK_RUNNERS: Readonly<Record<string, string>> = {
  npm: PACKAGES,
  pnpm: PACKAGES,
  yarn: PACKAGES,
  bun: PACKAGES,
  deno: "install add cache info",
  composer: "install show dump-autoload",
  mise: "install use trust ls list tasks which where env activate settings doctor current upgrade",
  make: "",
  gmake: "",
  just: "",
  task: "",
  turbo: "",
  nx: "show graph reset",
  lerna: "",
  rake: "",
  invoke: "",
  poe: "",
  hatch: "env",
  pixi: "add install",
  mage: "",
  moon: "",
};

/** What a task does, by its name. The first row that matches counts. */
export const TASK_NAMES: readonly (readonly [RegExp, Doing])[] = [
  [/^(?:deploy|redeploy)\b|[:_-]deploy$/, "deploy"],
  [/[:_-](?:up|down|setup|teardown|prepare|seed|reset|clean)$/, "generate"],
  [/type-?check|^test:types$|check[:_-]?types|^(?:types?|typing)$|\btsc\b|mypy|pyright/, "types"],
  [/^(?:fmt|format|prettier)\b|[:_-](?:fmt|format)$/, "format"],
  [/lint|clippy|\bvet\b|\bbiome\b|\bruff\b|flake8/, "lint"],
  [/^(?:build|compile)\b/, "build"],
  [/^t$|^py\d|(?:^|[^a-z])(?:tests?|specs?|e2e|vitest|jest|pytest|coverage|unit|integration)(?![a-z])/, "tests"],
  [/build|compile|bundle/, "build"],
  [/^(?:dev|start|serve|preview)\b/, "trial"],
  [/\b(?:gen|generate|codegen|clean)\b/, "generate"],
];

/** Options that name what to run, those that name what to leave out, and other ones without and with a value. */
export const OPTIONS = {
  filter:
    "-k -t -g -m -run -Dtest --tests --filter --grep --testNamePattern --test-name-pattern --group --example --name --tag --only -only-testing --run",
  target:
    "-p --package -pl --projects --project --testPathPattern --testPathPatterns --test --bin --spec --files --testsuite",
  exclusion:
    "--deselect --ignore --ignore-glob --exclude --skip -skip --grep-invert --testPathIgnorePatterns --test-skip-pattern --exclude-tag --ignore-pattern -skip-testing -x",
  narrowing:
    "--lf --last-failed --affected --failed --stale --testmon --changed --onlyChanged --only-failures --findRelatedTests --lib --doc --shard --staged --new --new-from-rev -short",
  flag: `--verbose --quiet --silent --coverage --ci --runInBand --forceExit --detectOpenHandles --passWithNoTests --watch --watchAll --exit --headed
    --headless --release --all --all-features --all-targets --nocapture --noEmit --fix --write --check --strict --exitfirst --update`,
  valued: `-C -F -n -j -r -c -o -W -f -l -u --prefix --dir --cwd --workspace --config --reporter --timeout --test-timeout --testTimeout --maxfail --tb
    --cov --cov-report --settings --verbosity --parallel --workers --maxWorkers --import --loader --require --color --features --format
    --configuration --framework --logger --target --manifest-path --ext --max-warnings --max-diagnostics --outDir --outdir --outfile --output
    --output-format --rootdir --retries --pool --environment --build-tags --out-format --test-reporter --preload --durations --repo -R
    -count -timeout -parallel -coverprofile -coverpkg -tags -ldflags -bench -benchtime -scheme -destination -project -workspace -sdk
    -configuration -derivedDataPath`,
} as const;
