import { openInstallation, requireManifest } from "../../installer/installation.ts";
import { statusOf } from "../../installer/reconcile/index.ts";
import { counted } from "../../project/text.ts";
import { print, printJson, table } from "../output.ts";

export function runList(root: string, flags: { json?: boolean }): void {
  const installation = openInstallation(root);
  const { generator, updated, profiles, packs = [], files: owned } = requireManifest(installation);

  const files = Object.entries(owned).map(([path, record]) => {
    return { path, policy: record.policy, status: statusOf(installation.disk, path, record, installation) };
  });
  const changed = files.filter(({ status }) => status !== "unchanged");

  if (flags.json) {
    printJson({ ok: true, generator, updated, profiles, packs, files });
    return;
  }

  const rows = profiles.map((profile) => [
    profile.profile_id,
    profile.target_dir,
    profile.version,
    profile.install_mode,
    profile.status,
    profile.installed_at.slice(0, 10),
  ]);
  print(table([["Profile", "Folder", "Version", "Mode", "Status", "Since"], ...rows]));

  const packRows = packs.map(({ name, source, commit = "", files }) =>
    files ? [name, source, commit.slice(0, 12), String(Object.keys(files).length)] : [name, "built in", "", ""],
  );
  if (packs.length > 0) print(`\n${table([["Pack", "Source", "Commit", "Files"], ...packRows])}`);

  print(`\nYou changed ${changed.length} of our ${counted(files.length, "file")}${changed.length > 0 ? ":" : "."}`);
  if (changed.length > 0) print(table(changed.map(({ status, path, policy }) => [`  ${status}`, path, `(${policy})`])));
}
