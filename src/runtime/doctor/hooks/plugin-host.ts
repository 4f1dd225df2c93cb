/**
 * A module for a child Node process. It loads one OpenCode plugin or Pi extension, calls its handlers for one trial as
 * that client does, and prints a Reading, or null, on its last line.
 */
export const PLUGIN_HOST = String.raw`
import { readFileSync, realpathSync } from "node:fs";
import * as modules from "node:module";
import { pathToFileURL } from "node:url";

const { client, file, root, stage, event, tool, args } = JSON.parse(readFileSync(0, "utf8"));
const url = pathToFileURL(realpathSync(file)).href;
const sessionID = "harness-probe";
const anything = new Proxy(() => {}, {
  get: (_, key) => (key === "then" ? undefined : key === Symbol.toPrimitive ? () => "" : anything),
  apply: () => anything,
});
const withRest = (known) => new Proxy(known, { get: (_, key) => known[key] ?? anything });
let needsClient = false;

async function load() {
  let source = readFileSync(file, "utf8");
  if (file.endsWith(".ts")) source = modules.stripTypeScriptTypes?.(source) ?? source;

  const loaded = JSON.stringify({ format: "module", source, shortCircuit: true });
  const isPlugin = "url === " + JSON.stringify(url);
  const loader = "export const load = (url, context, next) => " + isPlugin + " ? " + loaded + " : next(url, context)";
  modules.register("data:text/javascript," + encodeURIComponent(loader));
  return import(url).catch((error) => {
    needsClient = /Cannot find package/.test(error.message) || (error instanceof SyntaxError && file.endsWith(".ts"));
    throw error;
  });
}

async function opencode(exported) {
  const $ = () => {
    needsClient = true;
    throw new Error("it uses Bun's shell");
  };
  const output = { args, output: "", metadata: {}, system: [] };
  const prompt = async (request) => output.system.push(JSON.stringify(request.body));
  const sdk = withRest({ session: withRest({ prompt, promptAsync: prompt }) });

  const handlers = [];
  for (const plugin of new Set(Object.values(exported))) {
    const made = await (plugin.server ?? plugin)({ directory: root, worktree: root, project: {}, client: sdk, $ });
    if (made?.[event]) handlers.push(made[event]);
  }

  const part = { type: "step-finish", reason: "stop", sessionID };
  const finished = { event: { type: "message.part.updated", properties: { part } } };
  return handlers.map((handler) => async () => {
    await handler(stage === "stop" ? finished : { tool, sessionID, callID: "probe", args }, output);
    const sent = [output.output, ...output.system].join("");

    // A headless run has ended by now, so a prompt sent from here does not count.
    if (stage === "stop") await handler({ event: { type: "session.idle", properties: { sessionID } } });
    return stage === "pre-tool" ? undefined : sent;
  });
}

async function pi(exported) {
  const handlers = [];
  await exported.default(withRest({ on: (name, handler) => name === event && handlers.push(handler) }));

  const sessionManager = withRest({ getSessionId: () => sessionID, getSessionFile: () => undefined });
  const context = withRest({ cwd: root, hasUI: false, sessionManager, ui: withRest({ confirm: async () => false }) });
  return handlers.map((handler) => async () => {
    const given = { toolName: tool, toolCallId: "probe", input: args, content: [], entries: [], isError: false };
    const result = (await handler({ ...given, prompt: "", systemPrompt: "", outcome: "completed" }, context)) ?? {};
    if (stage === "pre-tool") return result.block ? (result.reason ?? "") : undefined;
    if (stage === "stop") return result.continue ? JSON.stringify(result.entries) : undefined;
    return JSON.stringify(stage === "post-tool" ? result.content : result.message?.content);
  });
}

let reading = null;
let started = false;
try {
  const calls = await { opencode, pi }[client](await load());
  started = true;
  for (const call of calls) {
    const message = await call();
    if (!reading?.stopped) reading = { stopped: message !== undefined, message: message ?? "" };
  }
} catch (error) {
  const detail = String(error?.message ?? error);
  const kind = needsClient ? "needs-client" : started ? "failed" : "cannot-start";
  const blocks = kind === "failed" && stage === "pre-tool";
  reading = blocks ? { stopped: true, message: detail } : { stopped: false, message: "", fault: { kind, detail } };
}
process.stdout.write("\n" + JSON.stringify(reading), () => process.exit(0));
`;
