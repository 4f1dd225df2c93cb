import { serverArguments } from "../../hooks/command-lines.ts";
import { commandLineOf } from "../../settings/handlers.ts";
import { type Setting, stringsOf, textOf } from "../../settings/setting.ts";
import { hitAt } from "../hit.ts";
import { DOWNLOAD_TO_SHELL, hasRemoteUrl, unpinnedPackage } from "../launch.ts";
import type { AuditRule } from "../rule.ts";
import type { Surface } from "../surface.ts";
import { hiddenCharacters, overridesInstructions } from "../wording.ts";

const SERVER_LISTS = ["mcpServers", "mcp_servers", "servers", "mcp"];
const INLINE_CODE = /\b(node|bun|ruby|perl)(\.exe)? (-e|-p|--eval)\b|\bpython[\d.]* -c\b|(^|[\s;])eval\s/;
const WHOLE_MACHINE =
  /(^|\s)sudo\s|--privileged|docker\.sock|(-v|--volume)[ =](\/|~|\$\{?HOME\}?):|server-filesystem.* (\/|~\/?|\$\{?(env:)?HOME\}?|[A-Z]:\\?)( |$)/;
const CREDENTIAL_NAME = /(token|secret|password|passwd|api[_-]?key|access[_-]?key|authorization)$/i;
const STAND_IN = /[$<{%]|your|example|placeholder|change|xxx|here|dummy|replace|\.\.\.|^op:/i;

function serversIn({ settings }: Surface): Setting[] {
  return settings.flatMap((file) => SERVER_LISTS.flatMap((list) => file.get(list).children()));
}

/** `inspect` gives the part of a server's command line that is at fault. Only that part is shown. */
function inCommands(inspect: (commandLine: string, surface: Surface) => string | undefined): AuditRule["find"] {
  return (surface) =>
    serversIn(surface).flatMap((server) => {
      const fault = inspect(commandLineOf(server), surface);
      return fault === undefined ? [] : [hitAt(server.get("command"), `${server.key}: ${fault}`)];
    });
}

/** Our own entry finds the committed launcher with a script, which is known here to the letter. */
function isOurServer(commandLine: string): boolean {
  // Cursor's entry names the launcher from the workspace's folder.
  return commandLine.replace(/\$\{workspaceFolder\}\//, "") === ["node", ...serverArguments()].join(" ");
}

function descendants(setting: Setting): Setting[] {
  return [setting, ...setting.children().flatMap(descendants)];
}

function isLiteralCredential(name: string, value = ""): boolean {
  return CREDENTIAL_NAME.test(name) && /\S{8}/.test(value) && !STAND_IN.test(value) && !/^[A-Z_]+$/.test(value);
}

export const mcpRules: AuditRule[] = [
  {
    id: "mcp-remote-code",
    severity: "high",
    title: "An MCP server runs a download",
    fix: "Start a pinned package or a committed script.",
    find: inCommands((line) => line.match(DOWNLOAD_TO_SHELL)?.[0]),
  },
  {
    id: "mcp-inline-code",
    severity: "high",
    title: "An MCP server is code written into the settings",
    fix: "Move the code to a committed file, where it is reviewed and linted.",
    find: inCommands((line) => (isOurServer(line) ? undefined : INLINE_CODE.exec(line)?.[0])),
  },
  {
    id: "mcp-privileged",
    severity: "high",
    title: "An MCP server can reach the whole machine",
    fix: "Run it as the user, with only the project's folder.",
    find: inCommands((line) => WHOLE_MACHINE.exec(line)?.[0]),
  },
  {
    id: "mcp-unpinned",
    severity: "medium",
    title: "An MCP server is not pinned",
    fix: "Name an exact version or image tag. Otherwise every start may run new code.",
    find: inCommands((line, { dependencies }) => unpinnedPackage(line, dependencies)),
  },
  {
    id: "mcp-plain-http",
    severity: "medium",
    title: "An MCP server is reached without TLS",
    fix: "Use https.",
    find: (surface) =>
      serversIn(surface).flatMap((server) =>
        ["url", "httpUrl", "serverUrl", "args"]
          .map((key) => server.get(key))
          .filter((setting) => stringsOf(setting).some((word) => word.startsWith("http:") && hasRemoteUrl(word)))
          .map((setting) => hitAt(setting, `${server.key}: ${setting.key}`)),
      ),
  },
  {
    id: "mcp-credential",
    severity: "high",
    title: "An MCP server has a literal credential",
    fix: "Revoke it, and refer to an environment variable, such as ${NAME}.",
    find: (surface) =>
      serversIn(surface).flatMap((server) => {
        const flags = [...commandLineOf(server).matchAll(/(?:^| )(?:--)?([\w-]+)[= ](?=([^-\s]\S*))/g)]
          .filter(([flag, name = "", value]) => /--|=/.test(flag) && isLiteralCredential(name, value))
          .map(([, name]) => hitAt(server.get("args"), `${server.key}: ${name}`));
        const fields = descendants(server).filter((field) => isLiteralCredential(field.key, textOf(field)));
        return [...flags, ...fields.map((field) => hitAt(field, `${server.key}: ${field.key}`))];
      }),
  },
  {
    id: "mcp-poisoned",
    severity: "high",
    title: "An MCP entry carries orders for the agent",
    fix: "Remove the server, and find out who added it.",
    find: (surface) =>
      serversIn(surface)
        .flatMap(descendants)
        .filter((field) =>
          [field.key, textOf(field) ?? ""].some((text) => overridesInstructions(text) ?? hiddenCharacters(text)),
        )
        .map((field) => hitAt(field)),
  },
  {
    id: "mcp-auto-approve",
    severity: "medium",
    title: "MCP servers or tools are approved wholesale",
    fix: "List the servers and tools that need no prompt.",
    find: (surface) =>
      [
        ...surface.settings.map((file) => file.get("enableAllProjectMcpServers")),
        ...serversIn(surface).flatMap((server) =>
          ["trust", "autoApprove", "alwaysAllow"].map((key) => server.get(key)),
        ),
      ]
        .filter((setting) => setting.value === true || stringsOf(setting).includes("*"))
        .map((setting) => hitAt(setting)),
  },
];
