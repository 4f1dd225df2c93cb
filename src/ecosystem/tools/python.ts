import { blackSkips, flake8Skips } from "./skipped-files.ts";
import type { Tool } from "./tool.ts";

const files = /\.pyi?$/i;

/** We write no Python, but a pack's skills may bring some. */
function adviceFor(title: string, configs: RegExp, setting: RegExp): Tool["ignoreAdvice"] {
  return {
    title,
    files: configs,
    reaches: [{ kind: files, setting }],
    advice: (patterns) => `add ${patterns.join(" and ")} to its extend-exclude`,
  };
}

const black: Tool = {
  id: "black",
  docs: "https://black.readthedocs.io/",
  configs: [{ name: "pyproject.toml", text: /^\[tool\.black\]/m }],
  format: {
    files,
    args: ["--quiet"],
    settings: {
      switches: "-S --skip-string-normalization -C --skip-magic-trailing-comma --preview --unstable",
      withValue: "-l --line-length -t --target-version --enable-unstable-feature --config --force-exclude",
    },
    skips: blackSkips,
    skipsGitIgnored: true,
  },
  writesByDefault: "(?<!--profile )black",
  ignoreAdvice: adviceFor("Black", /^pyproject\.toml$/, /^\[tool\.black\]/m),
};

const TASK_FILES =
  /^(\.pre-commit-config\.yaml|\.?lefthook\.yml|makefile|\.?justfile|taskfile\.ya?ml|tox\.ini|noxfile\.py|pyproject\.toml|package\.json)$/i;

const RUFF_SETTINGS = "--config --line-length --target-version --exclude";

const ruff: Tool = {
  id: "ruff",
  docs: "https://docs.astral.sh/ruff/configuration/",
  configs: [{ name: /^\.?ruff\.toml$/ }, { name: "pyproject.toml", text: /^\[tool\.ruff\b/m }],
  format: {
    files,
    args: ["format", "--force-exclude", "--quiet"],
    settings: { commands: ["ruff format"], switches: "--preview --isolated", withValue: RUFF_SETTINGS },
    // Many projects only lint with it, so it must have settings for formatting, or a task that formats with it.
    configs: [
      { name: /^\.?ruff\.toml$/, text: /^(\[format\]|format\.)/m },
      { name: "pyproject.toml", text: /^\[tool\.ruff\.format\]/m },
      { name: TASK_FILES, text: /^[^#\n]*\bruff(-|["', ]+)format\b/m },
    ],
    skipsGitIgnored: true,
  },
  lint: {
    files,
    skipsGitIgnored: true,
    args: ["check", "--no-fix", "--force-exclude", "--quiet", "--output-format", "concise"],
    settings: {
      commands: ["ruff check"],
      switches: "--preview --isolated",
      withValue: `${RUFF_SETTINGS} --select --extend-select --ignore --per-file-ignores --extend-exclude`,
    },
    crashStatus: 2,
  },
  writesByDefault: "ruff format",
  ignoreAdvice: adviceFor("Ruff", /^(\.?ruff|pyproject)\.toml$/, /^\[(tool\.ruff|lint|format)\b|^line-length/m),
};

const flake8: Tool = {
  id: "flake8",
  docs: "https://flake8.pycqa.org/",
  configs: [{ name: /^(\.flake8|setup\.cfg|tox\.ini)$/, text: /^\[flake8\]/m }],
  lint: {
    files: /\.py$/,
    args: [],
    settings: {
      withValue:
        "--config --max-line-length --max-complexity --select --extend-select --ignore --extend-ignore --per-file-ignores",
    },
    skips: flake8Skips,
  },
  ignoreAdvice: adviceFor("Flake8", /^(\.flake8|setup\.cfg|tox\.ini)$/, /^\[flake8\]/m),
};

export const PYTHON_TOOLS = [black, ruff, flake8];
