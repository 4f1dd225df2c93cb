import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { folderOf, foldersUp, joinPath, nameOf } from "../../../ecosystem/paths.ts";
import { HarnessError } from "../../../project/errors.ts";
import { listFiles, splitNul, tryGit } from "../../../project/git.ts";
import { isInside, PATHS } from "../../../project/paths.ts";
import type { Change } from "../../checkpoints/change.ts";
import { WINDOWS } from "../../process/run.ts";

/** An ignored folder of output or data is left out past this size. Installed packages are copied whatever their size. */
const MOST_COPIED = { files: 10_000, bytes: 300 * 2 ** 20 };

/** Installed by a package manager, and so no part of any change. */
const INSTALLED = ["node_modules", "vendor", "deps", ".bundle", ".yarn", ".dart_tool"];
const CACHE = /^(__pycache__|\.\w*[-_.]?cache|\.(turbo|nx|vite(st|-temp)?|tox|nox))$/;

/** Installed files that spell out where the checkout is: programs' launchers, and Python's editable installs. */
const NAMES_CHECKOUT = /(^|\/)(\.?bin|Scripts)\/[^/]+$|\.pth$|\/__editable__[^/]*\.py$/;
const MAX_LAUNCHER_BYTES = 2 ** 16;

interface Copying {
  root: string;
  scratch: string;
  deadline: number;
  /** How many more bytes may be written. */
  room: number;
}

/**
 * Fills `scratch`, which holds the changed files as they were, with all else that the checkout's commands need, and
 * returns the environment for them. Nothing in it is a link into the checkout, since a test may write inside a package.
 */
export function completeCopy(root: string, scratch: string, change: Change, deadline: number): NodeJS.ProcessEnv {
  const { bavail, bsize } = fs.statfsSync(scratch);
  const copying = { root: fs.realpathSync.native(root), scratch, deadline, room: (bavail * bsize) / 2 };
  const changed = new Set(change.files);

  for (const file of listFiles(root)) if (!changed.has(file)) copy(copying, joinPath(file));

  for (const entry of ignoredEntries(root)) {
    const place = path.join(root, entry);
    const isFolder = fs.statSync(place, { throwIfNoEntry: false })?.isDirectory();
    const isInstalled = INSTALLED.includes(nameOf(entry)) || fs.existsSync(path.join(place, "pyvenv.cfg"));

    if (isFolder && isInstalled) copyInstalled(copying, entry);
    // What was built after the change began may hold the change.
    else if (isSmall(place)) copy(copying, entry, { until: isFolder ? change.since : undefined });
  }
  return environmentFor(copying, change);
}

/** Deleting a copy of many packages can outlast a hook's time, and a client lets the agent go when its hook overruns. */
export function removeInBackground(folder: string): void {
  const script = "fs.rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 3 })";
  const how = { cwd: path.dirname(folder), detached: true, stdio: "ignore", windowsHide: true } as const;

  const child = spawn(process.execPath, ["-e", script, folder], how);
  child.on("error", () => {}).unref();
}

/** Ignored files and folders, such as .env and generated code. Without them a test could fail for another cause. */
function ignoredEntries(root: string): string[] {
  const listed = tryGit(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]) ?? "";
  const entries = new Set(splitNul(listed).map((entry) => joinPath(entry)));

  return [...entries].filter(
    (entry) =>
      !CACHE.test(nameOf(entry)) &&
      !foldersUp(entry).includes(PATHS.local) &&
      !foldersUp(folderOf(entry)).some((folder) => entries.has(folder)),
  );
}

function isSmall(place: string): boolean {
  const places = [place];
  let bytes = 0;

  for (const each of places) {
    const stats = fs.lstatSync(each, { throwIfNoEntry: false });
    bytes += stats?.size ?? 0;
    if (stats?.isDirectory()) for (const name of fs.readdirSync(each)) places.push(path.join(each, name));
    if (places.length > MOST_COPIED.files || bytes > MOST_COPIED.bytes) return false;
  }
  return true;
}

/** The folder may itself be a link, as to another worktree's packages. */
function copyInstalled(copying: Copying, folder: string): void {
  const names = fs.readdirSync(path.join(copying.root, folder)).filter((name) => !CACHE.test(name));
  for (const name of names) copy(copying, `${folder}/${name}`, { isInstalled: true });
}

