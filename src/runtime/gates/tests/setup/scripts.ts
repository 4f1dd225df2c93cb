import { CI_FILES } from "../../../../ecosystem/ci.ts";
import { entriesOf, field, keysOf, textsOf } from "../../../../ecosystem/fields.ts";
import { nameOf } from "../../../../ecosystem/paths.ts";
import { ALL_READERS } from "../../../../ecosystem/tasks/all-readers.ts";
import type { Runner } from "../../../../ecosystem/tasks/index.ts";
import { isRecord, parseJson } from "../../../../project/json/parse.ts";
import { PATHS } from "../../../../project/paths.ts";
import { lineAt } from "../../../../project/text.ts";
import { parseYaml } from "../../../../project/yaml.ts";
import type { SourceFile } from "../../../source/file.ts";
import { iniSettings } from "./settings.ts";

/** Shell text that a task, a CI job or a hook runs. */
export interface Script {
  /** The name of the task or the job. */
  place: string;
  text: string;
  line: number;
  /** The place's name says what it is for, as that of a task does. */
  isTask?: boolean;
  runner?: Runner;
  stopsOnError?: boolean;
  /** A setting around it that keeps it from running, or from failing. */
  ignoredBy?: string;
}

const OTHER_PIPELINES =
  /^\.(?:github\/actions\/.*|buildkite\/.*|woodpecker.*|drone)\.ya?ml$|^\.?(?:lefthook|pre-commit-config)\.ya?ml$/;
const SHELL_SCRIPT = /\.(?:sh|bash)$|^\.(?:husky|githooks)\/[\w-]+$|(?:^|\/)(?:bin|scripts?)\/(?:test|ci|lint|check)$/;
/** An upgrade rewrites these, and the guard protects them. */
const OURS: readonly string[] = [PATHS.githubWorkflow, PATHS.githubUpgrade, PATHS.gitlabJobs];

