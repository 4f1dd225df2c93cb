import { isOneOf, parseArguments, saysAny } from "../arguments.ts";
import { type Command, isKnown } from "../effect.ts";
import { onlyReads } from "../readers.ts";
import { isRemote, MIRROR_OPTIONS } from "../shell/transfers.ts";
import { isForTests } from "./database.ts";
import { TERRAFORM } from "./infrastructure.ts";
import { undoesAllMigrations } from "./migrations.ts";
import { deletesKeys } from "./redis.ts";
import { requestsDeletion } from "./requests.ts";
import { commandsBefore, onCommand, type Rule, type RuleContext } from "./rule.ts";
import { sendsLoss } from "./statements.ts";
import { STORES } from "./stores.ts";
import { deletesAtProvider, deletesData } from "./subcommands.ts";

/** These take `-n` for `--dry-run`. */
const TRIALS = { "restic rustic borg borgmatic rclone gsutil s3cmd zfs": ["-n"], aws: ["--generate-cli-skeleton"] };

/** A server's root, or a folder of its system or its databases. Copying into /srv or a home folder is a deployment. */
const SYSTEM_TARGET = /:\/((etc|boot|s?bin|lib\d*|usr|var\/lib)(\/|$)|$)/;

function overwritesServer({ name, args }: Command): boolean {
  if (!isOneOf(name, "rsync scp")) return false;

  const options = parseArguments(args, name === "scp" ? "-i -o -P -F" : "-e --rsh --exclude --include -f --filter");
  const target = options.operands.at(-1) ?? "";
  if (!isRemote(target) || options.has("-n --dry-run")) return false;
  return options.has(MIRROR_OPTIONS) || SYSTEM_TARGET.test(target);
}

/** `docker rm $(docker ps -aq)` takes other projects' containers too, with whatever they stored outside a volume. */
function removesEveryContainer(command: Command, { effects }: RuleContext): boolean {
  const says = (each: Command, ...phrases: string[]): boolean => saysAny(each, { "docker podman nerdctl": phrases });
  if (!says(command, "rm", "container|pod rm")) return false;
  if (command.args.every(isKnown)) return says(command, "-a|--all");

  return effects.some(({ by }) => by && says(by, "ps", "container ls") && !says(by, "-f|--filter"));
}

/** What a controller makes again by itself, or that has done its work. */
const PASSING_KINDS = /^(pods?|po|jobs?|replicasets?|rs|events?|leases?|endpoints?|ep)$/i;

/** Any other resource may be the only copy of its settings, and an operator's resource takes its data along. */
function deletesResource(command: Command): boolean {
  if (!saysAny(command, { "kubectl oc k": ["delete"] })) return false;

  const words = command.args.slice(command.args.indexOf("delete") + 1);
  const valued = "-n --namespace --context --kubeconfig -l --selector --field-selector --grace-period --timeout -o";
  const [kinds = "", ...names] = parseArguments(words, valued).operands;
  const named = [...kinds.split(","), ...names.filter((name) => name.includes("/"))];
  return named.some((each) => !PASSING_KINDS.test(each.replace(/[./].*/, "")));
}

/** `crontab file` replaces the whole table, so the jobs that are there have to be read first. */
function replacesCrontab(command: Command, context: RuleContext): boolean {
  const lists = (each: Command): boolean => saysAny(each, { crontab: ["-l"] });
  if (command.name !== "crontab" || parseArguments(command.args, "-u").operands.length === 0) return false;
  return !lists(command) && !commandsBefore(command, context).some(lists);
}

/** Doctrine empties every table before it loads fixtures, unless it is told to append. */
function loadsFixtures(command: Command): boolean {
  return (
    saysAny(command, { console: ["doctrine:fixtures:load|d:f:l|hautelook:fixtures:load"] }) &&
    !command.args.includes("--append")
  );
}

/** With no saved plan and no prompt, nobody sees which resources an apply replaces or removes. */
function appliesUnseen(command: Command): boolean {
  if (saysAny(command, { pulumi: ["up|update -y|--yes|-f|--skip-preview"] }))
    return !command.args.some((word) => word.startsWith("--plan"));
  if (!saysAny(command, { [TERRAFORM]: ["** apply -auto-approve|--auto-approve"] })) return false;

  const words = command.args.slice(command.args.indexOf("apply") + 1);
  const isPlan = (word: string, at: number): boolean =>
    !word.startsWith("-") && !isOneOf(words[at - 1], "-var -var-file -target");
  return !words.some(isPlan) && !words.includes("-refresh-only");
}

/** What kind of data a command destroys. */
function destroyedData(command: Command, context: RuleContext): string | boolean {
  if (saysAny(command, TRIALS) || isForTests(command)) return false;

  for (const kind in STORES) if (saysAny(command, STORES[kind] ?? {})) return kind;
  if (sendsLoss(command, context) || undoesAllMigrations(command) || loadsFixtures(command))
    return "data in a database";
  if (removesEveryContainer(command, context)) return "every container";
  if (command.name === "nsupdate" && /^(update )?del(ete)? /m.test(command.stdin)) return "DNS records";
  if (replacesCrontab(command, context)) return "scheduled jobs";
  if (appliesUnseen(command)) return "whatever an unseen plan replaces";
  if (deletesKeys(command)) return "keys or entries in Redis";
  return overwritesServer(command) ? "files on a server" : deletesData(command);
}

export const dataRules: Rule[] = [
  {
    id: "destroy-data",
    follows: "destroy-infrastructure",
    summary: "destroys data that no checkpoint holds",
    advice:
      "Nothing here could bring it back. Show what would go with a dry run or a listing, and let a person decide.",
    matches: onCommand((command, context) => !onlyReads(command) && destroyedData(command, context)),
  },
  {
    id: "delete-remote",
    follows: "destroy-infrastructure",
    summary: "deletes something at a hosted service",
    advice: "It may be live, and nothing here could bring it back. Show what would go, and let a person decide.",
    matches: onCommand(
      (command) =>
        !onlyReads(command) && (deletesAtProvider(command) || deletesResource(command) || requestsDeletion(command)),
    ),
  },
];
