// Redraws docs/wizard.svg from a real run of the wizard in tmux: node scripts/picture.js
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const COLUMNS = 80;
const CELL = { width: 8.4, height: 17 };
const COLOURS = {
  31: "#ff7b72",
  32: "#7ee787",
  33: "#e3b341",
  34: "#79c0ff",
  36: "#56d4dd",
  39: "#e6edf3",
  90: "#7d8590",
};

const PROJECT = {
  name: "shop",
  scripts: { test: "vitest run", lint: "eslint .", typecheck: "tsc --noEmit", build: "next build" },
  dependencies: { next: "15", react: "19", "drizzle-orm": "0.44" },
  devDependencies: { typescript: "5" },
};

/** The screen at the question about the guard. */
async function capture(scratch) {
  const project = path.join(scratch, "shop");
  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, "package.json"), JSON.stringify(PROJECT));
  fs.writeFileSync(path.join(project, "pnpm-lock.yaml"), "");

  const env = { PATH: process.env.PATH, LC_ALL: "C.UTF-8" };
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", path.join(scratch, "tmux"), ...args], { env, encoding: "utf8" });
  const wizard = [process.execPath, path.join(root, "dist", "create-harness.js")];
  tmux("new-session", "-d", "-x", String(COLUMNS), "-y", "60", "-c", project, ...wizard);

  try {
    for (const question of ["Is this right?", "Which agent", "Which track?", "What should the guard"]) {
      while (!tmux("capture-pane", "-p").includes(`◆  ${question}`)) await setTimeout(100);
      if (!question.includes("guard")) tmux("send-keys", "Enter");
    }
    return tmux("capture-pane", "-p", "-e").trimEnd();
  } finally {
    tmux("kill-server");
  }
}

/** Every character is placed in its own column, so that boxes line up in whatever font draws them. */
function draw(screen) {
  const pen = { colour: COLOURS[39], dim: false };

  const rows = screen.split("\n").map((line, row) => {
    let column = 0;

    return line.split("\u001b[").flatMap((piece, index) => {
      const [, codes, text] = index === 0 ? ["", "", piece] : /^([\d;]*)m(.*)$/.exec(piece);
      for (const code of codes ? codes.split(";") : []) {
        if (code === "0") Object.assign(pen, { colour: COLOURS[39], dim: false });
        if (code === "2" || code === "22") pen.dim = code === "2";
        pen.colour = COLOURS[code] ?? pen.colour;
      }

      const cells = [...text].map((char) => ({ char, x: (16 + column++ * CELL.width).toFixed(1) }));
      const inked = cells.filter(({ char }) => char !== " ");
      if (inked.length === 0) return [];

      const content = inked.map(({ char }) => (/[<&>]/.test(char) ? `&#${char.charCodeAt(0)};` : char)).join("");
      const place = `x="${inked.map(({ x }) => x).join(" ")}" y="${28 + row * CELL.height}"`;
      return `<text ${place} fill="${pen.dim ? "#9198a1" : pen.colour}">${content}</text>`;
    });
  });

  const size = `width="${32 + COLUMNS * CELL.width}" height="${32 + rows.length * CELL.height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">`,
    "<title>The create-harness wizard</title>",
    `<rect ${size} rx="8" fill="#0d1117"/>`,
    ...rows.flat(),
    "</svg>\n",
  ].join("\n");
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "harness-"));
try {
  fs.writeFileSync(path.join(root, "docs", "wizard.svg"), draw(await capture(scratch)));
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
