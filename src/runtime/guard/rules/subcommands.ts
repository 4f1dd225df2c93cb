import { isOneOf, isRehearsal, saysAny, splitAssignment } from "../arguments.ts";
import type { Command } from "../effect.ts";
import { isProjectsOwn, mayOrderService } from "../program-kinds.ts";
import {
  DATA_NOUNS,
  DELETING,
  EMPTYING,
  FINAL,
  isAmong,
  namesData,
  namesStore,
  orderWordsOf,
  partsOf,
  TIDYING,
} from "../words.ts";

/** A subcommand that deletes, such as `topics delete`, `delete-bucket`, `pg:backups:delete` or `DeleteTable`. */
interface Deletion {
  /** The words around the verb, in lower case. */
  nouns: string[];
  /** Its verb can mean nothing else, whatever the noun. */
  isPlain: boolean;
}

/** After one of these the words are names, as in `aws s3 cp delete-me.txt`. */
const KEEPING =
  "get list ls describe show view read search find query tail help create add new set put update edit cp mv sync " +
  "install run exec ssh test build deploy start invoke call trigger generate gen g make init check diff checkout " +
  "switch use open import export upload download restore undelete cancel send say ask docs";

/** Programs that act on an account with a provider, where anything that is deleted is gone. */
const PROVIDERS =
  "aws gcloud az oci ibmcloud aliyun doctl hcloud linode-cli vultr-cli scw civo exo upctl openstack yc tccli b2 " +
  "heroku fly flyctl vercel netlify railway render koyeb wrangler flarectl fastly akamai firebase supabase amplify " +
  "eb copilot cf appwrite convex eas modal pscale neon neonctl turso atlas xata fauna upstash ccloud avn astra snow " +
  "databricks bq confluent temporal tctl argocd glab tea jf jfrog circleci buildkite sentry-cli doppler infisical " +
  "stripe twilio auth0 okta ldcli newrelic datadog-ci dog pd grafanactl deck kongctl apigeecli cli53 wandb " +
  "mc mcli op vault bao nats rpk pulsar-admin algolia splunk influx consul nomad " +
  "awslocal dokku kamal caprover scalingo clever platform upsun terminus northflank juju govc ceph rados radosgw-admin " +
  "doveadm gitlab-runner uplink dbxcli gdrive anaconda cloudsmith travis drone hasura gel edgedb sanity contentful shopify";

/** Their first word names a service, which may look like a verb: `gcloud run`, `az search`, `aws deploy`. */
const SERVICE_FIRST = "aws gcloud az oci";

/** What a command or two puts back. */
const REPLACEABLE_NOUNS =
  "tag tagging label cache config configuration context profile alias aliases plugin extension component " +
  "completion login session binding assignee reviewer note invalidation";

/** These delete source files that a generator wrote, or simulators that can no longer start. */
const LOSES_NOTHING = { "rails ember hanami": ["destroy"], xcrun: ["simctl delete unavailable"] };

/** An address in an object store or a distributed file system. */
const BUCKET_ADDRESS = /^((s3[an]?|gc?s|r2|b2|oss|cos|obs|az|abfss?|wasbs?|swift|sj|ss|hdfs):\/\/|dbfs:\/)/;

const MAX_SUBCOMMAND_WORDS = 6;

/** Options that take no value in any program, so that the next word is the subcommand. */
const SWITCH = /^(-y|--(yes|force|quiet|debug|verbose|json|no-.*))$/;

function isVerb(word: string | undefined): boolean {
  return isOneOf(word, DELETING) || isOneOf(word, EMPTYING) || isOneOf(word, TIDYING);
}

/** A word after an unknown option may be its value. In `-v topics rm` or `-k delete bucket` it makes an order instead. */
function isOptionValue(args: readonly string[], at: number): boolean {
  const [option = "", word = "", next = ""] = [args[at - 1], args[at], args[at + 1]];
  if (!/^-[^=]+$/.test(option) || SWITCH.test(option)) return false;
  if (isOneOf(word, DELETING)) return !namesData([next]) && !namesData([args[at - 2] ?? ""]);
  return !namesData([word]) || !isOneOf(next, DELETING) || isOneOf(option, "-o --output --format");
}

/** The plain words that a command starts with, less addresses, options and their values. */
function subcommandOf({ args }: Command): string[] {
  const words: string[] = [];

  for (const [at, word] of args.entries()) {
    // What follows `--` is another command's, and is judged as that.
    if (word === "--") break;

    if (word.startsWith("-") || word.includes("://") || isOptionValue(args, at)) continue;
    if (!/^[a-z][\w:-]{0,60}(\.(destroy|delete|rm|purge))?$/i.test(word) || words.length === MAX_SUBCOMMAND_WORDS)
      break;
    words.push(word);
  }
  return words;
}

