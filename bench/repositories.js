import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });
}

function commitAll(root) {
  git(root, "init", "--quiet");
  git(root, "add", "--all", "--force");
  git(root, "commit", "--quiet", "--no-verify", "--message", "Start");
  return root;
}

function write(root, file, content) {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.writeFileSync(path.join(root, file), typeof content === "string" ? content : JSON.stringify(content, null, 2));
}

/** A copy of a repository's tracked files, so that the original is never written to. */
export function copyOf(source, root) {
  for (const file of git(source, "ls-files", "-z").split("\0").filter(Boolean)) {
    fs.cpSync(path.join(source, file), path.join(root, file), { verbatimSymlinks: true, recursive: true });
  }
  return commitAll(root);
}

const LAYERS = ["controllers", "services", "repositories"];

function sourceFile(index, functions) {
  const below = LAYERS[(index % LAYERS.length) + 1];
  const imports = `import path from "node:path";\n${below ? `import { step0 as next } from "../${below}/part${index + 1}";\n` : ""}`;

  const body = Array.from(
    { length: functions },
    (_, step) => `/** Step ${step} of part ${index}. */
export function step${step}(items: string[], limit: number): string[] {
  const label = \`part ${index}, step ${step}: \${items.length} items\`;
  if (items.length > limit) {
    throw new Error(label);
  }

  return items.map((item) => path.join("data", item));
}
`,
  );
  return [imports, ...body].join("\n");
}

/** Layered TypeScript: `files` files of ten lines for each of `functions`, in each of `workspaces`. */
export function generated(root, { workspaces = 1, files, functions }) {
  const folders = Array.from({ length: workspaces }, (_, index) => (workspaces === 1 ? "." : `packages/p${index}`));
  const scripts = { test: "vitest run", lint: "eslint .", typecheck: "tsc --noEmit" };

  write(root, "package.json", { name: "bench", private: true, workspaces: ["packages/*"] });
  write(root, "package-lock.json", {});
  for (const [number, folder] of folders.entries()) {
    write(root, `${folder}/package.json`, { name: `p${number}`, scripts, dependencies: { next: "15", react: "19" } });
    write(root, `${folder}/tsconfig.json`, { compilerOptions: { strict: true } });

    for (let index = 0; index < files; index++) {
      write(root, `${folder}/src/${LAYERS[index % LAYERS.length]}/part${index}.ts`, sourceFile(index, functions));
    }
  }
  return commitAll(root);
}

/** Puts a repository back as it was committed, hooks included. */
export function restore(root) {
  git(root, "reset", "--quiet", "--hard");
  git(root, "clean", "-qffdx");
  fs.rmSync(path.join(root, ".git", "hooks"), { recursive: true, force: true });
}
