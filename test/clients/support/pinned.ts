import path from "node:path";

const CACHE = process.env.HARNESS_CLIENTS_CACHE ?? path.resolve(import.meta.dirname, "../../../.cache/clients");
const PLATFORM = `linux-${process.arch}`;

/** `program` is below node_modules. */
export const PINNED = {
  claude: {
    name: "@anthropic-ai/claude-code",
    version: "2.1.358",
    program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  },
  codex: { name: "@openai/codex", version: "0.177.3", program: ".bin/codex" },
  gemini: { name: "@google/gemini-cli", version: "0.72.0", program: ".bin/gemini" },
  copilot: { name: "@github/copilot", version: "1.0.102", program: `@github/copilot-${PLATFORM}/copilot` },
  opencode: { name: "opencode-ai", version: "1.19.5", program: `opencode-${PLATFORM}/bin/opencode` },
  pi: { name: "@earendil-works/pi-coding-agent", version: "1.10.0", program: ".bin/pi" },
  // Pi needs Node 22.
  node: { name: `node-${PLATFORM}`, version: "22.23.3", program: `node-${PLATFORM}/bin/node` },
};

export function packageFolder(id) {
  return path.resolve(CACHE, `${id}-${PINNED[id].version}`);
}

export function programOf(id) {
  return path.join(packageFolder(id), "node_modules", PINNED[id].program);
}
