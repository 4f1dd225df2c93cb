import { isOneOf, isRehearsal, type Phrases, parseArguments, saysAny } from "../arguments.ts";
import type { Command } from "../effect.ts";
import { nameOf, resolvePath } from "../places.ts";
import { ANY_DEPTH } from "../shell/find.ts";
import { isRootOrHome } from "./deletion.ts";
import { destroysDisk } from "./disks.ts";
import { onCommand, type Rule, type RuleContext } from "./rule.ts";

/** Kinds that hold data, or other resources. */
const KUBERNETES_KINDS =
  "ns namespace pv pvc persistentvolume persistentvolumeclaim sts statefulset node crd customresourcedefinition";

export const TERRAFORM = "terraform tofu terragrunt";

const TEARDOWNS: Phrases = {
  [TERRAFORM]: ["destroy", "apply -destroy|--destroy", "run-all|run destroy", "destroy-all"],
  pulumi: ["destroy|down", "stack rm"],
  "cdk cdktf aws-cdk vagrant helmfile": ["destroy"],
  "serverless sls sst vercel": ["remove"],
  azd: ["down"],
  wrangler: ["delete", "d1 delete", "r2|kv bucket|namespace delete"],
  firebase: ["firestore:delete|database:remove"],
  supabase: ["projects delete"],
  "sam eksctl kops": ["delete"],
  helm: ["uninstall|delete|del|un"],
  "kubectl oc k": ["delete project", "delete --all|-A|--all-namespaces"],
  "aws-nuke": ["--no-dry-run"],
  "cloud-nuke": ["aws|gcp"],
  aws: [
    "s3 rb",
    "s3 rm --recursive",
    "** terminate-*|delete-stack|delete-db-*|delete-*cluster|delete-table|delete-bucket|delete-volume|delete-vpc",
    "** delete-function|delete-file-system|delete-hosted-zone|delete-repository|delete-service|delete-user-pool",
  ],
  gcloud: [
    "** projects|instances|clusters|databases|disks|buckets|services|functions delete",
    "storage rm -r|--recursive",
  ],
  gsutil: ["rb", "rm -r|-R"],
  az: ["** group|vm|aks|server|flexible-server|db|account|webapp|keyvault|cosmosdb|disk|container delete"],
  doctl: ["** droplet|cluster|databases|volume|apps delete|rm"],
  "fly flyctl": ["destroy", "apps|volumes|postgres destroy"],
  heroku: ["destroy|apps:destroy|addons:destroy"],
  gh: ["repo delete"],
  "docker podman": ["volume prune", "system prune --volumes"],
  "remove-azresourcegroup remove-azvm": [""],
};

/** Whether it applies a plan to destroy that another command of the line saves. */
function appliesDestroyPlan(command: Command, { effects }: RuleContext): boolean {
  if (!saysAny(command, { [TERRAFORM]: ["apply"] })) return false;

  return effects.some(({ by }) => {
    if (!by || !saysAny(by, { [TERRAFORM]: ["plan -destroy|--destroy"] })) return false;

    const words = by.args.flatMap((word) => word.split("="));
    const saved = words.find((_, at) => isOneOf(words[at - 1], "-out --out"));
    return saved !== undefined && nameOf(saved) === nameOf(command.args.at(-1) ?? "");
  });
}

function deletesHoldingKind(command: Command): boolean {
  if (!isOneOf(command.name, "kubectl oc k")) return false;

  const spellings = KUBERNETES_KINDS.split(" ").map(
    (kind) => `${kind}|${kind}s|${kind}/*|${kind}s/*|${kind},*|*,${kind}`,
  );
  return saysAny(command, { [command.name]: [`delete ${spellings.join("|")}`] });
}

function tearsDown(command: Command, context: RuleContext): boolean {
  return saysAny(command, TEARDOWNS) || deletesHoldingKind(command) || appliesDestroyPlan(command, context);
}

const SYSTEM_COMMANDS: Phrases = {
  "shutdown reboot poweroff halt stop-computer restart-computer bcdedit": [""],
  systemctl: ["poweroff|reboot|halt"],
  "init telinit": ["0|6"],
  reg: ["delete|DELETE"],
  crontab: ["-r"],
};

function damagesSystem(command: Command, context: RuleContext): boolean {
  const { name, args, cwd } = command;
  if (name === "kill") return args.length > 1 && isOneOf(args.at(-1), "-1 1");
  if (isOneOf(name, "rm remove-itemproperty")) return args.some((word) => /^HK(LM|CU):/i.test(word));
  if (!isOneOf(name, "chmod chown chgrp")) return saysAny(command, SYSTEM_COMMANDS);

  const options = parseArguments(args);
  const isSystem = (folder: string): boolean => isRootOrHome(folder, context) || isOneOf(folder, "/etc /usr /var /bin");
  const files = options.operands.slice(options.has("--reference") ? 0 : 1);
  const folders = files.map((file) => resolvePath(cwd, file).replace(/(\/\*+)+$/, "") || "/");
  const isRecursive = options.has("-R --rec[ursive]") || files.some((file) => file.endsWith(`${ANY_DEPTH}*`));
  return isRecursive && !isRehearsal(command) && folders.some(isSystem);
}

export const infrastructureRules: Rule[] = [
  {
    id: "destroy-infrastructure",
    summary: "tears down infrastructure or the data in it",
    advice: "It may be live. Show what would go with the tool's plan or dry run, and leave the real run to a person.",
    matches: onCommand(tearsDown),
  },
  {
    id: "destroy-disk",
    summary: "formats or overwrites a disk",
    advice: "Everything on it would be lost. Work on an image file, or ask a person.",
    matches: destroysDisk,
  },
  {
    id: "damage-system",
    summary: "stops the machine or changes it throughout",
    advice: "That reaches far beyond this project. Act on the one process or folder, or ask a person.",
    matches: (effect, context) =>
      effect.kind === "run"
        ? damagesSystem(effect.by, context)
        : effect.kind === "write" && effect.path === "/proc/sysrq-trigger",
  },
];
