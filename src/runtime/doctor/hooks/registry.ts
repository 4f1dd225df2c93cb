import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { describeError, recovering } from "../../../project/errors.ts";
import { readText } from "../../../project/text.ts";
import { commandLineOf, type Handler, handlersIn, pathsIn } from "../../settings/handlers.ts";
import { parseSettings, type Setting, stringsOf, textOf } from "../../settings/setting.ts";
import { REINSTALL } from "../probe.ts";
import { commandKey, runHandler } from "./command.ts";
import { type CommandClient, DIALECTS, type HookDialect } from "./dialects.ts";
import { type Hook, type Registry, startsHarness } from "./hook.ts";
import { unreadableToClient } from "./syntax.ts";

/** The command hooks in a client's own settings files, whoever wrote them. */
export function commandHooks(root: string, client: CommandClient, withLocal: boolean): Registry {
  return recovering(
    () => readRegistry(root, client, withLocal),
    (error) => ({
      hooks: [],
      obstacle: {
        detail: describeError(error).split("\n")[0] ?? "",
        remedy: "Correct that file, or restore it with git.",
      },
    }),
  );
}

function readRegistry(root: string, client: CommandClient, withLocal: boolean): Registry {
  const dialect = DIALECTS[client];
  const localFiles = withLocal ? (dialect.localFiles ?? []) : [];

  const settings = [...dialect.files, ...localFiles]
    .flatMap((file) => (file.endsWith("/") ? filesNamedLike(root, file, /\.json$/) : [file]))
    .map((file) => parseSettings(file, readText(path.join(root, file)) ?? ""));

  const env = Object.fromEntries(
    settings.flatMap((file) => file.get("env").children()).map(({ key, value }) => [key, String(value)]),
  );
  const disabled = settings.flatMap((file) => stringsOf(file.get("hooksConfig", "disabled")));
  const hooks = settings
    .flatMap(handlersIn)
    .filter(({ setting }) => !disabled.includes(textOf(setting.get("name")) ?? commandLineOf(setting)))
    .map((handler) => toHook(root, client, handler, env));

  const [unreadable] = settings
    .filter((file) => handlersIn(file).length > 0)
    .flatMap(({ file }) => unreadableToClient(root, file, dialect) ?? []);
  return { hooks, obstacle: unreadable ?? switchedOff(dialect, settings) ?? notLoaded(root, dialect, hooks) };
}

/** `folder` ends in a slash. */
export function filesNamedLike(root: string, folder: string, pattern: RegExp): string[] {
  const names = existsSync(path.join(root, folder)) ? readdirSync(path.join(root, folder)) : [];
  return names.filter((name) => pattern.test(name)).map((name) => folder + name);
}

function switchedOff({ switches = [] }: HookDialect, settings: readonly Setting[]): Registry["obstacle"] {
  const [off] = settings.flatMap((file) => [
    ...switches.flatMap(([keys, value]) => (file.get(...keys).value === value ? file.get(...keys) : [])),
    ...[file.get("hooksConfig", "disabled")].filter((list) => stringsOf(list).some(startsHarness)),
  ]);
  return off && { detail: `${off.file}:${off.line()} turns hooks off with ${off.key}`, remedy: "Remove that setting." };
}

function notLoaded(root: string, { files, loadedBy }: HookDialect, hooks: readonly Hook[]): Registry["obstacle"] {
  if (loadedBy === undefined || !hooks.some((hook) => hook.ours)) return undefined;

  const loader = readText(path.join(root, loadedBy))?.replace(/#.*/g, "") ?? "";
  if (files.every((file) => loader.includes(file))) return undefined;
  return { detail: `${loadedBy} does not load ${files.join(", ")}`, remedy: REINSTALL };
}

function toHook(root: string, client: CommandClient, handler: Handler, env: Record<string, string>): Hook {
  const dialect = DIALECTS[client];
  const { event, setting } = handler;
  const command = commandLineOf(setting, commandKey(client, setting)) || undefined;
  const type = setting.get("type").value ?? (dialect.impliesType && "command");
  const stage = type === "command" ? dialect.events[event] : undefined;

  const scripts = pathsIn(command ?? "").filter((word) =>
    /^[^\s*]+\/[\w.-]+\.([cm]?[jt]s|py|rb|(ba)?sh|ps1)$/.test(word),
  );
  const texts = scripts.map((script) => readText(path.join(root, script)));
  const isOptional = /\[ |\btest -|\|\|/.test(command ?? "");

  return {
    place: `${setting.file}:${setting.line()}`,
    event,
    stages: stage === undefined || command === undefined ? [] : [stage],
    command,
    ours: [command, ...texts].some((text) => startsHarness(text ?? "") && /\bhook\b["', ]+[a-z]/.test(text ?? "")),
    local: dialect.localFiles?.includes(setting.file) ?? false,
    missingScript: isOptional ? undefined : scripts[texts.indexOf(undefined)],
    run: (trial, bench) => runHandler({ client, handler, env }, trial, bench),
  };
}
