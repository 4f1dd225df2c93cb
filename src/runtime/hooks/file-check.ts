import { existsSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { folderOf, foldersUp } from "../../ecosystem/paths.ts";
import { TOOLS } from "../../ecosystem/tools/index.ts";
import { type FilePlace, fitsName, type OneFileForm, type Tool, type ToolSign } from "../../ecosystem/tools/tool.ts";
import type { Project } from "../../project/config/index.ts";
import { describeError } from "../../project/errors.ts";
import { tryGit } from "../../project/git.ts";
import { memoised } from "../../project/memo.ts";
import { readBytes, readText, someOf } from "../../project/text.ts";
import { findProgram, type RunResult, runProgram, tail } from "../process/run.ts";
import { type ReportedLines, reportedLines } from "./reported-lines.ts";
import { settingsFor } from "./tool-settings.ts";

const MAX_LINES = 20;
const ONLY_OLD_LINES = "The last commit has lines with the same text. Fix only what your edit caused.";

export interface FileCheck {
  /** A tool found something wrong with the file, and not only on lines that were there before. */
  failing: boolean;
  notes: string[];
}

/** A tool that the project has both set up and installed. */
interface Usable {
  name: string;
  form: OneFileForm;
  program: string;
  place: FilePlace;
  cwd: string;
}

interface EditedFile {
  /** Relative to the root. */
  file: string;
  /** From the file's own up to the root. */
  folders: string[];
  namesIn(folder: string): string[];
}

/** Formats, then lints, one file. `deadline` is a time by Date.now(). */
export async function checkFile(project: Project, file: string, deadline: number): Promise<FileCheck> {
  const { root, config } = project;
  const absolute = path.join(root, file);
  const edited = editedFile(root, file);
  const formatters = config.hooks?.format === false ? [] : formattersOf(edited).slice(0, 1);
  const linters = config.hooks?.lint === false ? [] : TOOLS.flatMap((tool) => locate(tool, tool.lint, edited) ?? []);

  const check: FileCheck = { failing: false, notes: [] };
  for (const found of [...formatters, ...linters]) {
    const { name, form } = found;
    const before = readBytes(absolute);

    let result: RunResult;
    try {
      if (isSkipped(found, root, file)) continue;

      const settings = form.settings ? settingsFor(project, file, name, form.settings) : [];
      if (settings === undefined) continue;

      result = await runOn(found, absolute, settings, deadline);
    } catch (error) {
      check.notes.push(`${name} did not check ${file}: ${describeError(error)}`);
      continue;
    }
    if (form.saysSkipped?.test(outputOf(result))) continue;

    if (result.status === null || (linters.includes(found) && crashed(form, result))) {
      check.notes.push(`${name} did not check ${file}: ${result.timedOut ? "it took too long" : excerpt(result, 4)}`);
    } else if (result.status !== 0) {
      check.notes.push(`${name} reports problems in ${file}:\n${excerpt(result, MAX_LINES)}`);
      // What a formatter cannot parse, the linters cannot either.
      if (formatters.includes(found)) return { ...check, failing: true };

      const { failing, notes } = ageOf(reportedLines(root, file, outputOf(result)));
      check.failing ||= failing;
      check.notes.push(...notes);
    } else if (before && !readBytes(absolute)?.equals(before)) {
      check.notes.push(`${name} reformatted ${file}. Read it again before you edit it further.`);
    }
  }
  return check;
}

/** A file's old findings come with every report. They are no failed edit, and may push a new one out of the excerpt. */
function ageOf({ old, changed }: ReportedLines): FileCheck {
  if (old.length === 0) return { failing: true, notes: [] };
  if (changed.length === 0) return { failing: false, notes: [ONLY_OLD_LINES] };

  const lines = someOf(changed.map(String), MAX_LINES);
  return { failing: true, notes: [`Of the lines with problems, these have changed since the last commit: ${lines}.`] };
}

function editedFile(root: string, file: string): EditedFile {
  const folders = foldersUp(folderOf(file)).map((folder) => path.join(root, folder));
  return { file, folders, namesIn: memoised((folder: string) => readdirSync(folder)) };
}

/** Only the first of these runs, since two formatters would undo each other. */
function formattersOf(edited: EditedFile): Usable[] {
  const mentioned = TOOLS.flatMap((tool) => (tool.mentions ? { ...tool, configs: tool.mentions } : []));
  return [...TOOLS, ...mentioned].flatMap((tool) => locate(tool, tool.format, edited) ?? []);
}

/** A tool applies when its config is in or above the file's folder. */
function locate(tool: Tool, form: OneFileForm | undefined, { file, folders, namesIn }: EditedFile): Usable | undefined {
  if (!form?.files.test(file)) return undefined;

  const steps = file.split("/");
  for (const [index, folder] of folders.entries()) {
    const config = signIn(folder, namesIn(folder), form.configs ?? tool.configs);
    if (config === undefined) continue;

    const program = programOf(tool, folders);
    if (program === undefined) return undefined;

    const place: FilePlace = {
      file: steps.slice(-1 - index).join("/"),
      config,
      read: (name) => readText(path.join(folder, name)),
      readAbove: (name) => folders.slice(index + 1).flatMap((above) => readText(path.join(above, name)) ?? []),
    };
    return { name: tool.id, form, program, place, cwd: workingFolder(form, folders) ?? folder };
  }
  return undefined;
}

function workingFolder({ filter, runsBeside }: OneFileForm, folders: readonly string[]): string | undefined {
  if (filter) return folders[0];
  return runsBeside && folders.find((folder) => existsSync(path.join(folder, runsBeside)));
}

function isSkipped({ form, place }: Usable, root: string, file: string): boolean {
  if (form.skips?.(place)) return true;
  return Boolean(form.skipsGitIgnored && tryGit(root, ["check-ignore", "--no-index", "--", `./${file}`]));
}

/** The text of the file in `folder` which shows that the tool is used. */
function signIn(folder: string, names: readonly string[], signs: readonly ToolSign[]): string | undefined {
  return signs
    .flatMap((sign) =>
      names
        .filter((name) => fitsName(sign, name))
        .map((name) => readText(path.join(folder, name)))
        .filter((text) => text !== undefined && (sign.text?.test(text) ?? true)),
    )
    .at(0);
}

function programOf({ id: program, installedIn }: Tool, folders: readonly string[]): string | undefined {
  if (installedIn === undefined) return findProgram(program, folders);

  const names = process.platform === "win32" ? [".cmd", ".exe", ".bat"].map((ending) => program + ending) : [program];
  return folders.flatMap((folder) => names.map((name) => path.join(folder, installedIn, name))).find(existsSync);
}

async function runOn(tool: Usable, file: string, settings: readonly string[], deadline: number): Promise<RunResult> {
  const { form, program, place, cwd } = tool;
  const options = { cwd, timeoutMs: Math.max(1, deadline - Date.now()), env: { NO_COLOR: "1" } };
  const args = [...(typeof form.args === "function" ? form.args(place) : form.args), ...settings];
  const relative = path.relative(cwd, file);
  if (!form.filter) return runProgram(program, [...args, relative.replace(/^-/, "./-")], options);

  const input = readBytes(file)?.toString();
  const result = await runProgram(program, args, { ...options, input });
  if (result.status === 0 && result.stdout !== "" && result.stdout !== input) writeFileSync(file, result.stdout);
  return result;
}

/** The linter's own set-up is at fault, which is not for the agent to mend in this file. */
function crashed({ crashStatus }: OneFileForm, { status }: RunResult): boolean {
  return status === crashStatus || status === 126 || status === 127;
}

function outputOf({ stdout, stderr }: RunResult): string {
  return stripVTControlCharacters(`${stdout}\n${stderr}`);
}

function excerpt(result: RunResult, limit: number): string {
  const lines = outputOf(result)
    .replace(/ ?[━─]{4,}/g, "")
    .split("\n")
    .filter((line) => line.trim() !== "");
  const shown = tail(lines.slice(0, limit).join("\n"), limit);
  return lines.length > limit ? `${shown}\n… and ${lines.length - limit} more lines` : shown;
}
