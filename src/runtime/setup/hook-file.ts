import fs from "node:fs";
import { readBytes } from "../../project/text.ts";

const HEADER = "#!/bin/sh\n# Written by create-harness.\n";
/** No dot in it, or Node would refuse a hook of its own for an unknown extension. */
const MOVED = "-before-harness";
const RUN_MOVED = `if [ -x "$0${MOVED}" ]; then exec "$0${MOVED}" "$@"; fi\n`;
const SHELL_SHEBANG = /^#!.*\b(?:ba|da|z|k)?sh\b.*\n/;

export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Hooks are edited as Latin-1, which maps bytes one to one, so that a hook in any encoding comes back the same. */
function readHook(file: string): string | undefined {
  return readBytes(file)?.toString("latin1");
}

function asBytes(line: string): string {
  return Buffer.from(line).toString("latin1");
}

export function hasLine(file: string, line: string): boolean {
  return readHook(file)?.includes(asBytes(line)) ?? false;
}

/** Git runs a hook only when it is executable; on Windows it need only exist. */
export function isRunnable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Makes a hook run `line` first. A shell script gets the line itself; any other hook is moved and run after it. */
export function addLine(file: string, line: string): void {
  const text = readHook(file) ?? "";
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });

  if (stats?.isFile() && SHELL_SHEBANG.test(text) && (isRunnable(file) || text.startsWith(HEADER))) {
    const head = text.startsWith(HEADER) ? HEADER : (SHELL_SHEBANG.exec(text)?.[0] ?? "");
    if (!hasLine(file, line)) fs.writeFileSync(file, head + asBytes(line) + text.slice(head.length), "latin1");
    if (!isRunnable(file)) fs.chmodSync(file, 0o755);
    return;
  }

  if (stats) fs.renameSync(file, unusedName(file + MOVED));
  writeHook(file, line + RUN_MOVED);
}

/** Undoes `addLine`. */
export function removeLine(file: string, line: string): void {
  if (!hasLine(file, line)) return;

  const rest = readHook(file)?.replace(asBytes(line), "") ?? "";
  if (rest !== HEADER + RUN_MOVED) {
    fs.writeFileSync(file, rest, "latin1");
    return;
  }

  fs.rmSync(file);
  if (fs.lstatSync(file + MOVED, { throwIfNoEntry: false })) fs.renameSync(file + MOVED, file);
}

export function writeHook(file: string, body: string): void {
  fs.writeFileSync(file, HEADER + body, { mode: 0o755 });
}

/** Frees `name` by numbering the file that has it, such as a hook moved aside before another tool replaced ours. */
function unusedName(name: string): string {
  let spare = name;
  for (let count = 2; fs.lstatSync(spare, { throwIfNoEntry: false }); count++) spare = `${name}-${count}`;

  if (spare !== name) fs.renameSync(name, spare);
  return name;
}
