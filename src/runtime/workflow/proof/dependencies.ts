import { existsSync } from "node:fs";
import path from "node:path";
import { tryManifest } from "../../../ecosystem/manifests/index.ts";
import { PACKAGE_MANAGERS } from "../../../ecosystem/manifests/package-managers.ts";
import { foldersUp, joinPath } from "../../../ecosystem/paths.ts";
import { programName, simpleCommands } from "../../../ecosystem/shell.ts";
import { either } from "../../../project/patterns.ts";
import { readText } from "../../../project/text.ts";
import { findProgram, type RunResult } from "../../process/run.ts";
import type { ProofStep } from "./steps.ts";

/** Where each language keeps installed packages, if that is in the project. */
const INSTALLS = [
  { language: "node", manifest: "package.json", signs: ["node_modules", ".pnp.cjs"], install: "npm install" },
  { language: "php", manifest: "composer.json", signs: ["vendor"], install: "composer install" },
  { language: "elixir", manifest: "mix.exs", signs: ["deps"], install: "mix deps.get" },
];

const LACKS_A_PACKAGE = either({
  import: /(?:Cannot find (?:module|package)|Failed to (?:resolve import|load url)) ["']?[@a-z]/,
  typesOrNpx: /Cannot find type definition|could not determine executable|canceled due to missing packages/,
  program: /: (?:command )?not found|is not recognized as|Command "\S+" not found|node_modules (?:missing|state file)/,
  composerOrMix: /vendor[/\\](?:autoload\.php|bin)|Unchecked dependencies/,
});

const PYTHON_LACKS = /No module named '?([\w-]+)/;
/** `uv run` installs first. Offline, it names whichever download failed soonest, so no two runs read the same. */
const UV_CANNOT_INSTALL = /^\W*(?:error: )?Failed to download `/m;
const BUNDLER_LACKS = /Bundler::GemNotFound|Run `bundle install`|Install missing gem/;

/**
 * One line, if a command failed for want of installed dependencies. The command is tried first, since many need none,
 * and its output has to agree, so that a real failure is not excused.
 */
export function missingDependencies(root: string, step: ProofStep, result: RunResult): string | undefined {
  const output = `${result.stdout}\n${result.stderr}`;
  const folders = foldersUp(joinPath(step.workspace));
  const exists = (folder: string, name: string): boolean => existsSync(path.join(root, folder, name));

  function managerOf(language: string): { folder: string; install?: string } | undefined {
    const managers = PACKAGE_MANAGERS.filter((manager) => manager.language === language);
    return folders.flatMap((folder) =>
      managers
        .filter(({ lockfiles }) => lockfiles.some((name) => exists(folder, name)))
        .map(({ install }) => ({ folder, install })),
    )[0];
  }

  function advice(language: string, fallback?: string): string {
    const { folder = step.workspace, install = fallback } = managerOf(language) ?? {};
    const remedy = install ? `: run \`${install}\`${folder === "." ? "" : ` in ${folder}`}` : "";
    return `Its dependencies are not installed${remedy}.`;
  }

  for (const { language, manifest, signs, install } of INSTALLS) {
    const home = managerOf(language)?.folder ?? ".";
    const isInstalled = folders
      .slice(0, folders.indexOf(home) + 1)
      .some((folder) => signs.some((sign) => exists(folder, sign)));
    const declaresAny = folders.some((folder) => declaredIn(root, folder, manifest).length > 0);

    if (exists(step.workspace, manifest) && declaresAny && !isInstalled && LACKS_A_PACKAGE.test(output)) {
      return advice(language, install);
    }
  }

  const module = PYTHON_LACKS.exec(output)?.[1]?.toLowerCase();
  const required = ["pyproject.toml", "requirements.txt", "Pipfile"].flatMap((name) =>
    declaredIn(root, step.workspace, name),
  );
  if (module && (required.includes(module.replaceAll("_", "-")) || step.command.includes(`-m ${module}`)))
    return advice("python");
  if (BUNDLER_LACKS.test(output)) return advice("ruby", "bundle install");

  const [program] = simpleCommands(step.command)[0]?.words ?? [];
  if (program === "uv" && UV_CANNOT_INSTALL.test(output)) return advice("python", "uv sync");

  const isAbsent =
    result.missing &&
    program &&
    program === programName(program) &&
    output.includes(program) &&
    !findProgram(program, []);
  return isAbsent ? `\`${program}\` is not installed, or not on PATH.` : undefined;
}

function declaredIn(root: string, folder: string, manifest: string): string[] {
  const text = readText(path.join(root, folder, manifest));
  return text === undefined ? [] : (tryManifest(text, manifest)?.dependencies ?? []);
}
