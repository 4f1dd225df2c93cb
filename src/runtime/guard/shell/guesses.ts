import { isOneOf, splitAssignment } from "../arguments.ts";
import type { Command, Host } from "../effect.ts";
import { isProjectsOwn, takesOrders } from "../program-kinds.ts";
import { MENTIONING } from "../words.ts";
import type { Scope } from "./scope.ts";
import type { Launch } from "./wrappers.ts";

// No table lists every wrapper, secrets manager and remote shell. What they run shows in their words all the same.

/** Programs that can destroy something, and whose names are seldom another program's subcommand. */
const TELLING_PROGRAMS =
  "git gh dropdb psql pg_restore mysql mariadb mysqladmin mongo mongosh redis-cli sqlite3 docker docker-compose " +
  "podman kubectl helm terraform tofu terragrunt pulumi aws gcloud az gsutil rclone rsync restic borg rabbitmqctl " +
  "prisma rails rake npm npx pnpm yarn bundle python python3 php make find dd shred";

/** Subcommands that are followed by a command to run. */
const RUNNING_VERBS = "exec run x shell enter debug unshare ssh rsh send-keys exec-env cmd.run";
const COMMAND_OPTIONS = "-c -x -s --command --commands commands --cmd --exec --run --script --scripts";

const REMOTE_PROGRAMS = "mosh autossh plink rsh et salt salt-ssh";
const CONTAINER_VERBS = "shell enter debug rsh execute-command";
const MAX_WORDS_BEFORE_COMMAND = 24;

/** `rm` and `sh` are common subcommands, so they tell only with the options of the real programs. */
function startsCommand([program, option = ""]: readonly string[]): boolean {
  if (program === "rm") return /^-(rf|fr)/i.test(option);
  return isOneOf(program, "sh bash zsh") ? /^-\w*c$/.test(option) : isOneOf(program, TELLING_PROGRAMS);
}

function hostOf(name: string, before: readonly string[]): Host | undefined {
  const says = (verbs: string): boolean => before.some((word) => isOneOf(word, verbs));
  if (isOneOf(name, REMOTE_PROGRAMS) || says("ssh send-command run-command")) return "server";
  return says(CONTAINER_VERBS) || (isOneOf(name, "lxc incus multipass") && says("exec")) ? "container" : undefined;
}

/** The command that starts at one of a program's arguments, if the words show one there. */
function launchAt({ args }: Command, at: number): Launch | undefined {
  const word = args[at] ?? "";
  const followsVerb = args.slice(0, at).some((each) => isOneOf(each, RUNNING_VERBS));
  if (word === "--" && followsVerb) return { words: args.slice(at + 1) };
  if (at < args.length - 1 && startsCommand(args.slice(at, at + 2))) return { words: args.slice(at) };

  const [key, value] = splitAssignment(word);
  const isAttached = value !== undefined && isOneOf(key, COMMAND_OPTIONS);
  const script = isAttached ? value : word;
  const isGiven = isAttached || followsVerb || isOneOf(args[at - 1], COMMAND_OPTIONS);
  const words = script.split(" ", 2);
  return isGiven && words.length > 1 && (startsCommand(words) || isOneOf(words[0], "rm sudo cd"))
    ? { script }
    : undefined;
}

/** What a program that no table knows as a wrapper seems to run. */
export function guessedLaunch(command: Command, { trace }: Scope): Launch | undefined {
  const { name, args } = command;
  if (command.isGuessed || isProjectsOwn(command) || !takesOrders(command)) return undefined;

  for (const [at, word] of args.slice(0, MAX_WORDS_BEFORE_COMMAND).entries()) {
    if (isOneOf(word, MENTIONING)) return undefined;

    const launch = launchAt(command, at);
    if (!launch) continue;

    const host = hostOf(name, args.slice(0, at));
    return { ...launch, host, cwd: host === "server" ? trace.places.home : undefined, isGuessed: true };
  }
  return undefined;
}
