import { expect, test } from "vitest";
import { parseConfig } from "../../src/project/config/index.ts";
import { describeError } from "../../src/project/errors.ts";

function complaint(text) {
  try {
    parseConfig(text);
  } catch (error) {
    return describeError(error);
  }
}

test("answers that are left out take their defaults, and choices may be in any letter case", () => {
  const config = parseConfig("version: 1\nname: shop\ntrack: Pro\n");

  expect(config).toMatchObject({ track: "pro", preset: "standard", agents: ["claude"], gates: { secrets: "block" } });
});

test("a wrong value is reported with its line and the valid values", () => {
  expect(complaint("version: 1\nname: shop\ntrack: max\n")).toContain("config.yaml:3: track must be one of: lite, pro");
});

test("a misspelt key is reported rather than ignored", () => {
  expect(complaint("version: 1\nname: shop\npairmode: on\n")).toContain("config.yaml:3: pairmode is not a known key");
});

test("a config from a later release is refused with the remedy", () => {
  expect(complaint("version: 2\nname: shop\n")).toContain("Run a newer create-harness");
});

test("a key with nothing left under it is as good as left out", () => {
  const config = (rest) => parseConfig(`version: 1\nname: shop\nworkspaces:\n  - path: .\n    stacks: [node]\n${rest}`);

  expect(config("    commands:\nhooks:\n  # lint: false\n")).toEqual(config(""));
});