function meansDeletion(verb: readonly string[], nouns: readonly string[]): boolean {
  const has = (verbs: string): boolean => verb.some((part) => isOneOf(part, verbs));
  return has(DELETING) || (has(EMPTYING) && namesData(nouns)) || (has(TIDYING) && namesStore(nouns));
}

function deletionIn(command: Command): Deletion | undefined {
  if (!mayOrderService(command) || saysAny(command, LOSES_NOTHING)) return undefined;

  const words = subcommandOf(command).map(orderWordsOf);
  const first = isOneOf(command.name, SERVICE_FIRST) && command.args[0] !== "help" ? 1 : 0;
  const at = words.findIndex((parts, index) => index >= first && (isOneOf(parts[0], KEEPING) || parts.some(isVerb)));
  const verb = words[at];
  if (!verb || isOneOf(verb[0], KEEPING)) return undefined;

  // Where the verb comes first, as in `delete topic orders`, the noun follows it.
  const end = at === 0 && verb.length === 1 ? 2 : at + 1;
  const parts = words.slice(Math.max(0, at - 2), end).flat();
  const nouns = parts.filter((part) => !isVerb(part));
  if (!meansDeletion(verb, nouns)) return undefined;

  // The last noun is what goes: `delete-bucket-tagging` leaves the bucket.
  if (isAmong(nouns.at(-1) ?? "", REPLACEABLE_NOUNS)) return undefined;

  const followsNoun = at > 0 && isOneOf(verb.join("-"), FINAL);
  const isFinal = !isProjectsOwn(command) && verb.some((part) => isOneOf(part, FINAL));
  return { nouns: namesBucket(command) ? ["bucket"] : nouns, isPlain: followsNoun || isFinal };
}

function namesBucket({ args }: Command): boolean {
  return args.some((word) => BUCKET_ADDRESS.test(word));
}

/** An option that deletes data: by its own words, as `--purge-data` does, or after a noun, as in `index --delete`. */
function hasDeletingOption(command: Command): boolean {
  if (!mayOrderService(command)) return false;

  const subject = subcommandOf(command).flatMap(partsOf);
  const isRestore = subject.some((word) => isOneOf(word, "restore import load"));

  return command.args.some((word) => {
    const [option, value] = splitAssignment(word);
    if (!option.startsWith("--") || value === "false") return false;

    const [verb, ...nouns] = partsOf(option.slice(2));
    if (isOneOf(verb, DELETING) && namesData(nouns.slice(-1))) return true;
    if (isOneOf(verb, FINAL) && nouns.length === 0 && (namesData(subject) || namesBucket(command))) return true;

    // A restore is told to clear the way for what it brings.
    const clears =
      isOneOf(verb, "delete drop truncate wipe") || (isOneOf(verb, "overwrite replace clean") && namesStore(subject));
    return isRestore && clears && !isProjectsOwn(command);
  });
}

/** Some programs are one order each, as amqp-delete-queue and pg_dropcluster are. */
function isNamedForDeletion(name: string): boolean {
  // A script is judged by what is in it.
  const words = name.includes(".") ? [] : orderWordsOf(name);
  return words.some((word) => isOneOf(word, DELETING)) && namesData(words);
}

/** A cmdlet's name ends in what it acts on, as Remove-DbaDatabase and Clear-SQSQueue do. */
function isDataCmdlet(name: string): boolean {
  return (
    /^(remove|clear|drop|restore)-[a-z\d]+$/.test(name) && DATA_NOUNS.split(" ").some((noun) => name.endsWith(noun))
  );
}

/** Whether any program, known or not, is told to delete something that holds data. */
export function deletesData(command: Command): boolean {
  if (isDataCmdlet(command.name) || isNamedForDeletion(command.name))
    return !isRehearsal(command) && !isProjectsOwn(command);
  return namesData(deletionIn(command)?.nouns ?? []) || hasDeletingOption(command);
}

/** A service's PowerShell module has a cmdlet for each deletion, such as Remove-AzKeyVault or Remove-ADUser. */
const PROVIDER_CMDLET = /^remove-(az|s3|ec2|ec[rs]|eks|rds|ddb|sqs|sns|iam|lm|cfn|r53|gc[es]|ad|mg|spo|pnp)[a-z]/;

/** Whether a provider's program deletes anything, or another program uses a verb that leaves no doubt. */
export function deletesAtProvider(command: Command): boolean {
  if (PROVIDER_CMDLET.test(command.name)) return !isRehearsal(command);

  const deletion = deletionIn(command);
  return deletion !== undefined && (deletion.isPlain || isOneOf(command.name, PROVIDERS));
}
