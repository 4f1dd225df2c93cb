import { isOneOf, type Phrases, parseArguments, saysAny } from "../arguments.ts";
import { type Effect, UNKNOWN } from "../effect.ts";

const DISK_TOOLS: Phrases = {
  "format-volume clear-disk remove-partition initialize-disk diskpart blkdiscard lvremove vgremove pvremove": [""],
  wipefs: ["-a|--all|-o"],
  sgdisk: ["-Z|-z|-o|-d|--zap*|--clear|--delete"],
  parted: ["** mklabel|mktable|rm|mkpart|resizepart"],
  diskutil: ["erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat", "apfs delete*|erase*"],
  cryptsetup: ["luksFormat|erase|luksErase|luksRemoveKey|luksKillSlot"],
  "zfs zpool": ["destroy"],
  nvme: ["format|sanitize"],
  format: ["[A-Za-z]:*"],
  vssadmin: ["delete"],
  mdadm: ["--zero-superblock"],
  badblocks: ["-w"],
  hdparm: ["--security-erase*"],
  fastboot: ["-w", "erase|format"],
};

const PARTITION_EDITORS = "fdisk sfdisk cfdisk gdisk cgdisk";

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
  if (!formats) return saysAny(effect.by, DISK_TOOLS);
  return (
    (args.some(isDisk) || args.at(-1) === UNKNOWN) &&
    !(isOneOf(name, PARTITION_EDITORS) && parseArguments(args).has("-l --list -d --dump"))
  );
}
