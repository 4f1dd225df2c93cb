import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { VERSION } from "../../src/project/version.ts";
import { createRepository, openFolder, PACKAGE_BIN, PACKAGE_ROOT, temporaryFolder } from "../support/repository.ts";
import { drive } from "./support/drive.ts";
import { programOf } from "./support/pinned.ts";
import { PROFILES } from "./support/profiles.ts";

const PLUGIN = "create-harness@create-harness";
const SKILL = "plugins/create-harness/skills/harness-install";

/** How a user installs the plugin from the folder in $PACKAGE, and then calls the skill. */
const USES = {
  claude: {
    install: `claude plugin marketplace add "$PACKAGE" && claude plugin install ${PLUGIN}`,
    prompt: "/create-harness:harness-install",
  },
  codex: {
    // Plugins are on by default, but the profile turns them off.
    install: `codex features enable plugins && codex plugin marketplace add "$PACKAGE" && codex plugin add ${PLUGIN}`,
    prompt: "$create-harness:harness-install",
  },
  pi: {
    install: `"${programOf("node")}" "${programOf("pi")}" install "$PACKAGE"`,
    prompt: "/skill:harness-install",
  },
};

/** The package as a user has it after unpacking its tarball: built, and with no node_modules. */
function unpackedPackage() {
  const folder = openFolder(temporaryFolder());
  expect(folder.run("npm", ["pack", PACKAGE_ROOT, "--ignore-scripts"]).status).toBe(0);
  expect(folder.run("tar", ["-xzf", `create-harness-${VERSION}.tgz`]).status).toBe(0);
  return folder.at("package");
}

function driveWithPlugin(client, repository, steps, packageFolder) {
  const { install, prompt } = USES[client];
  const command = ["sh", "-c", `${install} && exec "$@"`, "sh", ...PROFILES[client].command(prompt)];
  return drive(client, repository, steps, { command, env: { PACKAGE: packageFolder } });
}

function shop() {
  return createRepository({ "package.json": { name: "shop", scripts: { test: "node --test" } } });
}

test.each([".", "plugins/create-harness"])("Claude Code's strict validation passes in %s", async (folder) => {
  const command = [programOf("claude"), "plugin", "validate", "--strict", path.join(PACKAGE_ROOT, folder)];

  const run = await drive("claude", shop(), [], { command });

  expect(run).toMatchObject({ status: 0, output: expect.stringContaining("Validation passed") });
});

test("codex installs the plugin offline, and its model gets the skill and can find the package", async () => {
  const packageFolder = unpackedPackage();
  const find = { shell: "codex plugin marketplace list --json" };

  const run = await driveWithPlugin("codex", shop(), [find], packageFolder);

  expect(run.status, run.output).toBe(0);
  expect(run.requests[0]).toContain("### Which track?");
  expect(run.after(find)).toContain(`"root": "${packageFolder}"`);
});

test("codex's sandbox allows a preview and refuses the install, which leaves nothing behind", async () => {
  const repository = shop();
  const preview = { shell: `node "${PACKAGE_BIN}" --dry-run --json` };
  const install = { shell: `node "${PACKAGE_BIN}" --yes --agents codex` };

  const run = await drive("codex", repository, [preview, install]);

  expect(run.after(preview)).toContain('"applied": false');
  expect(run.after(install)).toContain("exited with code 2");
  expect(repository.git("status", "--porcelain")).toBe("");
});

test("pi installs the package offline, and its model gets the skill and its place in the package", async () => {
  const packageFolder = unpackedPackage();

  const run = await driveWithPlugin("pi", shop(), [], packageFolder);

  expect(run.status, run.output).toBe(0);
  expect(run.requests[0]).toContain("### Which track?");
  expect(run.requests[0]).toContain(path.join(packageFolder, SKILL));
});

test("claude installs the plugin offline, and following the skill installs a harness", async () => {
  const [repository, packageFolder] = [shop(), unpackedPackage()];
  const commands = {
    find: "claude plugin marketplace list --json",
    version: "<installer> --version",
    detect: "<installer> detect --json",
    preview: "<installer> --dry-run --json <flags>",
    install: "<installer> --yes <flags>",
    doctor: "node .harness/cli doctor",
  };
  const installer = 'node "<folder>/dist/create-harness.js"';
  const answers = ["--preset strict", "--pair-mode auto", "--ci none"];

  const filledIn = (command) =>
    command.replace("<installer>", installer).replace("<folder>", packageFolder).replace("<flags>", answers.join(" "));
  const steps = Object.fromEntries(Object.entries(commands).map(([name, each]) => [name, { shell: filledIn(each) }]));

  const run = await driveWithPlugin("claude", repository, Object.values(steps), packageFolder);

  expect(run.status, run.output).toBe(0);
  for (const text of [...Object.values(commands), installer, ...answers]) {
    expect(run.requests[0]).toContain(`\`${text}\``);
  }
  expect(run.after(steps.find)).toContain(packageFolder);
  expect(run.after(steps.version)).toContain(VERSION);
  expect(run.after(steps.detect)).toContain("npm test");
  expect(run.after(steps.preview)).toContain('"applied": false');
  expect(run.after(steps.install)).toMatch(/Made \d+ changes/);
  expect(run.after(steps.doctor)).not.toContain("Exit code");

  const config = parse(repository.read(".harness/config.yaml"));
  expect(config).toMatchObject({ preset: "strict", pairMode: "auto", ci: "none" });
  expect(repository.cli(["doctor", "--json"]).json().ok).toBe(true);
  expect(repository.tryCommit("Add the harness").status).toBe(0);
});
