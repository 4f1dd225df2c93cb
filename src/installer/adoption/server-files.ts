import { isDeepStrictEqual } from "node:util";
import { claude } from "../../ecosystem/clients/claude.ts";
import { codex } from "../../ecosystem/clients/codex.ts";
import { COPILOT_OTHER_MCP, VSCODE_MCP } from "../../ecosystem/clients/copilot.ts";
import { cursor } from "../../ecosystem/clients/cursor.ts";
import { gemini } from "../../ecosystem/clients/gemini.ts";
import { opencode } from "../../ecosystem/clients/opencode.ts";
import { pi } from "../../ecosystem/clients/pi.ts";
import { asJson, parseJson, recordOf } from "../../project/json/parse.ts";
import { PATHS } from "../../project/paths.ts";
import { parseToml } from "../../project/toml.ts";
import { portable } from "../clients/mcp/index.ts";
import {
  essentialExtra,
  fromEditorVariables,
  mapTexts,
  PRO_SERVER,
  parseServers,
  type Server,
  variable,
} from "../clients/mcp/server.ts";
import { type Left, readIfValid, type TeamFile, type TeamView } from "./team-view.ts";

/** A server that the team keeps in a client's file, or in our list. */
export interface TeamServer {
  name: string;
  home: string;
  /** As it may be copied. Undefined when it may not. */
  server?: Server;
  /** What is held back, and why. */
  left: Left[];
}

type Fields = Record<string, unknown>;

interface ServerFile {
  path: string;
  key?: string;
  /** One entry under Claude Code's keys. */
  fields?(entry: Fields): Fields;
  /** One text with Claude Code's way of naming variables. */
  text?(text: string): string;
}

const FILES: readonly ServerFile[] = [
  { path: PATHS.mcpServers },
  { path: claude.mcp },
  { path: cursor.mcp },
  { path: VSCODE_MCP, key: "servers" },
  { path: COPILOT_OTHER_MCP },
  { path: codex.mcp, key: "mcp_servers", fields: fromCodex },
  { path: gemini.mcp, fields: fromGemini, text: withBraces },
  { path: opencode.mcp, key: "mcp", fields: fromOpenCode, text: fromOpenCodeVariables },
  { path: pi.mcp, text: withBraces },
];

export const SERVER_FILES = FILES.map(({ path }) => path);

export function findServers(view: TeamView, left: Left[]): TeamServer[] {
  return FILES.flatMap((form) => {
    const file = view.read(form.path);
    if (!file) return [];

    const key = form.key ?? "mcpServers";
    const ours = view.ownershipOf(file)?.entries?.flatMap(({ at }) => (at[0] === key ? at.slice(1, 2) : [])) ?? [];
    const parse = form.path.endsWith(".toml") ? parseToml : parseJson;

    return readIfValid(file, left, () => Object.entries(recordOf(recordOf(parse(file.text, file.path))[key])))
      .filter(([name]) => !ours.includes(name) && name !== PRO_SERVER.name)
      .map(([name, entry]) => readServer(file, form, name, recordOf(entry)));
  });
}

function readServer(file: TeamFile, form: ServerFile, name: string, entry: Fields): TeamServer {
  const left: Left[] = [];
  const kept = { name, home: file.path, left };
  const say = (remark: string): TeamServer => {
    left.push({ path: file.path, message: `the MCP server ${name} ${remark}` });
    return kept;
  };

  const { enabled, disabled, ...fields } = form.fields?.(entry) ?? entry;
  if (enabled === false || disabled === true) return say("is not copied: it is switched off");

  const document = { mcpServers: { [name]: withoutDefaults(fields) } };
  const [written] = readIfValid(file, left, () => parseServers(document, { file: file.path }));
  if (!written) return kept;

  // The list has the shape of Claude Code's file, and no place for another client's own keys.
  const keepsExtras = file.path === claude.mcp;
  const extra = keepsExtras ? undefined : essentialExtra(written);
  if (extra) return say(`is not copied: other clients have no setting like "${extra}"`);

  const shared = { ...written, extras: keepsExtras ? written.extras : undefined };
  const { server, remark } = portable(form.text ? mapTexts(shared, form.text) : shared);
  return { ...(remark ? say(remark) : kept), server };
}

/** Without the keys that say what every client does anyway: start in the project's folder, and offer every tool. */
function withoutDefaults({ cwd, tools, ...fields }: Fields): Fields {
  const startsAtRoot = typeof cwd === "string" && /^\.\/?$/.test(fromEditorVariables(cwd));
  const offersAll = isDeepStrictEqual(tools, ["*"]);
  return asJson({ ...fields, cwd: startsAtRoot ? undefined : cwd, tools: offersAll ? undefined : tools });
}

function fromCodex({ env, env_vars, http_headers, env_http_headers, bearer_token_env_var, ...rest }: Fields): Fields {
  const named = (pairs: [string, unknown][]): Fields =>
    Object.fromEntries(pairs.map(([key, name]) => [key, variable(String(name))]));
  const orNone = (table: Fields): Fields | undefined => (Object.keys(table).length > 0 ? table : undefined);

  const forwarded = [env_vars ?? []].flat().map((each) => String(recordOf(each).name ?? each));
  const bearer = bearer_token_env_var ? { Authorization: `Bearer ${variable(String(bearer_token_env_var))}` } : {};

  return {
    ...rest,
    env: orNone({ ...named(forwarded.map((name) => [name, name])), ...recordOf(env) }),
    headers: orNone({ ...recordOf(http_headers), ...named(Object.entries(recordOf(env_http_headers))), ...bearer }),
  };
}

function fromGemini({ httpUrl, ...rest }: Fields): Fields {
  if (httpUrl) return { ...rest, type: "http", url: httpUrl };
  return rest.url ? { type: "sse", ...rest } : rest;
}

function fromOpenCode({ command: words, environment, ...rest }: Fields): Fields {
  const [command, ...args] = [words ?? []].flat();
  return command ? { ...rest, command, args, env: environment } : rest;
}

function fromOpenCodeVariables(text: string): string {
  return text.replace(/\{env:(\w+)\}/g, (_, name) => variable(name));
}

function withBraces(text: string): string {
  return text.replace(/\$([A-Za-z_]\w*)/g, (_, name) => variable(name));
}
