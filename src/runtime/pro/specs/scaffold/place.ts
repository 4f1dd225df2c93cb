import path from "node:path";
import { field } from "../../../../ecosystem/fields.ts";
import { tryManifest } from "../../../../ecosystem/manifests/index.ts";
import { folderOf, joinPath } from "../../../../ecosystem/paths.ts";
import type { Project } from "../../../../project/config/index.ts";
import type { Workspace } from "../../../../project/config/workspaces.ts";
import { HarnessError } from "../../../../project/errors.ts";
import { listFiles } from "../../../../project/git.ts";
import { PATHS } from "../../../../project/paths.ts";
import { slug } from "../../../../project/record-files.ts";
import { readText } from "../../../../project/text.ts";
import { expandScripts } from "../../../workflow/proof/scripts.ts";
import { RUNNERS, snakeCase, type TestRunner } from "./stubs.ts";

const NOT_UNIT_TESTS = /(^|\/)(e2e|cypress|playwright|fixtures?|testdata)\/|[.-]e2e[.-]/i;
const SCRIPT_TEST = /\.(test|spec)\.[cm]?[jt]sx?$/;

/** How each shows in a test command, or else in a manifest, and which files are its tests. */
const SIGNS: Record<TestRunner, { command: RegExp; manifest: [file: string, holds: RegExp][]; tests: RegExp }> = {
  vitest: { command: /\bvitest\b/, manifest: [["package.json", /"vitest"/]], tests: SCRIPT_TEST },
  jest: { command: /\b(jest|react-scripts)\b/, manifest: [["package.json", /"jest"/]], tests: SCRIPT_TEST },
  node: { command: /\s--test(\s|$)/, manifest: [], tests: SCRIPT_TEST },
  pytest: {
    command: /\bpytest\b/,
    manifest: ["pyproject.toml", "requirements.txt", "setup.py"].map((file) => [file, /^/]),
    tests: /(^|\/)test_[^/]*\.py$/,
  },
  go: { command: /\bgo test\b/, manifest: [["go.mod", /^/]], tests: /^tests?\/[^/]*_test\.go$/ },
  rust: { command: /\bcargo\b/, manifest: [["Cargo.toml", /^/]], tests: /(^|\/)tests\/[^/]*\.rs$/ },
};

export interface PlaceOptions {
  runner?: TestRunner;
  workspace?: string;
  /** Relative to the root. */
  dir?: string;
}

export interface TestLocation {
  runner: TestRunner;
  goPackage: string;
  /** The path of a test file with this name. */
  fileFor(name: string): string;
}

function runnerOf(root: string, { path: folder, commands }: Workspace): TestRunner | undefined {
  const command = expandScripts(commands.test ?? "", path.join(root, folder));
  const holds = ([file, pattern]: [string, RegExp]): boolean => {
    const text = readText(path.join(root, folder, file));
    return text !== undefined && pattern.test(text);
  };
  return RUNNERS.find((id) => SIGNS[id].command.test(command)) ?? RUNNERS.find((id) => SIGNS[id].manifest.some(holds));
}

function chooseWorkspace({ root, config }: Project, { runner, workspace }: PlaceOptions): [string, TestRunner] {
  const all = config.workspaces.length > 0 ? config.workspaces : [{ path: ".", stacks: [], commands: {} }];
  const named = all.filter(({ path }) => workspace === undefined || joinPath(path) === joinPath(workspace));
  const known = named.flatMap((each): [string, TestRunner][] => {
    const found = runnerOf(root, each);
    return found && (runner ?? found) === found ? [[each.path, found]] : [];
  });

  const [only] = known;
  if (only && known.length === 1) return only;
  if (runner && named[0] && named.length === 1) return [named[0].path, runner];

  if (named.length === 1) {
    throw new HarnessError("no test runner was found that stubs can be written for", {
      remedy: `Name one with --runner: ${RUNNERS.join(", ")}.`,
    });
  }

  const cause = workspace ? `there is no workspace "${workspace}"` : "several workspaces could hold the tests";
  const remedy = `Name one with --workspace: ${all.map(({ path }) => path).join(", ")}.`;
  throw new HarnessError(cause, { file: PATHS.config, remedy });
}

