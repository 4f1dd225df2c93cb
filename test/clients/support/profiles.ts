import { programOf } from "./pinned.ts";

/** Every run has a network namespace of its own, so one port serves all. */
export const PORT = 18080;

const URL = `http://127.0.0.1:${PORT}`;

/**
 * How to start each client headless against the scripted model, with the folder trusted and its own prompts out of
 * the way, and what it calls its tools. `home` holds files for the scratch HOME. `file` is absolute.
 */
export const PROFILES = {
  claude: {
    command: (prompt) => [
      programOf("claude"),
      ...["-p", prompt, "--permission-mode", "default", "--allowedTools", "Bash,Read,Edit,Write,mcp__harness"],
    ],
    env: {
      ANTHROPIC_BASE_URL: URL,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    },
    home: () => ({}),
    shell: (command) => ({ tool: "Bash", input: { command } }),
    read: (file) => ({ tool: "Read", input: { file_path: file } }),
    write: (file, content) => ({ tool: "Write", input: { file_path: file, content } }),
  },

  codex: {
    command: (prompt) => [
      programOf("codex"),
      "exec",
      "-s",
      "workspace-write",
      "--dangerously-bypass-hook-trust",
      prompt,
    ],
    env: { SCRIPTED_KEY: "dummy" },
    home: (root) => ({
      ".codex/config.toml": `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false, daemon_auto_start = false, daemon_updates = false }
model_providers.scripted = { name = "scripted", base_url = "${URL}/v1", wire_api = "responses", env_key = "SCRIPTED_KEY" }
projects.${JSON.stringify(root)}.trust_level = "trusted"
`,
    }),
    shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false } }),
    read: (file) => ({ tool: "exec_command", input: { cmd: `cat '${file.replaceAll("'", "'\\''")}'`, login: false } }),
    write: (file, content) => ({
      tool: "apply_patch",
      input: `*** Begin Patch\n*** Add File: ${file}\n${content.trimEnd().replace(/^/gm, "+")}\n*** End Patch\n`,
    }),
  },

  gemini: {
    command: (prompt) => [programOf("gemini"), "-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p", prompt],
    env: { GOOGLE_GEMINI_BASE_URL: URL, GEMINI_API_KEY: "dummy" },
    home: (root) => ({
      ".gemini/trustedFolders.json": { [root]: "TRUST_FOLDER" },
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false },
      },
    }),
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    read: (file) => ({ tool: "read_file", input: { file_path: file } }),
    write: (file, content) => ({ tool: "write_file", input: { file_path: file, content } }),
  },

  copilot: {
    command: (prompt) => [programOf("copilot"), "-p", prompt, "--allow-all-tools", "--no-auto-update"],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${URL}/v1`,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: "scripted",
    },
    home: (root) => ({ ".copilot/config.json": { trustedFolders: [root] } }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    read: (file) => ({ tool: "view", input: { path: file } }),
    write: (file, content) => ({ tool: "create", input: { path: file, file_text: content } }),
  },

  opencode: {
    command: (prompt) => [programOf("opencode"), "run", prompt],
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      npm_config_offline: "true",
    },
    home: () => ({
      ".config/opencode/opencode.json": {
        model: "scripted/model",
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${URL}/v1`, apiKey: "dummy" },
            models: { model: {} },
          },
        },
      },
    }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    read: (file) => ({ tool: "read", input: { filePath: file } }),
    write: (file, content) => ({ tool: "write", input: { filePath: file, content } }),
  },

  pi: {
    command: (prompt) => [
      ...[programOf("node"), programOf("pi")],
      ...["--provider", "scripted", "--model", "model", "--approve", "-p", prompt],
    ],
    env: { PI_OFFLINE: "1", PI_TELEMETRY: "0" },
    home: () => ({
      ".pi/agent/models.json": {
        providers: {
          scripted: { baseUrl: `${URL}/v1`, api: "openai-completions", apiKey: "dummy", models: [{ id: "model" }] },
        },
      },
    }),
    shell: (command) => ({ tool: "bash", input: { command } }),
    read: (file) => ({ tool: "read", input: { path: file } }),
    write: (file, content) => ({ tool: "write", input: { path: file, content } }),
  },
};
