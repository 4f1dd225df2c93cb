import { existsSync } from "node:fs";
import path from "node:path";
import { readText } from "../../project/text.ts";
import { ALL_READERS } from "./all-readers.ts";
import { createExpander, type Expander } from "./follow.ts";
import { openTasks, type Tasks } from "./index.ts";

/** A checkout's tasks, for a caller that has no listing of its files. Folders count from `root`. */
export function tasksOnDisk(root: string): { tasks: Tasks; expander: Expander } {
  const read = (file: string): string | undefined => readText(path.join(root, file));
  const hasFolder = (folder: string): boolean => existsSync(path.join(root, folder));

  const tasks = openTasks({ read, readers: ALL_READERS });
  return { tasks, expander: createExpander(tasks, { read, hasFolder }) };
}
