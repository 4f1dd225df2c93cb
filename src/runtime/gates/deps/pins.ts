const VERSION = /\d+(?:\.\d+)+[a-z\d.+-]*/i.source;
/** The version field of an entry: in JSON, TOML, XML, and both Yarn formats. Up to two lines may come before it. */
const FIELD = `[^\\n]{0,300}?(?:\\n[^\\n]{0,200}?){0,2}?\\b(?:version|resolved)"?[ :=]+"?v?(${VERSION})`;
/** name@1.2.3, name==1.2.3, name v1.2.3 and name (1.2.3). A range, such as name@^1.2.3, pins nothing. */
const ATTACHED = `(?:\\[[\\w,-]+\\])?(?:@|/| ?== ?| v| \\()(${VERSION})`;

export interface Pins {
  /** Where the package is first named. */
  offset?: number;
  /** Each version that it is pinned to, with where. */
  versions: Map<string, number>;
}

/** What a lockfile of any format says of a package. Python's names are alike in any case and with any of - _ and dot. */
export function pinsOf(lock: string, name: string): Pins {
  const escaped = name.replace(/[^\w@/.-]/g, "\\$&").replace(/[-_.]/g, "[-_.]");
  const mention = new RegExp(`(?:(?<![\\w@/.-])|(?<=node_modules/|^ +/))${escaped}(?![\\w.-]|/\\D)`, "gim");
  const pin = new RegExp(`${ATTACHED}|(?!"?:? "?[\\^~>=<*\\d])${FIELD}`, "iy");
  const pins: Pins = { versions: new Map() };

  for (const { 0: found, index } of lock.matchAll(mention)) {
    pins.offset ??= index;
    pin.lastIndex = index + found.length;

    const [, attached, field] = pin.exec(lock) ?? [];
    const version = attached ?? field;
    if (version !== undefined && !pins.versions.has(version)) pins.versions.set(version, index);
  }
  return pins;
}

/** Whether the change added the package, or moved it to the vulnerable version. */
export function isBroughtIn(version: string | undefined, now: Pins, before: Pins): boolean {
  if (before.offset === undefined) return now.offset !== undefined;

  const added = [...now.versions.keys()].filter((each) => !before.versions.has(each));
  return version === undefined ? added.length > 0 : added.includes(version.replace(/^v/, ""));
}
