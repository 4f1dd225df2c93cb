import * as z from "zod/mini";
import { groupsOf } from "../../../project/collections.ts";
import { Unavailable } from "../tools.ts";
import { type Advisory, type AuditOutput, type Auditor, idIn, toSeverity } from "./auditor.ts";
import { severityOfVector } from "./cvss.ts";

const anyText = z.string();
const maybeText = z.nullish(anyText);
const named = z.object({ name: anyText, version: anyText });
const listOf = <T extends z.ZodMiniType>(item: T) => z._default(z.array(item), []);

/** PHP writes an empty map as a list, and a list with gaps as a map. */
const phpValues = <T extends z.ZodMiniType>(item: T) => z.union([z.array(item), z.record(anyText, item)]);

function readPip({ documents }: AuditOutput): Advisory[] {
  const pipReport = z.object({
    dependencies: z.array(
      z.object({ name: anyText, version: z.optional(anyText), vulns: listOf(z.object({ id: anyText })) }),
    ),
  });

  const { dependencies } = pipReport.parse(documents[0]);
  return dependencies.flatMap(({ name, version, vulns }) => vulns.map(({ id }) => ({ id, name, version })));
}

/** pip-audit reads none of these lockfiles, and refuses two versions of one package, so a second version gets a second list. */
function requirementLists(lock: string): string[] {
  // pip-audit skips, and exits 0 for, a version that PyPI lacks. So a local label, as in 2.1.0+cpu, is left off.
  const pinned = /^name = "([\w.-]+)"\nversion = "([\w.!-]+)(?:\+[\w.-]+)?"\n(?!source = \{ (?!registry))/gm;
  const lines = new Set(Array.from(lock.matchAll(pinned), ([, name, version]) => `${name}==${version}\n`));
  const lists = [""];

  for (const versions of groupsOf(lines, (line) => line.slice(0, line.indexOf("=")))) {
    for (const [index, line] of versions.entries()) lists[index] = (lists[index] ?? "") + line;
  }
  return lists;
}

/** Only what the code calls, as in govulncheck's own verdict: https://pkg.go.dev/golang.org/x/vuln/internal/govulncheck */
function readGo({ documents, status, stderr }: AuditOutput): Advisory[] {
  // It exits 2 for a module with no code, such as one that only pins tools. There nothing is called.
  if (stderr.includes("no packages matched the provided patterns")) return [];

  const goMessage = z.object({
    config: z.optional(z.unknown()),
    osv: z.optional(z.object({ id: anyText, summary: z.optional(anyText) })),
    finding: z.optional(
      z.object({
        osv: anyText,
        trace: z.array(z.object({ module: anyText, version: z.optional(anyText), function: maybeText })),
      }),
    ),
  });

  if (status !== 0) throw new Error("failed");

  const messages = z.array(goMessage).check(z.minLength(1)).parse(documents);
  if (!messages[0]?.config) throw new Unavailable("govulncheck 1.0 or later is needed");

  const titles = new Map(messages.map(({ osv }) => [osv?.id, osv?.summary]));

  return messages.flatMap(({ finding }) => {
    const [frame] = finding?.trace ?? [];
    if (!finding || !frame?.function) return [];
    return { id: finding.osv, name: frame.module, version: frame.version, title: titles.get(finding.osv) };
  });
}

function readCargo({ documents }: AuditOutput): Advisory[] {
  const cargoReport = z.object({
    vulnerabilities: z.object({
      list: z.array(z.object({ advisory: z.object({ id: anyText, title: anyText, cvss: maybeText }), package: named })),
    }),
  });

  const { list } = cargoReport.parse(documents[0]).vulnerabilities;
  return list.map(({ advisory: { id, title, cvss }, package: crate }) => ({
    id,
    title,
    ...crate,
    severity: severityOfVector(cvss),
  }));
}

function readComposer({ documents, status, lock }: AuditOutput): Advisory[] {
  // With no packages it prints no report.
  if (status === 0 && !lock.includes('"name"')) return [];

  const composerReport = z.object({
    advisories: phpValues(
      phpValues(z.object({ advisoryId: anyText, packageName: anyText, title: anyText, severity: maybeText })),
    ),
  });

  const advisories = Object.values(composerReport.parse(documents[0]).advisories).flatMap((each) =>
    Object.values(each),
  );

  return advisories.map(({ advisoryId: id, packageName: name, title, severity }) => ({
    id,
    name,
    title,
    severity: toSeverity(severity),
  }));
}

function readBundler({ documents }: AuditOutput): Advisory[] {
  const bundlerReport = z.object({
    results: z.array(
      z.object({
        gem: z.optional(named),
        advisory: z.optional(z.object({ id: anyText, title: anyText, criticality: maybeText })),
      }),
    ),
  });

  return bundlerReport.parse(documents[0]).results.flatMap(({ gem, advisory }) => {
    if (!gem || !advisory) return [];
    return { id: advisory.id, title: advisory.title, ...gem, severity: toSeverity(advisory.criticality) };
  });
}

function readDotnet({ documents, status }: AuditOutput): Advisory[] {
  const nugetPackages = listOf(
    z.object({
      id: anyText,
      resolvedVersion: anyText,
      vulnerabilities: listOf(z.object({ severity: anyText, advisoryurl: anyText })),
    }),
  );

  const dotnetReport = z.object({
    projects: z.array(
      z.object({
        frameworks: listOf(z.object({ topLevelPackages: nugetPackages, transitivePackages: nugetPackages })),
      }),
    ),
  });

  const dotnetProblems = z.object({ problems: z.array(z.object({ level: anyText, text: anyText })) });
  const problem = dotnetProblems.safeParse(documents[0]).data?.problems.find(({ level }) => level === "error");
  if (problem) throw new Unavailable(problem.text);
  if (status !== 0) throw new Error("failed");

  const frameworks = dotnetReport.parse(documents[0]).projects.flatMap((project) => project.frameworks);
  const packages = frameworks.flatMap((each) => [...each.topLevelPackages, ...each.transitivePackages]);

  return packages.flatMap(({ id: name, resolvedVersion: version, vulnerabilities }) =>
    vulnerabilities.map(({ advisoryurl, severity }) => ({
      id: idIn(advisoryurl) ?? name,
      name,
      version,
      severity: toSeverity(severity),
    })),
  );
}

const PIP_OPTIONS = ["--format=json", "--progress-spinner=off"];

export const otherAuditors: Auditor[] = [
  {
    file: /(^|\/)(requirements[^/]*|requirements\/[^/]+)\.txt$/,
    tool: "pip-audit",
    args: ({ name }) => [...PIP_OPTIONS, "-r", `./${name}`],
    read: readPip,
  },
  {
    file: /(^|\/)(uv|poetry|pdm)\.lock$/,
    tool: "pip-audit",
    inputs: requirementLists,
    args: ({ name }) => [...PIP_OPTIONS, "--no-deps", "--disable-pip", "-r", name],
    read: readPip,
  },
  { file: /(^|\/)go\.mod$/, tool: "govulncheck", args: () => ["-json", "./..."], read: readGo },
  { file: /(^|\/)Cargo\.lock$/, tool: "cargo", args: () => ["audit", "--json"], read: readCargo },
  {
    file: /(^|\/)composer\.lock$/,
    tool: "composer",
    args: () => ["audit", "--locked", "--format=json", "--no-interaction", "--no-plugins"],
    read: readComposer,
  },
  {
    file: /(^|\/)Gemfile\.lock$/,
    tool: "bundle-audit",
    args: () => ["check", "--update", "--format", "json"],
    read: readBundler,
  },
  {
    file: /\.(slnx?|[cf]sproj)$/,
    tool: "dotnet",
    // Only from .NET 10 does `list` restore: https://learn.microsoft.com/dotnet/core/compatibility/sdk/10.0/dotnet-package-list-restore
    // Restore has an audit of its own, which would fail it where warnings are errors.
    prepare: (name) => ["restore", `./${name}`, "--locked-mode", "-p:NuGetAudit=false"],
    args: ({ name }) => ["list", `./${name}`, "package", "--vulnerable", "--include-transitive", "--format", "json"],
    read: readDotnet,
    pinnedIn: /\.[cf]sproj$|(^|\/)(Directory\.\w+\.props|packages\.lock\.json)$/,
  },
];
