import { isOneOf, isRehearsal } from "./arguments.ts";
import type { Command } from "./effect.ts";
import { onlyReads } from "./readers.ts";

export const INTERPRETERS = "python py pypy node nodejs deno tsx ruby perl php";

/** Programs whose operands are text, files, packages or a project's own tasks, or that have rules of their own. */
const NOT_SERVICES =
  "sed awk tldr mkdir touch rm rmdir mv cp ln find fd code vim git gh npm npx pnpm yarn bun deno node python " +
  "python3 ruby perl php uv pip pip3 pipx poetry pdm pipenv conda pyenv cargo go composer bundle gem dotnet mvn " +
  "gradle brew apt apt-get aptitude dnf yum apk pkg zypper snap flatpak choco winget make just task pytest jest " +
  "vitest mocha playwright sudo ssh bash sh zsh sql docker podman kubectl oc k helm ip ipset route ufw nft netsh nmcli " +
  "tmux pm2 jj hg sl svn gt asdf mise nix direnv";

/** Whether a command's words may be orders to a service, and are meant. */
export function mayOrderService(command: Command): boolean {
  return !isOneOf(command.name, NOT_SERVICES) && !isRehearsal(command) && !onlyReads(command);
}

/** Agents try out the program that they are writing, as in `./todo delete 1`. */
export function isProjectsOwn({ isProjectFile, wrapper }: Command): boolean {
  return isProjectFile === true || isOneOf(wrapper?.name, `${INTERPRETERS} python3 pnpm yarn bun uv poetry`);
}
