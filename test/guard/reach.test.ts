import { describe, expect, test, vi } from "vitest";
import { isSaved } from "../../src/runtime/checkpoints/entry.ts";
import { CHECKPOINT_LIMITS } from "../../src/runtime/checkpoints/limits.ts";
import { review } from "../../src/runtime/guard/index.ts";
import { checkpointOf } from "../../src/runtime/hooks/checkpoint.ts";
import { guarded } from "./support.ts";

function reachesIn(repository) {
  const { root } = repository;
  return (command, dialect) => review([{ kind: "shell", command, dialect, cwd: root }], root).reaches;
}

test("a program that mostly reads gets a checkpoint when it is told to write", () => {
  const reaches = reachesIn(guarded().repository);
  const writing = [
    "uniq -c in out",
    "sed -n '/a/wout' in",
    "sed 's|a|b|w out' in",
    "sed -I '' s/a/b/ in",
    "sed -nf script in",
    "sed $OPTIONS s/a/b/ in",
    `awk '{ print "a;b" > "out" }' in`,
    "awk '{ print | command }' in",
    "gawk --include inplace '{ print }' in",
    "sort --out=out in",
    "git config -f .gitmodules a b",
    "/usr/bin/time -o out ls",
    "npm -g uninstall info",
    "node help",
  ];
  const reading = [
    "uniq -c in",
    "sed -n '/new/,/end/p' in",
    "sed -E 's|we|they|g; 3q' in",
    `awk -F: '$3 > 9 { print $1 " > " $2 }' in`,
    "git config user.name",
    "npm info react",
    "node --version",
  ];

  expect(writing.filter((command) => reaches(command).length === 0)).toEqual([]);
  expect(reading.filter((command) => reaches(command).length > 0)).toEqual([]);
});

test("a method in PowerShell may change files, and Delete takes what it is called on", () => {
  const reaches = reachesIn(guarded().repository);

  expect(reaches("$file.MoveTo('b')", "powershell")).toMatchObject([{ whole: true }]);
  expect(reaches("(Get-Item dev.db).Delete()", "powershell")[0].targets).toEqual([
    { path: expect.stringMatching(/demo\/dev\.db$/), destroyed: true },
  ]);
});

test("of the files that an unknown program is given, only the checkout's small ones are saved", () => {
  const { repository } = guarded();
  repository.write({ "dev.db": "rows", "model.bin": Buffer.alloc(17 * 2 ** 20), "../notes.txt": "outside" });

  const [{ targets }] = reachesIn(repository)("frobnicate dev.db model.bin ../notes.txt packages");

  expect(targets).toEqual([{ path: expect.stringMatching(/demo\/dev\.db$/), destroyed: false }]);
});

describe("what an allowed command destroys is in its checkpoint", () => {
  const ignored = ["dev.db", "dev.db-wal", "dump-2026.sql", "uploads/a.png", "uploads/.keys/a", "site/.data/a"];

  async function savedBy(command) {
    const files = {
      ".gitignore": "dev.db*\n*.sql\nuploads\n.data\n",
      ...Object.fromEntries(ignored.map((file) => [file, "data"])),
    };
    const { repository, context } = guarded({ files });
    // Nothing in the temp folder is saved, unless the home folder lies there.
    vi.stubEnv("HOME", context.home).stubEnv("USERPROFILE", context.home);

    repository.git("clone", "--quiet", repository.root, "../other");
    repository.write({ "../other/packages/api/index.js": "edited" });

    const { refused, reaches } = review([{ kind: "shell", command, cwd: repository.root }], repository.root);
    expect(refused).toBeUndefined();

    const { checkpoint } = await checkpointOf(reaches[0], { session: null, reason: "in a test" }, CHECKPOINT_LIMITS);
    return checkpoint.named.filter(isSaved).map(([key]) => key);
  }

  test.each([
    ["rsync -a --delete packages/ uploads/", "uploads/.keys/a"],
    ["npm create vite site -- --overwrite", "site/.data/a"],
    ["tar xf backup.tar -C uploads", "uploads/.keys/a"],
    ["rm $(cat list.txt)", "uploads/a.png"],
    ['rm "$FOLDER/a.png"', "uploads/a.png"],
    ["rm dump-$(date +%Y).sql", "dump-2026.sql"],
    ['for file in *.csv; do rm "${file%.csv}.db"; done', "dev.db"],
    ["sqlite3 dev.db 'DELETE FROM orders'", "dev.db-wal"],
    ["git -C ../other restore packages/api/index.js", "other/packages/api/index.js"],
    ["cd ../other && git checkout -- packages/api/index.js", "other/packages/api/index.js"],
  ])("%s", async (command, file) => {
    expect(await savedBy(command)).toContainEqual(expect.stringContaining(file));
  });
});
