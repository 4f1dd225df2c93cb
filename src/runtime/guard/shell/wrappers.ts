import { isOneOf, parseArguments, rowFor } from "../arguments.ts";
import type { Command, Host } from "../effect.ts";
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
  host?: Host;
  disposable?: boolean;
  isGuessed?: boolean;
}

/** A program that runs the rest of its command line. Lists are written with spaces. */
interface Wrapper {
  /** Options that take a value. */
  valued?: string;
  /** The subcommands, one of which has to come first. */
  after?: string;
  /** Words that may stand before that subcommand. */
  groups?: string;
  /** A word that is followed by a name, and only then by the command. */
  selector?: string;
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
  "exec nohup setsid busybox noglob unbuffer chronic winpty corepack xvfb-run call shx arch symfony": { valued: "-a" },
  "rtk proxychains proxychains4 torsocks firejail fakeroot eatmydata pkgx spring": { valued: "-f", groups: "proxy" },
  "gosu su-exec envchain": { skips: 1 },
  "unshare systemd-run lvm": { valued: "--unit --property" },
  tmux: {
    valued: "-s -n -t -c -x -y -L -S",
    after: "new new-session new-window neww split-window splitw",
    joins: true,
  },
  "microk8s k3s minikube": { valued: "-p" },
  "time nice ionice stdbuf caffeinate strace": { valued: "-n -c -o -e -f --adjustment" },
  "timeout gtimeout": { valued: "-s --signal -k --kill-after", skips: 1 },
  "flock chroot taskset sg": { valued: "-c -w", script: "-c", skips: 1 },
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
    selector: "workspace",
    own: "rm unlink ln install view eval format shutdown reboot",
    chdir: "-C --dir --cwd",
  },
  "uv poetry pipenv pdm hatch rye pipx pixi conda mamba": { valued: PYTHON_OPTIONS, after: "run", groups: "tool" },
  uvx: { valued: PYTHON_OPTIONS },
  "bundle composer asdf rbenv pyenv fnm lerna": { after: "exec" },
  "mise nix": { after: "exec x develop" },
  volta: { valued: "--node", after: "run" },
  "direnv aws-vault nvm": { after: "exec", skips: 1 },
  "sail ddev lando": { groups: "exec", own: "poweroff", inContainer: true },
  "vagrant gcloud fly flyctl": {
    valued: "-c -C --command -a --zone",
    groups: "compute console",
    after: "ssh",
    script: "-c -C --command",
    skips: 1,
  },
  "doppler op infisical dotenvx railway heroku devbox": {
    valued: "-a --app -c --config -p --project -f --env",
    after: "run",
  },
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

/** Images that start the program they are named after, such as hashicorp/terraform. */
const TOOL_IMAGE =
  /\/(terraform|opentofu|kubectl|helm|pulumi|flyway|liquibase|migrate|restic|rclone|kopia|mc|aws-cli)(:|$)/;
const MAX_WORDS_BEFORE_COMMAND = 256;

/** The program of a package or an image: `prisma@6`, `terraform:1.9`, `amazon/aws-cli` or `@changesets/cli`. */
function programIn(given: string): string {
  return given.replace(/(?<=\w)[@:][\w.^~-]+$/, "").replace(/^@([\w-]+)\/cli$|.*\/(aws)-cli$/, "$1$2");
}

function startsBareContainer(name: string, args: readonly string[]): boolean {
  const mounts = args.some((word) => /^(-[a-z]*v|--volume|--mount|--privileged|--device)/.test(word));
  return isOneOf(name, "docker podman") && args[0] === "run" && !mounts;
}

/** What a command starts, when it is a wrapper. */
export function unwrap({ name, args }: Command): Launch[] {
  const wrapper = rowFor(WRAPPERS, name);
  if (!wrapper) return [];

  const { elevated, inContainer } = wrapper;
  const assignments: string[] = [];
  const host = inContainer && "container";
  const launch: Launch = { elevated, host, assignments, disposable: startsBareContainer(name, args) };
  let { after, skips = 0 } = wrapper;
  let rest = args;
  let entrypoint: string | undefined;

  // Each round takes the options, and the one operand after them.
  for (let round = 0; round < MAX_WORDS_BEFORE_COMMAND; round++) {
    const options = parseArguments(rest, wrapper.valued, true);
    const [first = "", ...others] = options.operands;
    const [script] = options.values(wrapper.script ?? "");
    const isOwn = isOneOf(first, wrapper.own ?? "") && !args.includes("exec");

    launch.cwd ??= options.values(wrapper.chdir ?? "")[0];
    if (inContainer) assignments.push(...options.values("-e --env"));
    entrypoint ??= options.values("--entrypoint")[0];
    if (script !== undefined)
      return [{ ...launch, script: name === "env" ? `${script} ${options.operands.join(" ")}` : script }];
    // `sudo -s` and `su` start a shell, which reads standard input unless the password comes from there.
    if (first === "" && elevated && !options.has("-S")) return [{ ...launch, words: ["sh"] }];
    if (first === "" || isOwn || options.has(wrapper.inert ?? "")) return [];

    rest = others;
    if (first === "-" || isOneOf(first, wrapper.groups ?? "")) continue;

    if (/^\w+=/.test(first)) assignments.push(first);
    else if (first === wrapper.selector) skips++;
    else if (isOneOf(first, after ?? "")) after = undefined;
    else if (after) return [];
    // `mise exec node@20 -- npm test` names tools before the command.
    else if (name === "mise" && others.includes("--")) continue;
    else if (skips-- === 0 || entrypoint || (inContainer && TOOL_IMAGE.test(first))) {
      const words = [entrypoint || programIn(first), ...others];
      return [wrapper.joins ? { ...launch, script: words.join(" ") } : { ...launch, words }];
    }
  }
  throw new Error(`${name} is given too many settings`);
}
