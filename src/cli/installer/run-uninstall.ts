import { existsSync } from "node:fs";
import { applyChanges, assertWritable } from "../../installer/apply/index.ts";
import { openInstallation } from "../../installer/installation.ts";
import { clearLocalFolder, previewUninstall, type Removal, remainingRecords } from "../../installer/uninstall.ts";
import { askYes, Cancelled } from "../../installer/wizard/prompts.ts";
import { rowsAbove } from "../../installer/wizard/screen.ts";
import { vaultOf } from "../../project/checkouts.ts";
import { counted } from "../../project/text.ts";
import { tearDown } from "../../runtime/setup/index.ts";
import { print, printJson } from "../output.ts";
import { diffOf } from "./diff.ts";
import { backupSection, changeLines, noticeSection, sectionsAsText } from "./report.ts";
import { recoverFirst } from "./run-install.ts";
import { inTerminal } from "./run-wizard.ts";

interface UninstallFlags {
  ask: boolean;
  dryRun: boolean;
  json?: boolean;
}

export async function runUninstall(folder: string, { ask, dryRun, json }: UninstallFlags): Promise<void> {
  const recovered = await recoverFirst(folder, dryRun);
  const installation = openInstallation(folder);
  const { root } = installation.disk;
  const removal = previewUninstall(installation);
  if (ask && !(await confirm(removal))) return;

  const { changes, kept } = removal;
  const notices = [...recovered, ...removal.notices];
  const backup = dryRun ? undefined : await remove(root, removal, installation.manifest?.emptyFolders ?? []);
  const records = remainingRecords(root, removal);
  const vault = existsSync(vaultOf(root)) ? vaultOf(root) : undefined;

  if (json) {
    const listed = changes.map(({ path, action }) => ({ path, action }));
    printJson({ ok: true, applied: !dryRun, changes: listed, notices, kept, records, backup, checkpoints: vault });
    return;
  }

  if (dryRun) for (const change of changes) print(`${diffOf(change)}\n`);
  const sections = [
    { title: `${dryRun ? "Would make" : "Made"} ${counted(changes.length, "change")}`, lines: changeLines(changes) },
    { title: "These stay, because you edited them", lines: kept },
    { title: "Work records and other files that stay", lines: records },
    { title: "Checkpoints and the guard's log stay, until you delete this folder", lines: vault ? [vault] : [] },
    noticeSection(notices),
    backupSection(changes, backup),
  ];
  print(sectionsAsText(sections));
}

/** Git hooks and local files go first. If the run were killed once the manifest is gone, no later run would remove them. */
async function remove(
  root: string,
  { changes }: Removal,
  emptyFolders: readonly string[],
): Promise<string | undefined> {
  assertWritable(root, changes);
  tearDown(root);
  clearLocalFolder(root);

  const { backup } = await applyChanges(root, changes, emptyFolders);
  return backup;
}

async function confirm({ changes }: Removal): Promise<boolean> {
  let agreed = false;

  await inTerminal("create-harness uninstall", async () => {
    print(changeLines(changes, rowsAbove(0)).join("\n"));
    agreed = await askYes("Remove the harness?");
    if (!agreed) throw new Cancelled();
    return "Removing it.";
  });
  return agreed;
}
