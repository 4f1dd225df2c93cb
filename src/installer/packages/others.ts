import { claude } from "../../ecosystem/clients/claude.ts";
import { nameOf } from "../../ecosystem/paths.ts";
import { PATHS } from "../../project/paths.ts";
import { everyFileOf, rooted, takenBy } from "./exclusions.ts";
import { addLines, addToList, namedBy, type Packaged, type Packer, settingsOf } from "./packer.ts";

const CARGO = "Cargo.toml";
const DOCKERFILE = /^(Dockerfile|Containerfile)(\.[\w-]+)?$|\.Dockerfile$/;
const COPIES_EVERYTHING = /^\s*(COPY|ADD)\s+(--(?!from)\S+\s+)*\.\/?\s/im;

function backendOf(project: Packaged): unknown {
  return settingsOf(project, "pyproject.toml")("build-system", "build-backend");
}

/** For `cargo package`, from whose list maturin makes a source distribution too. */
export const cargo: Packer = (project) => {
  const setting = settingsOf(project, CARGO);
  const tableOf = (key: string): string[] =>
    setting("package", key, "workspace") === true ? ["workspace", "package", key] : ["package", key];

  const registries = setting(...tableOf("publish"));
  const isPublished = Array.isArray(registries) ? registries.length > 0 : registries !== false;
  if (!setting("package") || !(isPublished || backendOf(project) === "maturin")) return [];

  // With `include`, cargo does not read `exclude`.
  const included = setting(...tableOf("include"));
  if (included === undefined) return addToList(CARGO, tableOf("exclude"), project.exclusions.map(rooted));

  const taken = takenBy(project.exclusions, namedBy(included, { anywhere: true }));
  const exceptions = taken.map((exclusion) => `!/${everyFileOf(exclusion)}`);
  return addToList(CARGO, tableOf("include"), exceptions);
};

/** A module path that starts with a host, from which others can fetch it. */
const FETCHABLE_MODULE = /^module\s+"?(?!example\.)[\w-]+\./m;

const GO_MODULE_MARK = `// This file keeps its folder out of the Go module's zip. Go takes its name in any letter case for that, while
// scripts that run a command beside every go.mod pass over this spelling.
`;

/** Go has no list of exclusions, and only leaves out a folder that is a module of its own. */
export const goModule: Packer = ({ read, exclusions }) => {
  if (!FETCHABLE_MODULE.test(read("go.mod") ?? "")) return [];

  // .github holds only our workflow, and soon the team's own files.
  const folders = exclusions.filter(({ path, isFolder }) => isFolder && !path.includes("/") && path !== ".github");
  return folders.map(({ path }) => ({ policy: "managed", path: `${path}/Go.mod`, content: GO_MODULE_MARK }));
};

/** A Composer library is installed from `git archive`, and meson-python makes its source distribution that way. */
export const gitArchive: Packer = (project) => {
  const composer = settingsOf(project, "composer.json");
  const isLibrary = composer("name") !== undefined && composer("type") !== "project";
  if (!isLibrary && backendOf(project) !== "mesonpy") return [];

  const attributes = project.exclusions.map((exclusion) => `${rooted(exclusion)} export-ignore`);
  return addLines(".gitattributes", attributes);
};

/** These files are joined and never created. Without one, pub still leaves out every hidden folder. */
export const ignoreFiles: Packer = ({ files, exclusions }) => {
  const dialects = { ".pubignore": rooted, ".helmignore": rooted, ".vscodeignore": everyFileOf };

  return Object.entries(dialects).flatMap(([file, spell]) =>
    files.has(file) ? addLines(file, exclusions.map(spell)) : [],
  );
};

/** A build context takes no notice of .gitignore. Only local files are left out, since an image may be for CI's checks. */
export const docker: Packer = ({ files, read }) => {
  const all = [...files];
  const buildsFromRoot = (file: string): boolean =>
    DOCKERFILE.test(nameOf(file)) && (!file.includes("/") || COPIES_EVERYTHING.test(read(file) ?? ""));

  // Podman prefers .containerignore, and BuildKit a file that is named after the Dockerfile.
  const lists = all.filter((file) => /^(\.containerignore|[^/]*\.dockerignore)$/.test(file));
  const isNeeded = !files.has(".dockerignore") && !files.has(".containerignore") && all.some(buildsFromRoot);

  return [...lists, ...(isNeeded ? [".dockerignore"] : [])].flatMap((file) =>
    addLines(file, [PATHS.local, claude.personalSettings]),
  );
};