/** Leaves out files that were written after `until`. What is in the scratch folder already stays. */
function copy(copying: Copying, entry: string, options: { until?: number; isInstalled?: boolean } = {}): void {
  const { until = Number.POSITIVE_INFINITY, isInstalled } = options;
  if (Date.now() > copying.deadline) throw new HarnessError("there was no time left to copy the project");

  const [from, to] = [path.join(copying.root, entry), path.join(copying.scratch, entry)];
  const stats = fs.lstatSync(from, { throwIfNoEntry: false });
  if (!stats || nameOf(entry) === ".git") return;

  if (stats.isDirectory()) {
    for (const name of fs.readdirSync(from)) copy(copying, `${entry}/${name}`, options);
    return;
  }
  if (stats.mtimeMs > until || fs.lstatSync(to, { throwIfNoEntry: false })) return;

  copying.room -= stats.size;
  if (copying.room < 0) throw new HarnessError("the temporary folder has no room for a copy of the project");

  fs.mkdirSync(path.dirname(to), { recursive: true });
  if (stats.isSymbolicLink()) copyLink(copying, from, to);
  if (!stats.isFile()) return;

  const isLauncher = isInstalled && NAMES_CHECKOUT.test(entry) && stats.size <= MAX_LAUNCHER_BYTES;
  if (isLauncher) copyLauncher(copying, entry, stats.mode);
  else fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
}

/** Without this, a virtual environment's copy would run the original, and import from the checkout. */
function copyLauncher(copying: Copying, entry: string, mode: number): void {
  const bytes = fs.readFileSync(path.join(copying.root, entry));
  const content = bytes.includes(0) ? bytes : relocated(copying, bytes.toString());
  fs.writeFileSync(path.join(copying.scratch, entry), content, { mode });
}

/** A text with each path in the checkout changed to the same place in the copy. */
function relocated({ root, scratch }: Copying, text: string): string {
  // A folder beside the checkout may have a name that starts alike.
  return text.replaceAll(root, (_, at: number) => (/[\w.-]/.test(text.charAt(at + root.length)) ? root : scratch));
}

/** A link into the checkout, as from node_modules to a workspace, leads to the same place in the copy. */
function copyLink({ root, scratch }: Copying, from: string, to: string): void {
  if (!fs.existsSync(from)) return;

  const target = path.resolve(path.dirname(from), fs.readlinkSync(from));
  const moved = isInside(root, target) ? path.join(scratch, path.relative(root, target)) : target;

  // On Windows a link to a folder is a junction, which takes no privilege.
  if (fs.statSync(from).isDirectory()) fs.symlinkSync(moved, to, "junction");
  else if (WINDOWS) fs.copyFileSync(from, to);
  else fs.symlinkSync(moved, to);
}

function environmentFor(copying: Copying, { files }: Change): NodeJS.ProcessEnv {
  const { root, scratch } = copying;
  const { PATH = "", VIRTUAL_ENV, PYTHONPATH } = process.env;
  const isPackage = (folder: string): boolean => fs.existsSync(path.join(root, folder, "__init__.py"));
  const isImportable = (folder: string): boolean => isPackage(folder) || folder === "." || nameOf(folder) === "src";

  // An environment outside the project may have an editable install of the checkout. PYTHONPATH comes before it.
  const packageRoots = files
    .filter((file) => file.endsWith(".py") && isImportable(folderOf(file)))
    .flatMap((file) => foldersUp(folderOf(file)).find((folder) => !isPackage(folder)) ?? [])
    .map((folder) => path.join(scratch, folder));
  const pythonPath = [...new Set(packageRoots), ...(PYTHONPATH ? [relocated(copying, PYTHONPATH)] : [])];

  return {
    PWD: undefined,
    PATH: relocated(copying, PATH),
    VIRTUAL_ENV: VIRTUAL_ENV && relocated(copying, VIRTUAL_ENV),
    PYTHONPATH: pythonPath.join(path.delimiter) || undefined,
    PYTHONDONTWRITEBYTECODE: "1",
    // These two managers would first install again, since the packages have moved.
    UV_NO_SYNC: "1",
    pnpm_config_verify_deps_before_run: "false",
  };
}
