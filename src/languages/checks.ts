// The commands that test, build or lint code, and those that only start another command.

/** Words of a command that take a script's or a target's name, such as `test:unit`. */
const TASK =
  "(?:\\S*[:_./-])?(?:test|spec|check|lint|build|compile|verify|type-?check|tsc|e2e|ci|vet|clippy|coverage)s?(?:[:_.-]\\S*)?";
/** Any words before the one that matters. */
const ANY = "(?:\\S+ )*?";
/** Only options, each perhaps with a value. */
const OPTIONS = "(?:[-+]\\S+ (?:[^-+\\s]\\S* )?)*?";

const PATTERNS = [
  `(?:npm|pnpm|yarn|bun|deno|composer|turbo|nx|lerna|pdm|hatch|pixi|mise) ${OPTIONS}(?:workspace \\S+ )?(?:(?:run|run-script|task) ${OPTIONS}${TASK}|t|(?!ci )${TASK})`,
  "jest|vitest|mocha|ava|tap|karma|jasmine|tsc|tsgo|vue-tsc|svelte-check|eslint|oxlint|stylelint|hvigorw",
  `(?:playwright|ng|vite|next|nuxt|nuxi|astro|biome) (?:test|build|lint|check|typecheck|ci)|cypress run`,
  `(?:node|tsx) ${OPTIONS}--test|(?:prettier|black|isort|rustfmt|stylua|ruff format|cargo fmt|nixfmt) ${ANY}--check`,
  "test_\\w+\\.py|pytest|py.test|unittest|tox|nox|mypy|pyright|basedpyright|flake8|pylint|(?:ruff|ty|pyrefly) check",
  "(?:manage.py|django-admin|django|setup.py) (?:test|check)|(?:uv|poetry) build|pre-commit run",
  `(?:cargo|cross) ${OPTIONS}(?:test|t|build|b|check|c|clippy|nextest run)`,
  `go ${OPTIONS}(?:test|build|vet)|golangci-lint run|staticcheck|gotestsum`,
  `(?:mvnw?|gradlew?|sbt|mill|ant) ${ANY}(?:\\S*[:./])?(?:test|check|build|compile|verify|package|install|assemble|lint|detekt)\\w*`,
  "javac|kotlinc|scalac|ktlint|scala-cli (?:test|compile)",
  "dotnet (?:test|build|msbuild)|msbuild|Invoke-Pester|Invoke-ScriptAnalyzer",
  `(?:g?make|ninja)(?: -j \\d+| -[Cf] \\S+| -\\S+| \\S+=\\S*)*(?= $)|(?:g?make|ninja|just|task|rake) ${ANY}(?:all|${TASK})`,
  "ctest|cmake --build|meson (?:test|compile)|bazel(?:isk)? (?:test|build)|clang-tidy|cppcheck|nvcc|gcc|g\\+\\+|clang(?:\\+\\+)?",
  `swift (?:test|build)|swiftlint|xcodebuild ${ANY}(?:test|build|analyze)`,
  "rspec|rubocop|cucumber|rails (?:test|spec)(?::\\S+)?|phpunit|pest|phpstan|psalm|phpcs|artisan test",
  "(?:dart|flutter) (?:test|analyze|build|compile)|mix (?:test|compile|credo|dialyzer)",
  "rebar3 (?:eunit|ct|compile|dialyzer)|(?:stack|cabal) (?:test|build)|hlint|dune (?:test|runtest|build)|zig (?:test|build(?! run))",
  "busted|luacheck|luau-analyze|selene|bats|shellcheck|R CMD (?:check|build)|fpc|lazbuild|cobc|box testbox run",
  `(?:Rscript|julia) ${ANY}\\S*(?:Pkg\\.test|runtests\\.jl|testthat::test_|devtools::(?:test|check))\\S*`,
  "(?:forge|hardhat|truffle) (?:test|build|compile)|solhint|(?:terraform|tofu) (?:validate|test)|tflint",
  "nix (?:build|flake check)|nix-build|buf (?:lint|build)|sqlfluff lint|yamllint|markdownlint",
  "(?:run[_-]?)?(?:test|check|lint|build)s?\\.(?:sh|bat|ps1|py)",
];

/** Matches from the start of a command's words, each followed by a space, with the program's folder left out. */
export const CHECK_COMMAND = new RegExp(`^(?:${PATTERNS.join("|")}) `);

/** With one of these, such a command checks nothing, or never ends. */
export const IDLE_OPTION =
  / (?:--(?:help|version|list|list-tests|listTests|collect-only|co|no-run|dry-run|init|watch|watchAll|showConfig)|-h|-list) |^g?make (?:\S+ )*?-n |^vitest list |^(?:tsc|gcc|g\+\+|clang\S*|jest|vitest|eslint) -[vw] $/;

/** A prefix that runs the rest of the words and hands on their exit status. Matched as `CHECK_COMMAND` is. */
export const RUNNER = new RegExp(
  `^(?:${[
    "(?:time|nice|nohup|env|sudo|command(?! -[vV])|exec|stdbuf|xvfb-run|cross-env|npx|bunx|pnpx|uvx|xcrun)(?: -[nup] \\S+(?= \\S)| -\\S*)*",
    "timeout(?: -[sk] \\S+| -\\S+)* \\d\\S*",
    `(?:npm|pnpm|yarn|bun|bundle|composer|opam|mise) ${OPTIONS}(?:exec|dlx|x)(?: -\\S*)*`,
    "(?:uv|poetry|pipenv|pdm|hatch|pipx|pixi|rye|conda|coverage) run(?: (?:--with|--extra|--group|--python|--package|-p|-n) \\S+| -\\S*)*",
    "(?:python[\\d.]*|py)(?: -[WX] \\S+| -[a-zA-Z]+)*|php|pnpm|yarn|fvm|bash|sh",
  ].join("|")}) `,
);

/** Commands that rewrite files in the work tree, naming them or not. */
export const WRITING_COMMAND =
  /^(?:(?:sed|perl) (?:\S+ )*?(?:-[0aElnprsw]*i\S*|--in-place\S*)|patch|git (?:apply|am|restore|revert|merge|rebase|pull|cherry-pick|stash(?! list| show)|reset --hard|(?:checkout|switch)(?! -[bBcC] ))) /;
