import * as z from "zod/mini";
import { asJson, type Json } from "../../../project/json/parse.ts";
import { type Origin, parseWith } from "../../../project/schema.ts";
import { serverArguments } from "../../../runtime/hooks/command-lines.ts";

/** An MCP server in Claude Code's terms. Its texts name variables as `${NAME}` or `${NAME:-default}`. */
export interface Server {
  name: string;
  transport: "stdio" | "http" | "sse";
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  url?: string;
  headers?: Record<string, string>;
  /** The keys that clients do not share, such as `oauth`. */
  extras?: Record<string, Json>;
}

export const PRO_SERVER: Server = {
  name: "harness",
  transport: "stdio",
  command: "node",
  args: serverArguments(),
};

export const VARIABLE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

/** Keys that a server works without. Where an approval such as `trust` is dropped, the client only asks. */
const DISPENSABLE = /timeout|^(description|name|version|gallery|trust|autoApprove|alwaysAllow|alwaysLoad|required)$/i;

const text = z.pipe(z.union([z.string(), z.number(), z.boolean()], "must be text"), z.transform(String));
const texts = z.optional(z.record(z.string(), text));

const serverSchema = z
  .looseObject({
    type: z.optional(z.enum(["stdio", "local", "http", "streamable-http", "streamableHttp", "remote", "sse"])),
    command: z.optional(z.string()),
    args: z.optional(z.array(text)),
    env: texts,
    url: z.optional(z.string()),
    headers: texts,
  })
  .check(z.refine(({ command, url }) => Boolean(command) !== Boolean(url), "needs either a command or a url"));

const listSchema = z.object({ mcpServers: z.optional(z.record(z.string(), serverSchema)) });

/** The servers of a document in the shape of `.mcp.json`. */
export function parseServers(document: unknown, origin: Origin): Server[] {
  const { mcpServers = {} } = parseWith(listSchema, document ?? {}, origin);

  return Object.entries(mcpServers).map(([name, { type, command, args, env, url, headers, ...extras }]): Server => {
    const shared = { name, extras: asJson(extras) };
    if (command) return { ...shared, transport: "stdio", command, args, env };

    // Cursor's files give no type, and an SSE endpoint is known only by its customary path.
    const isSse = type === "sse" || (type !== "http" && /\/sse\/?(\?|$)/.test(url ?? ""));
    return { ...shared, transport: isSse ? "sse" : "http", url, headers };
  });
}

/** The keys that every client shares, under Claude Code's names. */
export function sharedFields({ command, args, env, url, headers }: Server): Record<string, Json> {
  return asJson({ command, args, env, url, headers });
}

/** The server as `.mcp.json` and our list hold it. */
export function listedForm(server: Server): Record<string, Json> {
  const type = server.transport === "stdio" ? undefined : server.transport;
  return asJson({ type, ...sharedFields(server), ...server.extras });
}

/** The first of the server's own keys without which it would fail, or offer more than was meant. */
export function essentialExtra({ extras = {} }: Server): string | undefined {
  return Object.keys(extras).find((key) => !DISPENSABLE.test(key));
}

export function serverTexts({ command, args = [], env = {}, url, headers = {} }: Server): string[] {
  return [command ?? [], args, Object.values(env), url ?? [], Object.values(headers)].flat();
}

export function mapTexts(server: Server, change: (text: string) => string): Server {
  const { command, args, env, url, headers } = server;
  const inValues = (values: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, change(value)]));

  return {
    ...server,
    command: command && change(command),
    args: args?.map((arg) => change(arg)),
    env: env && inValues(env),
    url: url && change(url),
    headers: headers && inValues(headers),
  };
}

/** The server with each variable written as `spell` gives it, and without its default. */
export function withVariables(server: Server, spell: (name: string) => string): Server {
  return mapTexts(server, (value) => value.replace(VARIABLE, (_, name) => spell(name)));
}

export function variable(name: string): string {
  return `\${${name}}`;
}

export function variablesIn(values: readonly (string | undefined)[]): { name: string; fallback?: string }[] {
  return values.flatMap((value = "") =>
    [...value.matchAll(VARIABLE)].map(([, name = "", fallback]) => ({ name, fallback })),
  );
}

/** The variable that makes up the whole of a text. */
export function soleVariable(value: string): string | undefined {
  const [only, other] = variablesIn([value]);
  return !other && value.replace(VARIABLE, "") === "" ? only?.name : undefined;
}

/** Cursor's and VS Code's variables in Claude Code's terms. Clients start a server in the project's folder. */
export function fromEditorVariables(value: string): string {
  return value
    .replace(/\$\{env:(\w+)\}/g, (_, name) => variable(name))
    .replace(/\$\{workspace(Folder|Root)\}/g, ".")
    .replace(/\$\{(pathSeparator|\/)\}/g, "/")
    .replace(/\$\{userHome\}/g, () => variable("HOME"));
}

/** A reference that is to no environment variable, such as VS Code's `${input:token}`. */
export function foreignReference(server: Server): string | undefined {
  const references = serverTexts(server).flatMap((value) => value.match(/\$\{[^}]*\}|\{file:[^}]*\}/g) ?? []);
  return references.find((each) => [undefined, "workspaceFolderBasename"].includes(soleVariable(each)));
}
