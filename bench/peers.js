import fs from "node:fs";
import path from "node:path";

/** For each kind of work, the arguments that make each peer do its nearest equivalent. */
const PEERS = {
  guard: { "cc-safety-net": ["hook", "--claude-code"] },
  install: {
    openspec: ["init", "--tools", "claude"],
    ruler: ["apply", "--agents", "claude"],
    rulesync: ["generate", "--targets", "claudecode", "--features", "*"],
  },
  staged: { gitleaks: ["git", "--staged", "--no-banner", "--exit-code=0"] },
  tree: { gitleaks: ["dir", "--no-banner", "--exit-code=0", "."] },
};

/** What has to be run first, untimed, for the peer to have something to do. */
const FIRST = { ruler: ["init"], rulesync: ["init"] };

function onPath(name) {
  const candidates = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name));
  return candidates.find((file) => fs.existsSync(file));
}

/** The peers for one kind of work: those on PATH, and those given as "work:name=program arguments". */
export function peersFor(work, given) {
  const found = Object.entries(PEERS[work] ?? {}).flatMap(([name, args]) => {
    const program = onPath(name);
    return program ? [{ name, command: [program, ...args], first: FIRST[name] && [program, ...FIRST[name]] }] : [];
  });

  const named = given.flatMap((text) => {
    const [, kind, name, command] = /^(\w+):([^=]+)=(.+)$/.exec(text) ?? [];
    if (!command) throw new Error(`--peer takes work:name=command, not ${text}`);
    return kind === work ? [{ name, command: command.split(" ") }] : [];
  });
  return [...found, ...named];
}
