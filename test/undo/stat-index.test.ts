import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { CHECKPOINT_LIMITS as limits } from "../../src/runtime/checkpoints/limits.ts";
import { restore } from "../../src/runtime/checkpoints/restore.ts";
import { indexObjects, summaryFromIndex } from "../../src/runtime/checkpoints/stat-index.ts";
import { openStore } from "../../src/runtime/checkpoints/store.ts";
import { checkpointOf } from "../../src/runtime/hooks/checkpoint.ts";
import { createRepository, temporaryFolder } from "../support/repository.ts";
import { filesOf } from "./support.ts";

const FILES = {
  ".gitignore": "*.log\n",
  "one/a.txt": "aaa",
  "two/a.txt": "bbb",
  "é c": "ccc",
  empty: "",
  "x.log": "ignored",
};

const LONG_AGO = new Date("2020-01-01");

const CHANGES = {
  "other bytes of the same size and date"({ at }) {
    fs.writeFileSync(at("one/a.txt"), "zzz");
    fs.utimesSync(at("one/a.txt"), LONG_AGO, LONG_AGO);
  },
  "a mode that git does not keep": ({ at }) => fs.chmodSync(at("é c"), 0o600),
  "two folders that trade places"({ at }) {
    fs.renameSync(at("one"), at("spare"));
    fs.renameSync(at("two"), at("one"));
    fs.renameSync(at("spare"), at("two"));
  },
  "a link in place of a folder"({ at }) {
    fs.renameSync(at("one"), at("moved"));
    fs.symlinkSync("moved", at("one"));
  },
  "a deleted file and a new one"({ remove, write }) {
    remove("empty");
    write({ "three/new.txt": "new" });
  },
  "an ignored file that is now tracked"({ git, write }) {
    git("add", "--force", "x.log");
    write({ "x.log": "tracked" });
  },
  "a change that git is told to overlook"({ git, write }) {
    git("update-index", "--assume-unchanged", "two/a.txt");
    write({ "two/a.txt": "changed" });
  },
  "more new files than a listing keeps as differences"({ write }) {
    write(Object.fromEntries(Array.from({ length: 320 }, (_, number) => [`many/${number}`, "x"])));
  },
  "a change while the index is damaged"({ write }, index) {
    fs.writeFileSync(index, "");
    write({ "two/a.txt": "changed" });
  },
  "a change while the index is missing"({ write }, index) {
    fs.rmSync(index);
    write({ "two/a.txt": "changed" });
  },
};

async function checkpoint(root) {
  const reach = { root, whole: true, files: [], targets: [] };
  return (await checkpointOf(reach, { session: "one", reason: "test" }, limits)).checkpoint;
}

test.skipIf(process.platform === "win32")(
  "git spares a checkpoint the unchanged files, and misses no change",
  async () => {
    const settings = path.join(temporaryFolder(), "gitconfig");
    fs.writeFileSync(settings, "[core]\ncheckStat = minimal\ntrustCtime = false\n");
    vi.stubEnv("GIT_CONFIG_GLOBAL", settings);

    const cases = Object.entries(CHANGES).map(([name, change]) => {
      const repository = createRepository(FILES);
      for (const file of Object.keys(FILES)) fs.utimesSync(repository.at(file), LONG_AGO, LONG_AGO);
      return { name, change, repository };
    });
    // Only files that have been at rest for two seconds are left to git.
    await setTimeout(2100);

    for (const { name, change, repository } of cases) {
      const { root } = repository;
      const store = openStore(root);
      const { base } = store.listings.load((await checkpoint(root)).listing);
      expect((await summaryFromIndex(store, base)).suspects, name).toEqual(new Set());

      change(repository, store.objects.fileOf(indexObjects(base)[0]));
      const changed = filesOf(root);
      const { id } = await checkpoint(root);

      const listed = repository.git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
      for (const file of listed.filter(Boolean)) fs.rmSync(repository.at(file), { force: true });
      await restore(store, { keys: ["."], id: String(id), limits });
      expect(filesOf(root), name).toEqual(changed);
    }
  },
);
