import { type Json, parseJson } from "../../../project/json/parse.ts";
import { PATHS } from "../../../project/paths.ts";
import { plainText } from "../../../project/text.ts";
import type { AgentSource, Artifact } from "../../plan/artifact.ts";
import type { Notice } from "../../reconcile/changes.ts";
import { type Screened, screenCredentials } from "./credentials.ts";
import type { ServerForm } from "./form.ts";
import {
  essentialExtra,
  foreignReference,
  fromEditorVariables,
  mapTexts,
  parseServers,
  type Server,
  serverTexts,
  variablesIn,
} from "./server.ts";

const CLAUDE_PROJECT_FOLDER = /\$\{CLAUDE_PROJECT_DIR(:-[^}]*)?\}/g;

function serverNotice(path: string, { name }: Pick<Server, "name">, remark: string): Notice {
  return { path, message: `the MCP server ${name} ${remark}` };
}

/** The servers of .agents/mcp.json that may be copied. */
export function readServerList(sources: readonly AgentSource[]): { servers: Server[]; notices: Notice[] } {
  const file = PATHS.mcpServers;
  const list = sources.find(({ path }) => path === file);
  const document: Json | undefined = list && parseJson(plainText(list.bytes), file);

  const screened = parseServers(document, { file }).map((server) => ({ name: server.name, ...portable(server) }));
  return {
    servers: screened.flatMap(({ server }) => server ?? []),
    notices: screened.flatMap((each) => (each.remark ? serverNotice(file, each, each.remark) : [])),
  };
}

/** The server in terms that hold outside the file that it was written in. */
export function portable(written: Server): Screened {
  const server = mapTexts(written, fromEditorVariables);
  const reference = foreignReference(server);
  if (reference) return { remark: `is not copied: ${reference} is not an environment variable` };

  return screenCredentials(server);
}

/** One client's file of servers, and a notice for all that the client cannot be told. */
export function planServers(
  title: string,
  form: ServerForm,
  listed: readonly Server[],
): { artifacts: Artifact[]; notices: Notice[] } {
  const notices: Notice[] = [];

  const servers = listed.flatMap((given) => {
    const server = form.keepsExtras ? given : withProjectFolder(given, form.projectFolder ?? ".");
    const extra = form.keepsExtras ? undefined : essentialExtra(server);
    const obstacle = extra ? `has no setting like "${extra}"` : form.obstacle?.(server);
    if (obstacle) {
      notices.push(serverNotice(PATHS.mcpServers, server, `does not reach ${title}, which ${obstacle}`));
      return [];
    }

    const defaulted = form.knowsDefaults ? [] : variablesIn(serverTexts(server)).filter(({ fallback }) => fallback);
    if (defaulted.length > 0) {
      const names = [...new Set(defaulted.map(({ name }) => name))].join(" and ");
      notices.push(serverNotice(PATHS.mcpServers, server, `needs ${names} set for ${title}, which knows no defaults`));
    }
    return server;
  });
  return { artifacts: servers.length > 0 ? [form.write(servers)] : [], notices };
}

function withProjectFolder(server: Server, folder: string): Server {
  return mapTexts(server, (text) => text.replace(CLAUDE_PROJECT_FOLDER, () => folder));
}
