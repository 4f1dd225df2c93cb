import path from "node:path";
import fs from "fs-extra";
import { LOCAL_IGNORE } from "../project/local-folder.ts";
import { PATHS } from "../project/paths.ts";
import { filesBelow } from "./apply/folders.ts";
import { requireWholeCheckout } from "./checkout.ts";
import { type Installation, requireManifest } from "./installation.ts";
import { type Change, changesOf, type Notice, noticesOf } from "./reconcile/changes.ts";
import { retire } from "./reconcile/index.ts";
import { recordOutcome } from "./reconcile/records.ts";

/** What is under .harness/local/ and worth nothing without the harness. */
const DISPOSABLE = [
  ...["cache", "conflicts", "hooks", "proofs", "started"],
  ...["durations", "gave-up", "loop", "replay", "restores", "verified", "weakened"].map((name) => `${name}.json`),
];
/** What `tearDown` removes from there. */
const SET_UP = ["claude-local.json"];

export interface Removal {
  changes: Change[];
  notices: Notice[];
  /** Files of ours that stay because the user edited them. */
  kept: string[];
}

export function previewUninstall(installation: Installation): Removal {
  const { disk, mergeBases } = installation;
  const outcomes = retire(disk, requireManifest(installation).files, { mergeBases }, []);
  const changes = changesOf(disk, [...outcomes, recordOutcome(disk, PATHS.bases), recordOutcome(disk, PATHS.manifest)]);
  requireWholeCheckout(installation, changes);

  return {
    changes,
    notices: noticesOf(outcomes.filter(({ kept }) => !kept)),
    kept: outcomes.filter(({ kept }) => kept).map((outcome) => outcome.path),
  };
}

/** The files and folders in .harness/ that an uninstall leaves: work records, backups, and other products' files. */
export function remainingRecords(root: string, { changes, kept }: Removal): string[] {
  const accountedFor = [
    ...changes.map((change) => change.path),
    ...kept,
    LOCAL_IGNORE,
    ...[...DISPOSABLE, ...SET_UP].map((name) => `${PATHS.local}/${name}`),
  ];
  const remaining = filesBelow(root, ".harness").filter(
    (file) => !accountedFor.some((other) => file === other || file.startsWith(`${other}/`)),
  );
  return [...new Set(remaining.map((file) => /^\.harness\/(local\/)?[^/]+\/?/.exec(file)?.[0] ?? file))].sort();
}

export function clearLocalFolder(root: string): void {
  for (const name of DISPOSABLE) fs.removeSync(path.join(root, PATHS.local, name));
}