const COMMAND_KEYS = ["run", "script", "scripts", "command", "commands", "bash", "entry"];
/** The settings of a step or a job under which it cannot fail the pipeline. */
const IGNORING: Record<string, RegExp> = {
  "continue-on-error": /^(?!false$)/,
  continueOnError: /^true$/,
  allow_failure: /^true$/,
  soft_fail: /^true$/,
  if: /^(?:\$\{\{)?\s*(?:false|0)\b(?!.*\|\|)|&&\s*false\b/,
  condition: /^false$/,
  enabled: /^false$/,
  skip: /^true$/,
  when: /^(?:manual|never)$/,
};
const AUTOMATIC_EVENTS = /^(?:push|pull_request\w*|merge_group|workflow_call|workflow_run)$/;

function readerFor(path: string): ((file: SourceFile) => Script[]) | undefined {
  const name = nameOf(path);

  if (path === PATHS.config) return workspaceCommands;
  if (/^deno\.jsonc?$/.test(name)) return denoTasks;
  if (name === "tox.ini") return toxCommands;
  if (name === "Jenkinsfile") return jenkinsSteps;
  if (SHELL_SCRIPT.test(path))
    return ({ text }) => [{ place: name, text, line: 1, stopsOnError: path.startsWith(".husky/") }];
  if ([OTHER_PIPELINES, ...Object.values(CI_FILES)].some((pattern) => pattern.test(path)))
    return OURS.includes(path) ? undefined : pipelineSteps;
  return ALL_READERS.some(({ files }) => files.includes(name)) ? declaredTasks : undefined;
}

export function mayHoldScripts(path: string): boolean {
  return readerFor(path) !== undefined;
}

export function scriptsIn(file: SourceFile): Script[] {
  return readerFor(file.path)?.(file) ?? [];
}

function declaredTasks({ path, text }: SourceFile): Script[] {
  const lines = text.split("\n");
  const tasks = ALL_READERS.filter(({ files }) => files.includes(nameOf(path))).flatMap(
    (reader) => reader.read(text, path).tasks,
  );

  return tasks.flatMap(({ name: place, runner, steps, before, line }) => {
    const needs = ["make", "just", "task"].includes(runner)
      ? before.map((name) => ({ text: `${runner} ${name}`, line }))
      : [];

    return [...needs, ...steps].map((step) => {
      const isIgnored = /^(?:make|just)$/.test(runner) && /^\s+[@+]?-/.test(lines[step.line - 1] ?? "");
      return { ...step, place, runner, isTask: true, ignoredBy: isIgnored ? "`-` before it" : undefined };
    });
  });
}

function denoTasks({ path, text }: SourceFile): Script[] {
  return entriesOf(field(parseJson(text, path), "tasks")).flatMap(([place, task]) => {
    const line = lineAt(text, text.indexOf(`"${place}"`, text.indexOf('"tasks"')));
    return textsOf(field(task, "command") ?? task).map((command) => ({ place, text: command, line, isTask: true }));
  });
}

function toxCommands({ text }: SourceFile): Script[] {
  return iniSettings(text)
    .filter(({ key }) => key.endsWith(".commands"))
    .map(({ key, value, line }) => ({
      place: key,
      text: value.replace(/^- */, ""),
      line,
      ignoredBy: value.startsWith("-") ? "`-` before it" : undefined,
    }));
}

function jenkinsSteps({ text }: SourceFile): Script[] {
  return [...text.matchAll(/^[ \t]*sh[ (]+(?:script: *)?('''|"""|['"])([\s\S]*?)\1/gm)].map(
    ({ 2: script = "", index }) => {
      return { place: "the pipeline", text: script, line: lineAt(text, index), stopsOnError: true };
    },
  );
}

function workspaceCommands({ path, text }: SourceFile): Script[] {
  const { value, lineOf } = parseYaml(text, path);

  return [field(value, "workspaces") ?? []].flat().flatMap((workspace, at) =>
    entriesOf(field(workspace, "commands")).map(([kind, command]) => {
      const place = `${kind} in ${field(workspace, "path")}`;
      const line = lineOf?.(["workspaces", at, "commands", kind]) ?? 1;
      return {
        place,
        text: String(command ?? ""),
        line,
        isTask: true,
        stopsOnError: String(command).trim().includes("\n"),
      };
    }),
  );
}

/** CI systems differ in their keys and not in their shape, so one walk serves for all. */
function pipelineSteps({ path, text }: SourceFile): Script[] {
  const { value, lineOf } = parseYaml(text, path);

  function walk(node: unknown, at: (string | number)[], inherited: string | undefined): Script[] {
    if (Array.isArray(node)) return node.flatMap((item, index) => walk(item, [...at, index], inherited));
    if (!isRecord(node)) return [];

    const setting = Object.entries(IGNORING).find(
      ([key, ignores]) => key in node && ignores.test(String(node[key])),
    )?.[0];
    const ignoredBy = setting ? `\`${setting}: ${node[setting]}\`` : inherited;
    const place = String(at[0] === "jobs" ? at[1] : (at[0] ?? nameOf(path)));

    return Object.entries(node).flatMap(([key, child]) => {
      const scripts = scriptsUnder(key, child, at).map((script) => {
        const line = (lineOf?.([...at, key]) ?? 1) + Number(script.includes("\n"));
        return { place, text: script.replace(/\$\{\{.*?\}\}/g, "$VALUE"), line, stopsOnError: true, ignoredBy };
      });
      return [...scripts, ...walk(child, [...at, key], ignoredBy)];
    });
  }

  const events = [...textsOf(field(value, "on")), ...keysOf(field(value, "on"))];
  const isManual = events.length > 0 && !events.some((event) => AUTOMATIC_EVENTS.test(event));
  return walk(value, [], isManual ? "a workflow that no push or pull request starts" : undefined);
}

/** What a key of a pipeline runs. A hook of pre-commit's is known by its id. */
function scriptsUnder(key: string, value: unknown, at: readonly (string | number)[]): string[] {
  if (key === "uses") return textsOf(value).map(actionName);
  return COMMAND_KEYS.includes(key) || (key === "id" && at.includes("hooks")) ? textsOf(value) : [];
}

/** `golangci/golangci-lint-action@v6` runs golangci-lint, and a reusable workflow stands for a script of its name. */
function actionName(uses: string): string {
  const name = nameOf(uses.replace(/@.*/, ""));
  return /\.ya?ml$/.test(name) ? name.replace(/\.\w+$/, ".sh") : name.replace(/-action$/, "");
}
