import { writeFileSync } from "node:fs";
import path from "node:path";
import { HarnessError } from "../../../../project/errors.ts";
import { isRecord, strictJson } from "../../../../project/json/parse.ts";
import { VERSION } from "../../../../project/version.ts";
import { hookArguments } from "../../../hooks/events.ts";
import { followEvents } from "../../../process/follow.ts";
import type { ClientDriver } from "./client.ts";

interface Event {
  type?: string;
  stderr?: string;
  error?: { message?: string };
  item?: { id: string; type: string; text?: string; message?: string; command?: string; changes?: { path: string }[] };
}

interface HookList {
  id?: number;
  result?: { data?: { hooks: { command?: string; enabled: boolean; trustStatus: string }[] }[] };
}

const LIST_HOOKS_MS = 60_000;
const READERS = ["shell_tool", "unified_exec", "view_image", "multi_agent"];
const OFFLINE_AND_UNASKED = ["--config", 'web_search="disabled"', "--config", 'approval_policy="never"'];
/** A call that a hook or the sandbox refuses makes no event, only this line. */
const REFUSED_CALL = /codex_core::tools::router.*?error=(.*)/;
const NOT_A_TOOL = ["agent_message", "reasoning", "error"];

export const codexDriver: ClientDriver = {
  title: "Codex",

  args({ worktree, schema, scratch }) {
    const schemaFile = path.join(scratch, "answer.schema.json");
    writeFileSync(schemaFile, JSON.stringify(schema));

    const reach = worktree
      ? ["--sandbox", "workspace-write"]
      : ["--sandbox", "read-only", "--skip-git-repo-check", ...READERS.flatMap((name) => ["--disable", name])];
    return ["exec", "--json", "--ephemeral", "--output-schema", schemaFile, ...reach, ...OFFLINE_AND_UNASKED, "-"];
  },

  read({ type, item, error, stderr = "" }: Event) {
    const refusal = REFUSED_CALL.exec(stderr)?.[1];
    if (refusal) return [{ kind: "turn", id: stderr, text: refusal }];
    if (type === "turn.failed") return [{ kind: "error", text: error?.message ?? "the turn failed" }];
    if (!item) return [];

    if (!NOT_A_TOOL.includes(item.type)) {
      const subject = item.command ?? item.changes?.map((change) => change.path).join(", ") ?? "";
      return [{ kind: "turn", id: item.id, text: `${item.type} ${subject}` }];
    }
    if (type !== "item.completed" || item.type === "reasoning") return [];

    const value = strictJson(item.text ?? "");
    return [isRecord(value) ? { kind: "answer", value } : { kind: "note", text: item.text ?? item.message ?? "" }];
  },

  // `exec` skips a hook that is not trusted and says nothing. Trust given in the main checkout covers its worktrees.
  async wouldGuard(program, cwd) {
    const requests = [
      { id: 1, method: "initialize", params: { clientInfo: { name: "create-harness", version: VERSION } } },
      { method: "initialized" },
      { id: 2, method: "hooks/list", params: { cwds: [cwd] } },
    ];
    const input = requests.map((request) => `${JSON.stringify(request)}\n`).join("");
    let trusted = false;

    await followEvents(program, ["app-server"], {
      cwd,
      input,
      keepInputOpen: true,
      timeoutMs: LIST_HOOKS_MS,
      onEvent({ id, result }: HookList, stop) {
        if (id !== 2) return;

        const guard = result?.data?.[0]?.hooks.find(({ command }) =>
          command?.includes(hookArguments("codex", "pre-tool")),
        );
        trusted = guard?.enabled === true && ["trusted", "managed"].includes(guard.trustStatus);
        stop();
      },
    });
    return trusted;
  },

  unguarded: () =>
    new HarnessError("Codex would not run the guard, because this folder or its hooks are not trusted", {
      remedy: "Start `codex` here once, trust the folder, and trust the hooks at its second prompt.",
    }),
};
