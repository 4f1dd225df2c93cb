import { type Assets, openAssets } from "../installer/assets.ts";
import { COMMAND_KINDS } from "../project/config/workspaces.ts";
import { printJsonFile } from "../project/json/print.ts";
import { chatQuestions } from "./questions.ts";

const DISPLAY_NAME = "Create Harness";
const SUMMARY = "Set up a harness for coding agents by answering a few questions in chat";
const AUTHOR = { name: "The create-harness contributors" };

/**
 * The text of each file that makes this package a marketplace with one plugin, by path from the package's root.
 * Claude Code and Codex have a manifest each and share the skill. Pi's manifest is the `pi` key of package.json.
 */
export function pluginFiles(assets: Assets = openAssets()): Record<string, string> {
  const { name, version, description, license } = JSON.parse(assets.read("package.json"));
  const folder = `plugins/${name}`;
  const manifest = { name, version, description: SUMMARY, author: AUTHOR, license };
  const data = { version, questions: chatQuestions(assets), commandKinds: COMMAND_KINDS.join(", ") };

  const rendered = assets
    .list("templates/plugin")
    .map((file) => [`${folder}/${file.replace(/\.hbs$/, "")}`, assets.render(`plugin/${file}`, data)]);

  return {
    ...Object.fromEntries(rendered),
    [`${folder}/LICENSE`]: assets.read("LICENSE"),

    [`${folder}/.claude-plugin/plugin.json`]: printJsonFile(manifest),
    ".claude-plugin/marketplace.json": printJsonFile({
      name,
      description,
      owner: AUTHOR,
      plugins: [{ name, version, description: SUMMARY, source: `./${folder}` }],
    }),

    [`${folder}/.codex-plugin/plugin.json`]: printJsonFile({
      ...manifest,
      skills: "./skills/",
      interface: { displayName: DISPLAY_NAME, shortDescription: SUMMARY },
    }),
    ".agents/plugins/marketplace.json": printJsonFile({
      name,
      interface: { displayName: DISPLAY_NAME },
      plugins: [
        {
          name,
          source: { source: "local", path: `./${folder}` },
          policy: { installation: "AVAILABLE", authentication: "ON_INSTALL" },
          category: "Productivity",
        },
      ],
    }),
  };
}
