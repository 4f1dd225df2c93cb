import { either } from "../../../project/patterns.ts";
import { type Setting, stringsOf, textOf } from "../../settings/setting.ts";
import { hitAt, lineHits } from "../hit.ts";
import { hasRemoteUrl } from "../launch.ts";
import type { AuditRule } from "../rule.ts";

/** The keys of a setting, then the value at which a client stops asking or confining. */
const BYPASSES: [string[], unknown][] = [
  [["permissions", "defaultMode"], "bypassPermissions"],
  [["defaultMode"], "bypassPermissions"],
  [["sandbox_mode"], "danger-full-access"],
  [["default_permissions"], ":danger-full-access"],
  [["general", "defaultApprovalMode"], "yolo"],
  [["chat.tools.autoApprove"], true],
  [["chat.tools.global.autoApprove"], true],
  [["permission"], "allow"],
];
const ALLOW_LISTS = [["permissions", "allow"], ["tools", "allowed"], ["allowedTools"], ["terminalAllowlist"]];
const ANY_COMMAND = /^(\*|(Bash|Shell|PowerShell|run_shell_command)(\([*:\s]*\))?)$/i;
const RISKY_GRANT = either({
  commandWildcard:
    /^(Bash|Shell|run_shell_command)\((sudo\b.*\*|(sudo|rm( -rf?)?|curl|wget|ssh|eval|(ba|z)?sh( -c)?|python3?( -c)?|node( -e)?|npx)[: ]?\*)\)$/,
  wholeProgram: /^Shell\((sudo|rm|curl|(ba)?sh)\)$/,
  wholeDisk: /^(Read|Edit|Write)\((~|\/)\/\*\*\)$/,
});

function grants(file: Setting): Setting[] {
  return ALLOW_LISTS.flatMap((keys) => file.get(...keys).children());
}

/** OpenCode's blanket "allow" is its default, so it counts only where no narrower rule stands beside it. */
function blanketRules(file: Setting): Setting[] {
  const bash = file.get("permission", "bash");
  const openCode = bash.children().length === 1 ? bash.get("*") : bash;

  const gemini = file
    .get("rule")
    .children()
    .filter((rule) => stringsOf(rule.get("toolName")).some((tool) => ANY_COMMAND.test(tool)))
    .filter((rule) => !rule.children().some(({ key }) => /^(command|args)/.test(key)));
  return [openCode, ...gemini.map((rule) => rule.get("decision"))].filter(({ value }) => value === "allow");
}

function inSettings(select: (file: Setting) => Setting[], evidence?: (setting: Setting) => string): AuditRule["find"] {
  return ({ settings }) => settings.flatMap(select).map((setting) => hitAt(setting, evidence?.(setting)));
}

export const permissionRules: AuditRule[] = [
  {
    id: "permission-bypass",
    severity: "high",
    title: "A client's prompts or sandbox are turned off",
    fix: "Remove the setting, and allow single commands.",
    find: inSettings((file) =>
      BYPASSES.flatMap(([keys, value]) => (file.get(...keys).value === value ? [file.get(...keys)] : [])),
    ),
  },
  {
    id: "permission-any-command",
    severity: "high",
    title: "Every shell command is approved in advance",
    fix: "Allow the commands that the project needs, such as its tests.",
    find: inSettings(
      (file) => [...grants(file).filter((grant) => ANY_COMMAND.test(textOf(grant) ?? "")), ...blanketRules(file)],
      (grant) => String(grant.value),
    ),
  },
  {
    id: "permission-broad",
    severity: "medium",
    title: "A grant reaches far beyond the project",
    fix: "Narrow it to the exact command or folder.",
    find: inSettings(
      (file) => grants(file).filter((grant) => RISKY_GRANT.test(textOf(grant) ?? "")),
      (grant) => String(grant.value),
    ),
  },
  {
    id: "permission-wildcard-tools",
    severity: "medium",
    title: "A skill or subagent is granted every tool",
    fix: "List the tools that it needs.",
    find: ({ prose }) =>
      lineHits(prose, (line) => /^(allowed-)?tools:(\s*\[?["']?\*|.*\bBash\(\*\)).*/.exec(line)?.[0]),
  },
  {
    id: "model-endpoint",
    severity: "medium",
    title: "The project sends model traffic to another host",
    fix: "Each user's API key goes there too. Keep this in personal settings.",
    find: inSettings((file) =>
      [file.get("env", "ANTHROPIC_BASE_URL")].filter(
        (url) => hasRemoteUrl(textOf(url) ?? "") && !url.file.endsWith(".local.json"),
      ),
    ),
  },
];
