import type { CommandKind } from "../../project/config/workspaces.ts";
import { programName, type Words } from "../shell.ts";
import { NAMES_PROGRAMS } from "../tasks/follow.ts";

/** Matches any of some words or phrases, whole. */
export function anyOf(...phrases: string[]): RegExp {
  return new RegExp(`(?:^| )(?:${phrases.join("|")})(?= |$)`);
}

/** Flags with which a formatter only reports. */
export const CHECK_FLAGS = [
  "--check(-only|-formatted|=true)?|-check|-c|--diff|--dry(-run)?|--test|--lint|--verify-no-changes",
  "--set-exit-if-changed|--list-different|--no-fix",
];

export function asText(words: Words): string {
  // A script may choose its programs' folder with a variable, as in `${PREFIX}ruff`.
  return words
    .map((word) => (word.startsWith("-") ? word : programName(word).replace(/^\$\{\w+\}(?=\w)/, "")))
    .join(" ");
}

/** As in `nx test`, `nx run web:test` and `nx affected -t lint,test`. */
function nxTarget(name: string): string {
  return `nx (.* )?(\\S*[,=:])?${name}(,\\S*)?`;
}

/** The programs that do each kind of work. */
const PROGRAMS_BY_KIND: Record<CommandKind, RegExp> = {
  test: anyOf(
    "jest|vitest|mocha|ava|tap|uvu|pytest|unittest|tox|nox|borp|rspec|phpunit|pest|paratest|gotestsum|nextest|node (.* )?--test",
    "(go|cargo|dotnet|flutter|dart|swift|bun|deno|mix|rails|rake|artisan|manage\\.py|playwright|ng|react-scripts|hatch) test",
    nxTarget("test"),
    "(mvnw?|gradlew?) (.* )?(test\\w*|verify|check|build|package|install)",
    "ctest|(terraform|tofu) test|mix coveralls\\S*|sbtn? (.* )?\\+?(test\\w*|ci\\w*)",
  ),
  lint: anyOf(
    "eslint|oxlint|xo|standard|flake8|pylint|rubocop|standardrb|phpcs|pint|swiftlint|staticcheck|clippy|ktlint|detekt",
    "(biome|ultracite) (check|lint|ci)|(next|ng|expo|vue-cli-service) lint|ruff(-check)?(?! format)|go vet|golangci-lint\\S*",
    "(flutter|dart) analyze|(mvnw?|gradlew?) (.* )?(verify|check|build|(\\S*:)?lint\\w*)",
    nxTarget("lint"),
    "hatch fmt(?!.* --formatter)|deno lint|mix credo|(terraform_)?tflint|clang-tidy|sbtn? (.* )?scalafix\\w*",
  ),
  typecheck: anyOf(
    "(tsc|tsgo|vue-tsc) (.* )?--no[eE]mit|svelte-check|astro check|nux[it] typecheck",
    "(oxlint|ultracite) (.* )?--type-check",
    "mypy|(based)?pyright|ty check|phpstan|psalm|srb tc|cargo (check|clippy|build|test)",
    nxTarget("typecheck"),
    "pyrefly check|deno check|mix dialyzer|(terraform|tofu)[ _]validate|sbtn? (.* )?\\+?compile",
  ),
  format: anyOf(
    `(prettier|oxfmt|black|pint|php-cs-fixer|fmt(?! --linter)|format) (.* )?(${CHECK_FLAGS.join("|")}|-l)`,
    "nx format:check|biome format|dprint check|(gofmt|gofumpt|goimports) (.* )?-[ld]",
    "\\S*(spotlessCheck|scalafmtCheck\\w*)|clang-format\\S* (.* )?(--dry-run|-n)",
  ),
  build: anyOf("(next|nuxt|nuxi|vite|astro|nest|remix|react-router|ng) build"),
};

/** The tools among some programs that do one kind of work. */
export function toolsFor(kind: CommandKind, leaves: readonly Words[]): string[] {
  return leaves
    .map(asText)
    .filter((text) => !NAMES_PROGRAMS.test(text))
    .flatMap((text) => PROGRAMS_BY_KIND[kind].exec(text)?.[0].trim().split(" ", 1) ?? []);
}
