import { describe, expect, test } from "vitest";
import { severityOfVector } from "../../src/runtime/gates/deps/cvss.ts";
import { gatedRepository, prints, since, standIns, TREE } from "./support.ts";

const url = "https://advisories.test/ADV-1";
const advisory = { id: 1, source: 1, title: "Leaks", severity: "high", url };
const classic = { ...advisory, module_name: "leaky", findings: [{ version: "1.0.0" }] };
const leaky = { name: "leaky", version: "1.0.0" };
const pip = prints(
  [
    {
      dependencies: [
        { ...leaky, vulns: [{ id: "ADV-1" }] },
        { name: "own", skip_reason: "" },
      ],
    },
  ],
  1,
);
const toml = (version) => `[[package]]\nname = "leaky"\nversion = "${version}"\n`;
const npmLock = (version) => ({
  packages: { "node_modules/leaky": { version }, "node_modules/z": { version: "1.0.0" } },
});
const npmReport = (severity) => ({
  vulnerabilities: { leaky: { via: [{ ...advisory, severity }] }, z: { via: ["leaky"] } },
});
const goFinding = (osv, frame) => ({
  finding: { osv, trace: [{ module: "go.test/leaky", version: "v1.0.0", ...frame }] },
});
const nuget = { id: "Leaky", resolvedVersion: "1.0.0", vulnerabilities: [{ severity: "High", advisoryurl: url }] };

/** The tool, its file, that file with the package at a version, and the tool's report. */
const ECOSYSTEMS = [
  ["npm", "package-lock.json", npmLock, prints([npmReport("high")], 1, 2)],
  ["pnpm", "pnpm-lock.yaml", (v) => `packages:\n  leaky@${v}:\n`, prints([{ advisories: { 1: classic } }], 1, 2)],
  [
    "yarn",
    "yarn.lock",
    (v) => `leaky@^0.9.0, leaky@^1.0.0:\n  version "${v}"\n`,
    prints(
      [
        { type: "auditAdvisory", data: { advisory: classic } },
        { type: "auditSummary", data: {} },
      ],
      8,
    ),
  ],
  [
    "yarn",
    "web/yarn.lock",
    (v) => `__metadata:\n\n"leaky@npm:^1.0.0":\n  version: ${v}\n`,
    prints(
      [{ value: "leaky", children: { ID: 1, Issue: "Leaks", URL: url, Severity: "high", "Tree Versions": ["1.0.0"] } }],
      1,
    ),
  ],
  [
    "bun",
    "bun.lock",
    (v) => `{"packages": {\n"leaky": ["leaky@${v}", ""]}}`,
    prints(["bun audit v1", { leaky: [advisory] }], 1),
  ],
  ["pip-audit", "requirements.txt", (v) => `Leaky[extra]==${v}\n`, pip],
  ["pip-audit", "uv.lock", toml, pip],
  [
    "govulncheck",
    "go.mod",
    (v) => `require go.test/leaky v${v}\n`,
    prints([{ config: {} }, goFinding("NOT-CALLED", {}), goFinding("ADV-1", { function: "F" })], 0, 2),
  ],
  [
    "cargo",
    "Cargo.lock",
    toml,
    prints(
      [{ vulnerabilities: { list: [{ advisory: { id: "ADV-1", title: "Leaks", cvss: null }, package: leaky }] } }],
      1,
    ),
  ],
  [
    "composer",
    "composer.lock",
    (v) => ({ packages: [{ name: "a/leaky", version: `v${v}` }] }),
    prints([{ advisories: { "a/leaky": { 1: { ...advisory, advisoryId: "ADV-1", packageName: "a/leaky" } } } }], 1, 4),
  ],
  [
    "bundle-audit",
    "Gemfile.lock",
    (v) => `GEM\n  specs:\n    leaky (${v})\n`,
    prints(
      ["Updating", { results: [{ gem: leaky, advisory: { id: "ADV-1", title: "Leaks", criticality: "high" } }] }],
      1,
    ),
  ],
  [
    "dotnet",
    "Shop.csproj",
    (v) => `<PackageReference Include="Leaky" Version="${v}" />`,
    prints([{ projects: [{ path: "a" }, { frameworks: [{ topLevelPackages: [nuget] }] }] }], 0, 2),
  ],
];

