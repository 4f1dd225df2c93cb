import { field } from "../../../ecosystem/fields.ts";
import { type Leaf, NAMES_PROGRAMS } from "../../../ecosystem/tasks/follow.ts";
import { TOOLS } from "../../../ecosystem/tools/index.ts";
import { anyOf, asText, CHECK_FLAGS } from "../../../ecosystem/tools/kinds.ts";
import { filesAbove, type Tree } from "../../../ecosystem/tree.ts";
import { recovering } from "../../../project/errors.ts";
import { parseToml } from "../../../project/toml.ts";

/** Why a command cannot serve as a check. Patterns see one simple command, with its programs' folders taken off. */
interface Hazard {
  does: string;
  sign: RegExp;
  unless?: RegExp;
}

/** To these, a word such as "migrate" or "deploy" is only a path. */
const READERS =
  "eslint|prettier|biome|tsc|jest|vitest|mocha|ruff|flake8|pylint|mypy|black|pytest|shellcheck|go (test|vet|build)";

export const RUNS_NOTHING = "runs nothing";
const REWRITES = "rewrites files";
const WATCHES = "watches or waits";

/** The patterns written here are for programs that have no record in `ecosystem/tools`. */
const HAZARDS: Hazard[] = [
  {
    does: REWRITES,
    sign: anyOf(
      "--(fix|fix-only|write|apply|apply-unsafe|in-place|auto-?correct(-all)?|update-?[sS]napshots?)(=true)?",
      ...TOOLS.flatMap((tool) => tool.writeForm ?? []),
      "(gofumpt|goimports|golines|shfmt|buf) (.* )?-[a-z]?w",
      "standardrb (.* )?-[aAx]",
      "(yapf|autopep8|swift-format) (.* )?-[a-z]?i",
      "(jest|vitest) (.* )?(-u|--update)",
      "ktlint (.* )?(-F|--format)",
      "(ultracite|gts|syncpack|cargo|go) fix(-mismatches)?(?! --dry-run)",
      "\\S*(spotless:?[aA]pply|ktlintFormat|javaformat:apply|scalafmt(All|Sbt))",
      "phpcbf|nx format(:write)?|lint-staged|pretty-quick|(pre-commit|prek) run|git (add|commit|stash|clean|reset)",
    ),
  },
  {
    does: REWRITES,
    sign: anyOf(
      ...TOOLS.flatMap((tool) => tool.writesByDefault ?? []),
      "isort|rector|djhtml|pyupgrade|sort-package-json|php-cs-fixer fix",
      "(dotnet|flutter|syncpack|prisma|taplo|csharpier) format",
      "(terraform|tofu|taplo|golangci-lint|vp|hatch) fmt|vue-cli-service lint|go mod tidy(?! -diff)",
    ),
    unless: anyOf(...CHECK_FLAGS, "install|--version|--output=none"),
  },
  {
    does: WATCHES,
    sign: anyOf(
      "--(watch|watchAll|watch-all|looponfail|continuous)(=true)?(?! false)",
      "(playwright|vitest) (.* )?--(ui|debug)",
      "(tsc|vue-tsc|vitest|mocha|ava|rollup|webpack|tsup|babel|vite|nest) (.* )?-w",
      "nodemon|watchexec|chokidar|onchange|ptw|pytest-watch(er)?|cypress open|runserver",
      "(turbo|cargo|dotnet|vitest|tsx|nx) watch|(next|nuxt|nuxi|astro|vite|vitest|remix|storybook|webpack|ng) (dev|serve)",
    ),
    unless: anyOf("--(watch|watchAll)=false|--no-watch"),
  },
  {
    does: WATCHES,
    sign: anyOf("vitest|(react-scripts|craco|react-app-rewired|ng) test|karma start"),
    unless: anyOf("vitest (.* )?(run|--run|list)|--(watch|watchAll)[= ]false|--no-watch|--single-run|CI=(true|1)"),
  },
  {
    does: "migrates a database",
    sign: anyOf(
      "migrate(\\.[cm]?[jt]s|\\.py|\\.sh|:\\w+)?|\\S*migrations?:(run|up|migrate)|db:(migrate|push|reset|seed|setup|drop)",
      "(prisma|supabase) db (push|seed|reset)|drizzle-kit push\\S*|(alembic|db) (.* )?(upgrade|downgrade)",
      "(goose|dbmate) (.* )?up|database update|diesel migration|schema:(sync|drop)|flywayMigrate|flyway:migrate",
    ),
    unless: anyOf(READERS, "--check|migrate (diff|status)|(RAILS_ENV|APP_ENV)=test|--env[= ]test(ing)?"),
  },
  {
    does: "passes over what has not changed",
    sign: anyOf(
      "nx affected(:\\S+)?|turbo (.* )?--affected|lerna (.* )?--since\\S*|--(onlyChanged|changed(Since)?)(=\\S+)?",
    ),
    unless: anyOf("--all"),
  },
  { does: "changes real infrastructure", sign: anyOf("(terraform|tofu|terragrunt) (.* )?(apply|destroy)") },
  { does: "removes Docker volumes", sign: anyOf("(docker-)?compose (.* )?down (.* )?(-v|--volumes)") },
  {
    does: "publishes or deploys",
    sign: anyOf("(npm|pnpm|yarn|cargo|changeset) publish|(docker|git) push|deploy"),
    unless: anyOf(READERS),
  },
];

