// Preloaded into a run to make its nth change to the disk fail: by a kill, or by a disk that is full from then on.
const fs = require("node:fs");

const [how, nth] = process.env.FAIL_WRITE.split(":");
const NEED_SPACE = ["writeFileSync", "symlinkSync", "mkdirSync"];
let count = 0;

for (const name of [...NEED_SPACE, "renameSync", "unlinkSync", "rmSync"]) {
  const real = fs[name];

  fs[name] = (file, ...rest) => {
    const idle = name === "mkdirSync" && fs.existsSync(file);
    if (idle || (how === "full" && !NEED_SPACE.includes(name)) || ++count < Number(nth)) return real(file, ...rest);

    // A write that is cut short leaves part of a file.
    if (name === "writeFileSync") real(file, rest[0].slice(0, rest[0].length / 2));
    if (how === "kill") process.kill(process.pid, "SIGKILL");
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  };
}
require("node:module").syncBuiltinESMExports();
