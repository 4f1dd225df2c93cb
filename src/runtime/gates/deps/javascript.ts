import * as z from "zod/mini";
import { type Advisory, type AuditOutput, type Auditor, idIn, toSeverity } from "./auditor.ts";
import { packagesOfPnpm, packagesOfYarn } from "./locked-packages.ts";

const described = { title: z.string(), severity: z.string(), url: z.nullish(z.string()) };
const advisoryId = z.union([z.number(), z.string()]);

/** The registry's older form, which npm 6, pnpm and Yarn before 4 pass on. */
const classicAdvisory = z.object({
  id: advisoryId,
  module_name: z.string(),
  findings: z.array(z.object({ version: z.string() })),
  ...described,
});
const classicReport = z.object({ advisories: z.record(z.string(), classicAdvisory) });
type Described = { id?: string | number; title: string; severity: string; url?: string | null };

function toAdvisory(name: string, { id, title, severity, url }: Described, version?: string): Advisory {
  return { id: idIn(url) ?? String(id), name, version, severity: toSeverity(severity), title };
}

function fromClassic(advisory: z.output<typeof classicAdvisory>): Advisory[] {
  return advisory.findings.map(({ version }) => toAdvisory(advisory.module_name, advisory, version));
}

function readClassic({ documents }: AuditOutput): Advisory[] {
  return Object.values(classicReport.parse(documents[0]).advisories).flatMap(fromClassic);
}

function readNpm({ documents }: AuditOutput): Advisory[] {
  const npmReport = z.object({
    vulnerabilities: z.record(
      z.string(),
      z.object({
        // A string names a dependency that has the advisory, and that has an entry of its own.
        via: z.array(z.union([z.string(), z.object({ source: z.optional(advisoryId), ...described })])),
      }),
    ),
  });

  return Object.entries(npmReport.parse(documents[0]).vulnerabilities).flatMap(([name, { via }]) =>
    via.flatMap((each) => (typeof each === "string" ? [] : toAdvisory(name, { ...each, id: each.source }))),
  );
}

function readYarnClassic({ documents }: AuditOutput): Advisory[] {
  const yarnLine = z.object({ type: z.string(), data: z.unknown() });

  const lines = z.array(yarnLine).parse(documents);
  if (!lines.some(({ type }) => type === "auditSummary")) throw new Error("no summary");

  return lines
    .filter(({ type }) => type === "auditAdvisory")
    .flatMap(({ data }) => fromClassic(z.object({ advisory: classicAdvisory }).parse(data).advisory));
}

function readBerry(output: AuditOutput): Advisory[] {
  const berryLine = z.object({
    value: z.string(),
    children: z.object({
      ID: advisoryId,
      Issue: z.string(),
      URL: z.optional(z.string()),
      Severity: z.string(),
      "Tree Versions": z.array(z.string()),
    }),
  });

  if (classicReport.safeParse(output.documents[0]).success) return readClassic(output);
  if (output.status === 0) return [];

  const lines = z.array(berryLine).check(z.minLength(1)).parse(output.documents);
  return lines
    .filter(({ children }) => !String(children.ID).includes("deprecation"))
    .flatMap(({ value, children: { ID, Issue, URL, Severity, "Tree Versions": versions } }) =>
      versions.map((version) => toAdvisory(value, { id: ID, title: Issue, severity: Severity, url: URL }, version)),
    );
}

function readBun({ documents }: AuditOutput): Advisory[] {
  const bunReport = z.record(z.string(), z.array(z.object({ id: advisoryId, ...described })));

  return Object.entries(bunReport.parse(documents[0])).flatMap(([name, advisories]) =>
    advisories.map((advisory) => toAdvisory(name, advisory)),
  );
}

function isBerry(lock: string): boolean {
  return /^__metadata:/m.test(lock);
}

export const npmAuditor = {
  file: /(^|\/)(package-lock|npm-shrinkwrap)\.json$/,
  tool: "npm",
  args: () => ["audit", "--json", "--package-lock-only"],
  read: readNpm,
} satisfies Auditor;

export const javascriptAuditors: Auditor[] = [
  npmAuditor,
  {
    file: /(^|\/)pnpm-lock\.yaml$/,
    tool: "pnpm",
    args: () => ["audit", "--json"],
    read: readClassic,
    packagesIn: packagesOfPnpm,
  },
  {
    file: /(^|\/)yarn\.lock$/,
    tool: "yarn",
    args: ({ lock }) => (isBerry(lock) ? ["npm", "audit", "--all", "--recursive", "--json"] : ["audit", "--json"]),
    read: (output) => (isBerry(output.lock) ? readBerry(output) : readYarnClassic(output)),
    packagesIn: packagesOfYarn,
  },
  { file: /(^|\/)bun\.lock$/, tool: "bun", args: () => ["audit", "--json"], read: readBun },
];
