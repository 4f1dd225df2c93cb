import { existsSync } from "node:fs";
import path from "node:path";
import { CI_FILES } from "../../ecosystem/ci.ts";
import { CLIENT_SETTINGS } from "../../ecosystem/clients/index.ts";
import { field } from "../../ecosystem/fields.ts";
import { filesOf, HOOK_MANAGERS } from "../../ecosystem/hook-managers.ts";
import { changedFiles } from "../../project/branches.ts";
import { recovering } from "../../project/errors.ts";
import { folderInRepository } from "../../project/git.ts";
import { parseJson, strictJson } from "../../project/json/parse.ts";
import { fileHash } from "../../project/manifest.ts";
import { plain } from "../../project/markdown.ts";
import { PATHS } from "../../project/paths.ts";
import { readBytes, readText } from "../../project/text.ts";
import { parseToml } from "../../project/toml.ts";
import { parseYaml } from "../../project/yaml.ts";
import { isPartOfRuntime } from "../gates/base-rules.ts";
import { committedText } from "../gates/snapshot/git.ts";
import { baselineChanges } from "./baseline.ts";
import { linesOf, type Statement, shown } from "./differences.ts";
import { callsOfOurs, configChanges, hookChanges, policyChanges } from "./rules.ts";

export interface SettingChange extends Statement {
  kind: "config" | "policy" | "baseline" | "runtime" | "client" | "git-hooks" | "ci" | "owners";
  file: string;
}

/** A file on both sides of the change. A side that lacks it is undefined. */
interface ChangedFile {
  root: string;
  /** The commit at which the change began. */
  start: string;
  file: string;
  before?: string;
  after?: string;
}

interface SettingKind {
  kind: SettingChange["kind"];
  matches(file: string): boolean;
  describe(changed: ChangedFile): Statement[];
  /** It also counts at the top of a repository that has the harness in a subfolder. */
  alsoAtTop?: true;
}

const GIT_HOOK_FILES = [".githooks/", ...Object.values(HOOK_MANAGERS).flatMap(filesOf)];
const CODE_OWNERS = /^(\.github\/|\.gitlab\/|docs\/)?CODEOWNERS$/;

/** The first that matches a file describes it. */
const KINDS: readonly SettingKind[] = [
  { kind: "config", matches: oneOf([PATHS.config]), describe: asData(configChanges) },
  { kind: "policy", matches: oneOf([PATHS.policy]), describe: asData(policyChanges) },
  { kind: "baseline", matches: oneOf([PATHS.baseline]), describe: describeBaseline },
  { kind: "runtime", matches: isPartOfRuntime, describe: describeRuntime },
  { kind: "client", matches: oneOf(CLIENT_SETTINGS), describe: asData(hookChanges) },
  { kind: "git-hooks", matches: oneOf(GIT_HOOK_FILES), describe: asData(hookChanges), alsoAtTop: true },
  { kind: "git-hooks", matches: oneOf(["package.json"]), describe: describePackageHooks, alsoAtTop: true },
  { kind: "ci", matches: isCiFile, describe: asData(hookChanges), alsoAtTop: true },
  { kind: "owners", matches: (file) => CODE_OWNERS.test(file), describe: asData(hookChanges), alsoAtTop: true },
];

/** Every change since the commit `start` to what the harness enforces, or to how it is run. */
export function settingChanges(root: string, start: string): SettingChange[] {
  const prefix = folderInRepository(root);
  const files = changedFiles(root, start);

  const kindOf = (file: string): SettingKind | undefined =>
    KINDS.find(({ matches, alsoAtTop }) => matches(file) || (alsoAtTop && matches(path.posix.join(prefix, file))));
  const settings = files.map((file) => ({ file, kind: kindOf(file) }));

  return KINDS.flatMap((each) =>
    settings
      .filter(({ kind }) => kind === each)
      .flatMap(({ file }) => {
        const changed = {
          root,
          start,
          file,
          before: committedText(root, start, file),
          after: readText(path.join(root, file)),
        };
        return statementsOf(each, changed).map((statement) => ({ kind: each.kind, file, ...statement }));
      }),
  );
}

function statementsOf({ describe }: SettingKind, changed: ChangedFile): Statement[] {
  return recovering(
    () => describe(changed),
    ({ message }) => [{ change: `Changed, and cannot be compared: ${plain(message)}.`, loosens: false }],
  );
}

/** A slash at the end marks a folder. */
function oneOf(places: readonly string[]): (file: string) => boolean {
  return (file) => places.some((place) => (place.endsWith("/") ? file.startsWith(place) : file === place));
}

function isCiFile(file: string): boolean {
  return Object.values(CI_FILES).some((pattern) => pattern.test(file));
}

function asData(compare: (before: unknown, after: unknown) => Statement[]): SettingKind["describe"] {
  return ({ file, before, after }) => {
    if (after === undefined) return [{ change: "Deleted.", loosens: callsOfOurs(before) > 0 || isOurs(file) }];
    if (before === undefined && (isOurs(file) || callsOfOurs(after) > 0)) return [{ change: "Added.", loosens: false }];

    const statements = compare(before === undefined ? undefined : parsed(file, before), parsed(file, after));
    return statements.length > 0
      ? statements
      : [{ change: "Only its comments, order or layout change.", loosens: false }];
  };
}

/** A file in no format that we parse, such as a shell script, is a list of lines. */
function parsed(file: string, text: string): unknown {
  if (/\.ya?ml$/.test(file)) return parseYaml(text, file).value ?? {};
  if (/\.jsonc?$/.test(file)) return parseJson(text, file) ?? {};
  return file.endsWith(".toml") ? parseToml(text, file) : linesOf(text);
}

function isOurs(file: string): boolean {
  return file.startsWith(".harness/");
}

function describeBaseline({ root, before, after }: ChangedFile): Statement[] {
  return baselineChanges(before, after, (file) => existsSync(path.join(root, file)));
}

function describePackageHooks({ file, before = "{}", after = "{}" }: ChangedFile): Statement[] {
  const keys = Object.values(HOOK_MANAGERS).flatMap(({ packageKey }) => packageKey ?? []);
  const hooksIn = (manifest: unknown): object => Object.fromEntries(keys.map((key) => [key, field(manifest, key)]));

  return hookChanges(hooksIn(parseJson(before, file)), hooksIn(parseJson(after, file)));
}

/** A bundle cannot be reviewed, so this goes by the manifest. That is the branch's word too, and is given as such. */
function describeRuntime({ root, start, file }: ChangedFile): Statement[] {
  const bytes = readBytes(path.join(root, file));
  const manifests = [committedText(root, start, PATHS.manifest), readText(path.join(root, PATHS.manifest))];
  const [earlier, manifest] = manifests.map((text) => strictJson(text ?? ""));
  const [was, is] = [earlier, manifest].map((each) => field(each, "generator"));
  const hash = field(manifest, "files", file, "hash");

  if (bytes === undefined) return [{ change: "Deleted from the runtime.", loosens: hash !== undefined }];
  if (hash !== fileHash(file, bytes)) {
    return [{ change: "The runtime is changed by hand: this is not what the manifest records.", loosens: true }];
  }

  if (was === undefined)
    return [{ change: `The runtime is added: release ${shown(is)}, according to the manifest.`, loosens: false }];

  const successor = was === is ? "another build of it" : `release ${shown(is)}`;
  return [
    {
      change: `The runtime of release ${shown(was)} is replaced by ${successor}, according to the manifest.`,
      loosens: false,
    },
  ];
}
