import { writeFileSync } from "node:fs";
import path from "node:path";
import { clientNamed } from "../../../ecosystem/clients/index.ts";
import { CLIENT_IDS, type ClientId } from "../../../project/config/answers.ts";
import type { Config } from "../../../project/config/index.ts";
import { withScratchFolder } from "../../../project/files.ts";
import { failed, type Probe, passed, RUN_SETUP, skipped, warned } from "../probe.ts";
import { forbiddenCalls, wantsFailClosed } from "./forbidden.ts";
import type { Bench, Hook, HookProbe, Registry } from "./hook.ts";
import { probeOurHooks } from "./ours.ts";
import { isPluginClient, pluginHooks } from "./plugins.ts";
import { commandHooks } from "./registry.ts";
import { probeTheirHook } from "./theirs.ts";
import { type HookStage, STAGES, subfolderOf, type Trial } from "./trial.ts";

export type { HookProbe };

/** Runs the hooks of every client. Without a config there is no harness, and all of them are someone else's. */
export function probeHooks(
  root: string,
  config: Config | undefined,
  ci: boolean,
  stages: readonly HookStage[] = STAGES,
): Promise<HookProbe[]> {
  return withScratchFolder(async (folder) => {
    const [transcript, editedFile] = [path.join(folder, "transcript.jsonl"), path.join(folder, "probe.md")];
    for (const file of [transcript, editedFile]) writeFileSync(file, "");

    const failClosed = config !== undefined && wantsFailClosed(root);
    const bench = { root, stages, failClosed, token: `probe-${crypto.randomUUID()}`, transcript, editedFile };
    const probes: HookProbe[] = [];
    for (const client of CLIENT_IDS) probes.push(...(await probeClient(client, config, ci, bench)));
    return probes;
  });
}

function registryOf(root: string, client: ClientId, ci: boolean): Registry {
  return isPluginClient(client) ? pluginHooks(root, client) : commandHooks(root, client, !ci);
}

async function probeClient(
  client: ClientId,
  config: Config | undefined,
  ci: boolean,
  bench: Bench,
): Promise<HookProbe[]> {
  const { hooks, obstacle } = registryOf(bench.root, client, ci);
  const isChosen = config?.agents.includes(client) ?? false;
  const installed = isChosen && config?.level === 4 ? config : undefined;
  if (obstacle) {
    const report = installed || !ci ? failed : warned;
    return [report(`${client}:settings`, `${obstacle.detail}.`, obstacle.remedy)];
  }

  const ours = installed ? hooks.filter((hook) => hook.ours) : [];
  const probes: HookProbe[] = installed ? await probeInstalled(client, ours, installed, ci, bench) : [];
  if (isChosen && !installed) probes.push(skipped(`${client}:hooks`, "Our hooks are installed at level 4."));

  for (const [index, hook] of hooks.filter((each) => !ours.includes(each)).entries()) {
    const id = `${client}:${hook.event}:${index + 1}`;
    if (ci) probes.push(skipped(id, `${hook.place}: it is not ours, and may need a developer's tools.`));
    else probes.push(await probeTheirHook(id, hook, bench));
  }
  return probes;
}

async function probeInstalled(
  client: ClientId,
  hooks: Hook[],
  config: Config,
  ci: boolean,
  bench: Bench,
): Promise<HookProbe[]> {
  const shared = hooks.filter((hook) => !hook.local);
  // Codex has no tool that reads: it uses the shell.
  const forbidden = forbiddenCalls(bench.root, config.preset).filter(
    ({ tool }) => client !== "codex" || tool !== "read",
  );
  const probes = await probeOurHooks(client, shared, forbidden, bench);

  const id = `${client}:subfolder`;
  if (clientNamed(client).hooksNeedRoot) {
    probes.push(
      warned(id, "Started in a subfolder, it loads no hooks and cannot be guarded.", "Start it at the root."),
    );
  }
  if (client === "claude") {
    const local = hooks.filter((hook) => hook.local);
    probes.push(
      ci ? skipped(id, "It needs a developer's local settings.") : await probeClaudeSubfolder(id, local, bench),
    );
  }
  return probes;
}

async function probeClaudeSubfolder(id: string, local: readonly Hook[], bench: Bench): Promise<Probe> {
  if (local.length === 0) return warned(id, "Started in a subfolder, it is not guarded in this clone.", RUN_SETUP);

  const cwd = subfolderOf(bench.root);
  const below = local.map((hook) => ({ ...hook, run: (trial: Trial) => hook.run({ ...trial, cwd }, bench) }));
  const failure = (await probeOurHooks("claude", below, [], bench)).find((probe) => probe.status === "fail");
  return failure ? failed(id, failure.detail, RUN_SETUP) : passed(id, "The local settings run the hooks there too.");
}
