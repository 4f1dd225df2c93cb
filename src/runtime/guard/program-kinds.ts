import { isOneOf, isRehearsal } from "./arguments.ts";
import type { Command } from "./effect.ts";
import { onlyReads } from "./readers.ts";

export const INTERPRETERS = "python py pypy node nodejs deno tsx ruby perl php";

/** Programs whose operands are text, files, packages, tests or a project's own tasks. */
const TAKE_NAMES =
  "sed awk tldr cheat logger say espeak notify-send figlet cowsay claude codex gemini llm mkdir touch rm rmdir mv cp " +
  "ln find fd code vim npm npx pnpm yarn bun deno node python python3 ruby perl php uv pip pip3 pipx poetry pdm " +
  "pipenv conda pyenv cargo go composer bundle gem dotnet mvn gradle mvnw gradlew sbt xcodebuild brew apt apt-get " +
  "aptitude dnf yum apk pkg zypper snap flatpak choco winget make just task pytest jest vitest mocha playwright " +
  "rspec phpunit pest ctest asdf mise nix direnv sudo ssh bash sh zsh sql git jj hg sl svn gt";

/** Programs whose deletions have rules of their own, or lose no data. */
const KNOWN_APART = "gh docker podman kubectl oc k helm ip ipset route ufw nft netsh nmcli tmux pm2";

/** Whether a command's words may be orders, as against names or text, and are meant. */
export function takesOrders(command: Command): boolean {
  return !isOneOf(command.name, TAKE_NAMES) && !isRehearsal(command) && !onlyReads(command);
}

/** Whether what a command orders has to be read from its words alone. */
export function mayOrderService(command: Command): boolean {
  return !isOneOf(command.name, KNOWN_APART) && takesOrders(command);
}

/** Agents try out the program that they are writing, as in `./todo delete 1`. */
export function isProjectsOwn({ isProjectFile, wrapper }: Command): boolean {
  return isProjectFile === true || isOneOf(wrapper?.name, `${INTERPRETERS} python3 pnpm yarn bun uv poetry`);
}