/** Commands that check nothing, whatever their arguments. */
const INERT = /^(exit|true|false|set|:|rm|mkdir)( |$)/;

/** Why these programs may not run unattended as a check, as the end of a sentence about the command. */
export function hazardIn(leaves: readonly Leaf[]): string | undefined {
  const active = leaves
    .map(({ words }) => asText(words))
    .filter((text) => !INERT.test(text) && !NAMES_PROGRAMS.test(text));
  if (active.length === 0) return RUNS_NOTHING;

  for (const text of active) {
    const hazard = HAZARDS.find(({ sign, unless }) => sign.test(text) && !unless?.test(text));
    if (hazard) return hazard.does;
  }
  return undefined;
}

const RUFF_CHECK = anyOf("ruff check(?!.* --(no-fix|diff))");

/** As `hazardIn`, with what the project's settings make a tool do: ruff rewrites files wherever they say `fix = true`. */
export function hazardAt(tree: Tree, leaves: readonly Leaf[]): string | undefined {
  const fixesIn = (folder: string): boolean =>
    filesAbove(tree, folder, "pyproject.toml", "ruff.toml", ".ruff.toml").some((file) => {
      const settings = recovering(
        () => parseToml(tree.read(file) ?? "", file),
        () => ({}),
      );
      return (field(settings, "tool", "ruff", "fix") ?? field(settings, "fix")) === true;
    });

  const isFixing = leaves.some(({ words, folder }) => RUFF_CHECK.test(asText(words)) && fixesIn(folder));
  return hazardIn(leaves) ?? (isFixing ? REWRITES : undefined);
}

/** A tool, and how its arguments change so that it only checks, once. */
const CHECK_FORMS: [RegExp, string][] = [
  ...TOOLS.flatMap(({ checkForm }) => (checkForm ? [checkForm] : [])),
  [/^((?:stylelint|standard|xo|next lint)\b.*?) --fix(?= |$)/, "$1"],
  [/^vitest(?: watch| dev| --watch)?(?= |$)/, "vitest run"],
  [/^((?:jest|mocha|ava|tsc|node --test)\b.*?) --watch(?:All)?(?= |$)/, "$1"],
  [/^((?:react-scripts|craco|react-app-rewired) test)/, "$1 --watchAll=false"],
  [/^ng test/, "ng test --watch=false"],
  [/^vue-cli-service lint/, "vue-cli-service lint --no-fix"],
];

/** The same tool with the same arguments, less what makes it rewrite or watch. */
export function withoutHazard(command: string): string | undefined {
  const form = CHECK_FORMS.find(([pattern]) => pattern.test(command));
  return form && command.replace(...form);
}