/** Beside the workspace's least nested test, and named like it, since that is what its runner is set up to find. */
export function placeFor(project: Project, options: PlaceOptions): TestLocation {
  const { root } = project;
  const [workspace, runner] = chooseWorkspace(project, options);
  const files = listFiles(path.join(root, workspace));
  const [nearest] = files
    .filter((file) => SIGNS[runner].tests.test(file) && !NOT_UNIT_TESTS.test(file))
    .sort((one, other) => one.split("/").length - other.split("/").length);

  const hasConfig = runner === "jest" || runner === "vitest";
  const model = nearest ?? (hasConfig ? configuredTest(path.join(root, workspace), runner, files) : undefined);

  const folder = options.dir ?? joinPath(workspace, model === undefined ? "tests" : folderOf(model));
  const crate = tryManifest(readText(path.join(root, folder, "..", "Cargo.toml")) ?? "", "Cargo.toml")?.data;
  const isVirtual = field(crate, "workspace") && !field(crate, "package");
  if (runner === "rust" && isVirtual) {
    throw new HarnessError("cargo runs no tests at the root of a workspace", {
      remedy: "Name the tests folder of a crate with --dir.",
    });
  }

  const ending = scriptEnding(runner, model, files.includes("tsconfig.json"));
  const names: Partial<Record<TestRunner, (name: string) => string>> = {
    pytest: (name) => `test_${snakeCase(name)}.py`,
    go: (name) => `${snakeCase(name)}_spec_test.go`,
    rust: (name) => `${snakeCase(name)}_spec.rs`,
  };

  return {
    runner,
    goPackage: runner === "go" ? goPackageOf(root, folder) : "",
    fileFor: (name) => joinPath(folder, names[runner]?.(name) ?? `${slug(name)}${ending}`),
  };
}

/** Where there is no test to go by: a path that Jest's or Vitest's config asks for, if it says so in plain strings. */
function configuredTest(folder: string, runner: TestRunner, files: readonly string[]): string | undefined {
  const config = files.find((file) => file.startsWith(`${runner}.config.`)) ?? "package.json";
  const whole = readText(path.join(folder, config)) ?? "";
  const text = config === "package.json" ? (/"jest":\s*\{.*/s.exec(whole)?.[0] ?? "") : whole;
  const setting = (keys: string): string | undefined =>
    new RegExp(`\\b(?:${keys})["']?:[\\s[]*["'\`](?:<rootDir>/?)?([^"'\`]*)`).exec(text)?.[1];

  const pattern = setting("testRegex|testMatch|include") ?? "";
  const below = setting("roots") ?? /^(?:\.\/|\*\*\/)?((?:[\w-]+\/)*)/.exec(pattern)?.[1] ?? "";
  const place = joinPath(setting("rootDir") ?? ".", below);
  if (pattern === "" && place === ".") return undefined;

  const word = /spec/.test(pattern) && !/\btest\b(?!\/)/.test(pattern) ? "spec" : "test";
  return joinPath(place === "." ? "tests" : place, `any.${word}.${/[.({,|]ts/.test(pattern) ? "ts" : "js"}`);
}

/** Only Vitest reads TypeScript with no set-up, and node:test needs a module for its import. */
function scriptEnding(runner: TestRunner, model: string | undefined, typescript: boolean): string {
  const ending = SCRIPT_TEST.exec(model ?? "")?.[0].replace(/x$/, "");
  if (runner === "node") return (ending ?? ".test.js").replace(/\.c?js$/, ".mjs");
  return ending ?? (runner === "vitest" && typescript ? ".test.ts" : ".test.js");
}

function goPackageOf(root: string, folder: string): string {
  const neighbour = listFiles(root).find((file) => file.endsWith(".go") && folderOf(file) === joinPath(folder));
  const text = neighbour && readText(path.join(root, neighbour));
  return /^package (\S+)/m.exec(text ?? "")?.[1] ?? "tests";
}
