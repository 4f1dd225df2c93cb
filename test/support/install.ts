import { withFlags } from "../../src/installer/answers/flags.ts";
import { applyChanges, recover } from "../../src/installer/apply/index.ts";
import { openAssets } from "../../src/installer/assets.ts";
import { defaultAnswers } from "../../src/installer/defaults.ts";
import { previewInstall } from "../../src/installer/install.ts";
import { openInstallation } from "../../src/installer/installation.ts";
import { openSession } from "../../src/installer/session.ts";
import { previewUninstall } from "../../src/installer/uninstall.ts";

/** Tests share this object, because the stack profiles are parsed again for each new one. */
const SHIPPED = openAssets();

/** The installer's pipeline in this process, for tests that run it hundreds of times. It leaves git hooks alone. */
export async function previewInProcess(root, flags = {}, assets = SHIPPED) {
  const session = openSession(root, { force: flags.force, assets });
  const { config } = await defaultAnswers(session, flags.stack);
  return previewInstall(session, withFlags(config, flags, session), flags);
}

export async function installInProcess(root, flags = {}, assets = SHIPPED) {
  await recover(root);
  const preview = await previewInProcess(root, flags, assets);
  await applyChanges(root, preview.changes, preview.manifest.emptyFolders);
  return preview;
}

export async function uninstallInProcess(root) {
  const installation = openInstallation(root);
  await applyChanges(root, previewUninstall(installation).changes, installation.manifest.emptyFolders);
}
