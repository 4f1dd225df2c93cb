const TEST_FOLDER =
  /(?:^|\/)(?:tests?|specs?|e2e|cypress|testdata|(?:integration_)?test_driver|integration_test|__(?:tests|mocks|fixtures)__|test[-_]?(?:utils|helpers|support))\//i;
/** `Shop.UnitTests/`, `ShopTests/` and Gradle's source sets, such as `androidTest/`. */
const TEST_PROJECT = /(?:[a-zI.]Tests|(?:^|\/)src\/[a-z]\w*Test|(?:^|\/)src\/testFixtures|\.Test)\//;
const TEST_FILE =
  /(?:[._-](?:tests?|spec|e2e|cy|stories)|(?:^|\/)(?:test_[^/]*|tests?|conftest))\.\w+$|\wTests?\.(?:java|kt|cs|php|swift)$/;

/** Whether a file is a test, or supports tests, by the conventions of its language. */
export function isTestPath(path: string): boolean {
  return TEST_FILE.test(path) || TEST_FOLDER.test(path) || TEST_PROJECT.test(path);
}
