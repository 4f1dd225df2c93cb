import { either } from "../../../../project/patterns.ts";
import type { Setting } from "./settings.ts";

/** Files that are about nothing but tests and their coverage. */
const RUNNER_CONFIG = either({
  javascript:
    /(?:^|\/)(?:(?:jest|vitest|playwright|cypress|karma|ava|wdio|stryker|nyc)[\w.-]*\.(?:[cm]?[jt]s|json)|\.(?:mocha|nyc|c8)rc[.\w]*|jasmine\.json)$/,
  python: /(?:^|\/)(?:\.?pytest\.(?:ini|toml)|\.coveragerc|conftest\.py)$/,
  ruby: /(?:^|\/)(?:\.rspec|\.simplecov|(?:spec|rails|test)_helper\.rb)$/,
  others:
    /(?:^|\/)(?:phpunit[\w.]*\.xml(?:\.dist)?|test_helper\.exs|dart_test\.yaml|nextest\.toml|\.?tarpaulin\.toml|coveralls\.json|\.?codecov\.ya?ml|\.testcoverage\.ya?ml)$|\.runsettings$/,
});
/** Files in which only the keys that speak of tests count. */
const SHARED_CONFIG = either({
  javascript: /(?:^|\/)(?:package\.json|vite\.config\.\w+|deno\.jsonc?|bunfig\.toml)$/,
  python: /(?:^|\/)(?:pyproject\.toml|setup\.cfg|tox\.ini)$/,
  jvm: /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?|build\.sbt)$/,
  others:
    /(?:^|\/)(?:Cargo\.toml|mix\.exs|CMakeLists\.txt|Directory\.Build\.props|\.harness\/config\.yaml)$|Tests?\.csproj$/,
});
const ABOUT_TESTS =
  /test|jest|mocha|\b(?:ava|nyc|c8)\b|cover|jacoco|mutation|threshold|minLevel|plugin\.(?:executions\.execution\.)?configuration/i;
const NOT_SETTINGS =
  /^(?:scripts|\w*[dD]ependencies|workspaces|ciJobs|gate\w+|structure|layers|boundaries|exports)\b|\.(?:dependency|ruff|mypy|poetry)\./;
const ABOUT_COVERAGE = /cover|jacoco|nyc|c8|tarpaulin|codecov|simplecov|add_filter|\.source\.|stryker/i;

/** What the last key of a setting means. The first that fits counts. */
const MEANINGS = {
  /** A lower number lets more through. */
  floor:
    /(?:thresholds?|check-coverage|minimum_coverage\w*)(?:\.|$)|(?:^|\.)(?:fail[_-]under|minimum\w*|minValue|minBound|coverageMinimum\w*|lines|branches|functions|statements|target|minLevel)(?:\.\w+)?$/i,
  /** Set to true, it lets a failing or an empty run pass. */
  excuse:
    /(?:^|\.)(?:passWithNoTests|ignoreFailures|testFailureIgnore|skipTests|skipITs|test\.skip|configuration\.skip|dangerouslyIgnoreUnhandledErrors|informational|DISABLED|WILL_FAIL)$/,
  /** Set to false, it turns a check off. */
  guard:
    /(?:^|\.)(?:check-coverage|checkCoverage|forbidOnly|failOn\w+|haltOnFailure|xfail_strict|enabled|autotests|(?:doc)?test|IsTestProject|coverageFailOnMinimum)$/,
  options: /(?:^|\.)addopts$/,
  /** Each value picks tests by their name or tag. */
  filter:
    /(?:^|\.)(?:testNamePattern|f?grep|grepInvert|exclude_?[tT]ags|includeTags|excludedGroups|(?:ex|in)cludeTestsMatching|filter_run\w*(?:\.\w+)?|default-filter|TestCaseFilter|exclude\.group|ExUnit\.\w+\.exclude|Tests\.Filter\S*)$/,
  /** Each value is a test that runs. */
  listed: /^add_test$/,
  excluded:
    /(?:^|\.)(?:excludes?|ignore|omit|norecursedirs|collect_ignore\w*(?:\.append)?|\w+IgnorePatterns|testIgnore|excludeSpecPattern|exclude_pattern|add_filter|skip_files|exclude\.(?:directory|file))$/i,
  included:
    /(?:^|\.)(?:include|testMatch|testRegex|roots|root|testDir|testpaths|python_files|spec|specs|specPattern|spec_files|files|test_paths|collectCoverageFrom|testsuite\.(?:directory|file))$/,
};
export type Meaning = keyof typeof MEANINGS;

export interface ConfigSetting extends Setting {
  file: string;
}

export function mayHoldSettings(path: string): boolean {
  return RUNNER_CONFIG.test(path) || SHARED_CONFIG.test(path);
}

export function meaningOf({ file, key, value }: ConfigSetting): Meaning | undefined {
  if (!RUNNER_CONFIG.test(file) && (!ABOUT_TESTS.test(key) || NOT_SETTINGS.test(key))) return undefined;

  const meaning = (Object.keys(MEANINGS) as Meaning[]).find(
    (each) => MEANINGS[each].test(key) && (each !== "floor" || /^\d/.test(value)),
  );
  // Codecov's threshold is the drop that it allows.
  if (meaning === "floor" && /codecov/.test(file) && !key.endsWith("target")) return undefined;
  return meaning === "included" && value.startsWith("!") ? "excluded" : meaning;
}

export function isAboutCoverage({ file, key }: ConfigSetting): boolean {
  return ABOUT_COVERAGE.test(`${key} ${file.replace(/.*\//, "")}`);
}
