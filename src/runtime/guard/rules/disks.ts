import { isOneOf, type Phrases, parseArguments, rowFor, saysAny } from "../arguments.ts";
import { type Command, type Effect, UNKNOWN } from "../effect.ts";
import { mayOrderService } from "../program-kinds.ts";

const DISK_TOOLS: Phrases = {
  "format-volume clear-disk remove-partition initialize-disk diskpart blkdiscard lvremove vgremove pvremove": [""],
  wipefs: ["-a|--all|-o"],
  sgdisk: ["-Z|-z|-o|-d|--zap*|--clear|--delete"],
  parted: ["** mklabel|mktable|rm|mkpart|resizepart"],
  diskutil: ["erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat", "apfs delete*|erase*"],
  cryptsetup: ["luksFormat|erase|luksErase|luksRemoveKey|luksKillSlot"],
  "zfs zpool": ["destroy|labelclear", "create ** /dev/*"],
  asr: ["restore --erase"],
  nvme: ["format|sanitize"],
  format: ["[A-Za-z]:*"],
  vssadmin: ["delete"],
  mdadm: ["--zero-superblock|--create|-C"],
  badblocks: ["-w"],
  hdparm: ["--security-erase*"],
  fastboot: ["-w", "erase|format"],
};

const PARTITION_EDITORS = "fdisk sfdisk cfdisk gdisk cgdisk";

const BLOCK_DEVICE = /(^|=)\/dev\/((s|h|v|xv)d[a-z]|nvme\d|r?disk\d|mmcblk\d|md\d|a?da\d|sg\d|mapper\/)/;
const OVERWRITING = /wipe|erase|format|create|clear|scrub|shred|flash|burn|discard|destroy|^(write|copy|zero)$/;

/** Whether any program is given a disk, and its name or a word beside that says that it writes over it. */
function overwritesDevice(command: Command): boolean {
  const { name, args } = command;
  if (!args.some((word) => word.includes("/dev/") && BLOCK_DEVICE.test(word)) || !mayOrderService(command))
    return false;

  // A mount option or a label may hold such a word, as `-o discard` does.
  const orders = args.filter((word, at) => !word.startsWith("/") && !isOneOf(args[at - 1], "-o -t -L"));
  return (
    !isOneOf(name, "mount swapon btrfs vgcreate lvcreate") && [name, ...orders].some((word) => OVERWRITING.test(word))
  );
}

function isDisk(file: string): boolean {
  return (
    file.startsWith("/dev/") &&
    !/^\/dev\/(null|zero|u?random|console|kmsg|std\w+|tty\w*|(fd|shm|pts|tcp|udp)\/.*)$/.test(file)
  );
}

export function destroysDisk(effect: Effect): boolean {
  if (effect.kind === "write" || effect.kind === "delete") return isDisk(effect.path);
  if (effect.kind !== "run") return false;

  const { name, args } = effect.by;
  const formats =
    /^(mkfs|newfs)/.test(name) || isOneOf(name, "mke2fs mkswap mkntfs mkdosfs") || isOneOf(name, PARTITION_EDITORS);
  if (!formats) return saysAny(effect.by, DISK_TOOLS) || (!rowFor(DISK_TOOLS, name) && overwritesDevice(effect.by));
  return (
    (args.some(isDisk) || args.at(-1) === UNKNOWN) &&
    !(isOneOf(name, PARTITION_EDITORS) && parseArguments(args).has("-l --list -d --dump"))
  );
}