describe.skipIf(process.platform === "win32")("with stand-ins for the tools", () => {
  test.each(ECOSYSTEMS)(
    "%s on %s blocks the change that brings an advisory in, then warns",
    async (tool, file, lock, script) => {
      const repository = gatedRepository("deps", { [file]: lock("0.9.0") });
      standIns({ [tool]: script });
      repository.write({ [file]: lock("1.0.0") });
      repository.commit();

      expect(await repository.check(since("HEAD~1"), true)).toMatchObject({
        status: "fail",
        findings: [{ rule: "ADV-1", file }],
      });
      expect(await repository.check(TREE, true)).toMatchObject({ status: "warn", findings: [{ advisory: true }] });
    },
  );

  test("a Go module with no packages has nothing to report", async () => {
    const repository = gatedRepository("deps", { "tools/go.mod": "module tools\n" });
    standIns({
      govulncheck: 'console.error("govulncheck: no packages matched the provided patterns"); process.exit(2);',
    });

    expect(await repository.check(TREE, true)).toMatchObject({ status: "pass" });
  });

  test("pip-audit is asked about the public version of a local build, in a lockfile with CRLF too", async () => {
    const repository = gatedRepository("deps", { "uv.lock": toml("1.0.0+cpu").replaceAll("\n", "\r\n") });
    const asked = 'require("fs").readFileSync(process.argv.at(-1), "utf8")';
    standIns({ "pip-audit": `if (${asked} === "leaky==1.0.0\\n") { ${pip} }` });

    expect(await repository.check(TREE, true)).toMatchObject({ findings: [{ rule: "ADV-1" }] });
  });

  test("pip-audit is asked about each version of a package that is locked twice", async () => {
    const repository = gatedRepository("deps", { "uv.lock": `${toml("1.0.0")}\n${toml("2.0.0")}` });
    const asked = 'require("fs").readFileSync(process.argv.at(-1), "utf8")';
    const tools = standIns({
      "pip-audit": `if (${asked} === "leaky==1.0.0\\n") { ${pip} } else { ${prints([{ dependencies: [] }])} }`,
    });

    expect(await repository.check(TREE, true)).toMatchObject({ findings: [{ rule: "ADV-1" }] });
    expect(tools.calls()).toHaveLength(2);
  });

  describe("on a .NET 8 project that was never restored", () => {
    const project = () => gatedRepository("deps", { "Shop.csproj": '<PackageReference Include="Leaky" />' });
    const unrestored = { problems: [{ level: "error", text: "No assets file was found." }], projects: [{ path: "a" }] };

    test("the project is restored and then audited", async () => {
      const repository = project();
      const tools = standIns({ dotnet: prints([{ projects: [{ path: "a" }] }]) });

      expect(await repository.check(TREE, true)).toMatchObject({ status: "pass", checked: 1 });
      expect(tools.calls().map((call) => call.split(" ")[0])).toEqual(["restore", "list"]);
    });

    test.each([
      ["NETSDK1045", prints(["error NETSDK1045: no such SDK", ..."a b c d e f g h".split(" ")], 1)],
      ["No assets file", `if (process.argv[2] === "list") { ${prints([unrestored], 1, 2)} }`],
    ])("what dotnet cannot do is a skip that names the cause: %s", async (cause, dotnet) => {
      const repository = project();
      standIns({ dotnet });

      expect(await repository.check(TREE, true)).toMatchObject({
        status: "skip",
        reason: expect.stringContaining(cause),
      });
    });
  });

  const npmProject = (fields) => gatedRepository("deps", { "package-lock.json": npmLock("1.0.0") }, fields);

  test("plain check runs no tool, and says why", async () => {
    const { calls } = standIns({ npm: "" });

    expect(await npmProject().check()).toMatchObject({ status: "skip", reason: expect.stringContaining("--all") });
    expect(calls()).toEqual([]);
  });

  test("advisories below the threshold are left out", async () => {
    standIns({ npm: prints([npmReport("moderate")], 1) });

    expect(await npmProject().check(TREE, true)).toMatchObject({ status: "pass", checked: 1 });
    expect((await npmProject({ deps: { severity: "Moderate" } }).check(TREE, true)).status).toBe("warn");
  });

  test.each([
    ["missing", {}, "skip", "npm is not installed"],
    ["offline", { npm: prints([{ message: "getaddrinfo ENOTFOUND" }], 1) }, "skip", "could not reach its service"],
    ["crashed", { npm: "throw new Error('boom')" }, "error", "npm exited with 1"],
    ["silent", { npm: "" }, "error", "no usable report"],
  ])("a tool that is %s never passes", async (_, tools, status, reason) => {
    standIns(tools);
    expect(await npmProject().check(TREE, true)).toMatchObject({ status, reason: expect.stringContaining(reason) });
  });

  test.each([
    ["govulncheck", "go.mod", prints([{ Vulns: [{ OSV: { id: "ADV-1" } }] }]), "skip", "1.0 or later"],
    ["composer", "composer.lock", "console.error('No packages - skipping audit.')", "pass", ""],
    ["composer", "composer.lock", prints(["HTTP/1.1 503 Service Unavailable"], 255), "skip", "could not reach"],
  ])("%s on %s with no report of today's form: %j", async (tool, file, script, status, reason) => {
    standIns({ [tool]: script });

    const report = await gatedRepository("deps", { [file]: "" }).check(TREE, true);
    expect(report).toMatchObject({ status, reason: expect.stringContaining(reason) });
  });

  test("projects that cannot be audited are named", async () => {
    const files = { "pom.xml": "", "web/package.json": {}, "Cargo.toml": "", "Cargo.lock": "", "a/Cargo.toml": "" };
    standIns({ cargo: "console.error('error: no such command: `audit`'); process.exitCode = 101" });

    expect((await gatedRepository("deps", files).check(TREE, true)).reason.split("; ")).toEqual([
      "Cargo.lock: cargo audit is not installed",
      "web/package.json: no lockfile to audit",
      "pom.xml: no audit tool is supported for it",
    ]);
  });
});

test.each([
  ["AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H", "critical"],
  ["AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:H", "high"],
  ["AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N", "moderate"],
  ["AV:L/AC:H/PR:L/UI:N/S:U/C:L/I:N/A:N", "low"],
])("the vector %s is %s", (vector, severity) => {
  expect(severityOfVector(`CVSS:3.1/${vector}`)).toBe(severity);
});
