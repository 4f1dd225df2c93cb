import type { ScannedFiles } from "./scan.ts";

const BUILD_FILE =
  /(^|\/)(build\.gradle(\.kts)?|pom\.xml|composer\.json|Gemfile|pubspec\.yaml|package\.json|pyproject\.toml|requirements[^/]*\.txt)$/;

/** For each check, tools that do its job and that the model does not know: by a file, and by a word in a build file. */
const TOOLS: Record<string, readonly [files: RegExp, words?: RegExp]> = {
  "SNS-01": [
    /(^|\/)(phpunit[.\w]*\.(xml|dist)|\.rspec|test_helper\.rb|manage\.py|conftest\.py|Cargo\.toml|[^/]*Tests?\.(csproj|swift))$/,
    /\b(junit|kotest|testng|starter-test|phpunit|rspec|minitest|flutter_test|pytest|vitest|jest)\b/i,
  ],
  "SNS-02": [
    /(^|\/)(analysis_options\.yaml|phpstan[.\w]*|psalm\.xml|\.swiftlint\.yml|\.standard\.yml|Cargo\.toml)$/,
    /\b(checkstyle|detekt|ktlint|spotbugs|errorprone|pmd|flake8|pylint|ruff)\b/i,
  ],
  "SNS-03": [
    /(^|\/)(phpstan[.\w]*|psalm\.xml|Steepfile|pubspec\.yaml|Package\.swift|build\.gradle(\.kts)?|pom\.xml|go\.mod|Cargo\.toml)$/,
    /\b(sorbet|mypy|pyright)\b/,
  ],
  "SNS-04": [
    /(^|\/)(pint\.json|\.php-cs-fixer[.\w]*|\.rubocop\.yml|\.?ruff\.toml|\.swift-?format|pubspec\.yaml|[^/]+\.slnx?|go\.mod|Cargo\.toml)$/,
    /\b(spotless|ktlint|ktfmt|javaformat|pint|black|ruff)\b/i,
  ],
  "SNS-05": [/(^|\/)tests\.py$|Tests?\.(cs|kt|swift|php)$|_test\.(dart|rb)$/],
};

/** The remedy for a failed check whose job the project already does, so that nobody adds a second tool for points. */
export function uncountedRemedy(tree: ScannedFiles, id: string, title: string): string | undefined {
  const [files, words] = TOOLS[id] ?? [];
  if (!files) return undefined;

  const declared = tree.matching(BUILD_FILE).flatMap((file) => {
    const word = words?.exec(tree.text(file))?.[0];
    return word === undefined ? [] : `${word} in ${file}`;
  });
  const [sign] = [...declared, ...tree.matching(files)];

  return (
    sign && `${title}: the project has this (${sign}), but the score misses it. Turn ${id} off in .harness-score.json.`
  );
}
