import { isOneOf, parseArguments, rowFor } from "../arguments.ts";
import type { Command } from "../effect.ts";
import type { Dialect } from "./scope.ts";

/** A command, as `words`, or a script that another command starts. */
export interface Launch {
  words?: readonly string[];
  script?: string;
  dialect?: Dialect;
  /** The script's `$1` and onwards. */
  args?: readonly string[];
  /** `NAME=value` for each variable that it is given. */
  assignments?: readonly string[];
  cwd?: string;
  stdin?: string;
  elevated?: boolean;
  inContainer?: boolean;
}

/** A program that runs the rest of its command line. Lists are written with spaces. */
interface Wrapper {
  /** Options that take a value. */
  valued?: string;
  /** The subcommands, one of which has to come first. */
  after?: string;
  /** Words that may stand before that subcommand. */
  groups?: string;
  /** Its own subcommands that share a name with a program. */
  own?: string;
  /** How many operands come before the command, such as a duration or a container. */
  skips?: number;
  /** Options whose value is the folder to run in. */
  chdir?: string;
  /** Options whose value is a script. */
  script?: string;
  /** Options with which nothing is run. */
  inert?: string;
  /** The words are joined and given to a shell. */
  joins?: true;
  elevated?: true;
  inContainer?: true;
}

export const ELEVATORS = "sudo doas pkexec run0 gsudo su runuser";

const DOCKER_OPTIONS =
  "-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network --net --platform " +
  "--entrypoint -f --file --project-name --project-directory --profile --index -H --host --context -l --label -m " +
  "--memory --cpus --add-host --pull --restart --link --gpus --hostname";
const PACKAGE_OPTIONS = "-p --package -C --dir --prefix --cwd -F --filter --workspace";
const PYTHON_OPTIONS = "--with --from --spec --python -p --project --directory --group --extra --env-file -n --name -e";

const WRAPPERS: Record<string, Wrapper> = {
  "sudo doas pkexec run0 gsudo": { valued: "-u --user -g --group -h -p -C -D -R -T -U", chdir: "-D", elevated: true },
  "su runuser": { valued: "-c --command -s -u", script: "-c --command", skips: 1, elevated: true },
  "env cross-env": {
    valued: "-u -P --unset -C --chdir -S --split-string",
    chdir: "-C --chdir",
    script: "-S --split-string",
  },
  "command builtin": { inert: "-v -V" },
  "exec nohup setsid busybox noglob unbuffer chronic winpty corepack xvfb-run call": { valued: "-a" },
  "time nice ionice stdbuf caffeinate strace": { valued: "-n -c -o -e -f --adjustment" },
  "timeout gtimeout": { valued: "-s --signal -k --kill-after", skips: 1 },
  "flock chroot taskset": { valued: "-c -w", script: "-c", skips: 1 },
  "script nix-shell": { valued: "-c --run -p", script: "-c --run", skips: 2 },
  watch: { valued: "-n --interval", joins: true },
  wsl: { valued: "-d --distribution -u --user" },
  sshpass: { valued: "-p -f" },
  "dotenv dotenv-cli env-cmd": { valued: "-e -f -c -v", groups: "run" },
  "npx pnpx bunx": { valued: `${PACKAGE_OPTIONS} -c --call`, script: "-c --call" },
  npm: { valued: `${PACKAGE_OPTIONS} -w -c --call`, after: "exec x", script: "-c --call" },
  // These also run an installed program by its bare name: `pnpm prisma migrate reset`.
  "pnpm yarn bun": {
    valued: PACKAGE_OPTIONS,
    groups: "exec dlx x run",
    own: "rm unlink ln install view eval format shutdown reboot",
    chdir: "-C --dir --cwd",
  },
  "uv poetry pipenv pdm hatch rye pipx pixi conda mamba": { valued: PYTHON_OPTIONS, after: "run", groups: "tool" },
  uvx: { valued: PYTHON_OPTIONS },
  "bundle composer asdf rbenv pyenv fnm mise": { after: "exec" },
  "direnv aws-vault": { after: "exec", skips: 1 },
  "doppler op infisical dotenvx railway heroku": { valued: "-a --app -c --config -p --project -f --env", after: "run" },
  "docker podman nerdctl docker-compose podman-compose": {
    valued: DOCKER_OPTIONS,
    groups: "compose container",
    after: "exec run",
    skips: 1,
    inContainer: true,
  },
  "kubectl oc": {
    valued: "-n --namespace -c --container --context --kubeconfig --image",
    after: "exec run",
    skips: 1,
    inContainer: true,
  },
};

const MAX_WORDS_BEFORE_COMMAND = 256;

/** A package runner takes `prisma@6` for `prisma`, and `@changesets/cli` for the scope's own tool. */
function withoutVersion(program: string): string {
  return program.replace(/(?<=\w)@[\w.^~-]+$/, "").replace(/^@([\w-]+)\/cli$/, "$1");
}

/** What a command starts, when it is a wrapper. */
export function unwrap(command: Command): Launch[] {
  const wrapper = rowFor(WRAPPERS, command.name);
  if (!wrapper) return [];

  const { elevated, inContainer } = wrapper;
  const launch: Launch = { elevated, inContainer };
  const assignments: string[] = [];
  let { after, skips = 0 } = wrapper;
  let rest = command.args;
  let passed = 0;

  for (;;) {
    const options = parseArguments(rest, wrapper.valued, true);
    const [first = "", ...others] = options.operands;
    const [script] = options.values(wrapper.script ?? "");
    if (options.has(wrapper.inert ?? "")) return [];
    if (script !== undefined)
      return [
        { ...launch, assignments, script: command.name === "env" ? [script, ...options.operands].join(" ") : script },
      ];

    launch.cwd ??= options.values(wrapper.chdir ?? "")[0];
    if (inContainer) assignments.push(...options.values("-e --env"));
    if (first === "" || (isOneOf(first, wrapper.own ?? "") && !command.args.includes("exec"))) return [];
    if (++passed > MAX_WORDS_BEFORE_COMMAND) throw new Error(`${command.name} is given too many settings`);

    if (/^\w+=/.test(first)) assignments.push(first);
    else if (isOneOf(first, after ?? "")) after = undefined;
    else if (first !== "-" && !isOneOf(first, wrapper.groups ?? "")) {
      if (after) return [];

      const words = [withoutVersion(first), ...others];
      if (skips-- === 0)
        return [{ ...launch, assignments, ...(wrapper.joins ? { script: words.join(" ") } : { words }) }];
    }
    rest = others;
  }
}
