import { folderOf } from "../../../../ecosystem/paths.ts";
import { splitWords } from "../../../../ecosystem/shell.ts";
import { groupBy } from "../../../../project/collections.ts";
import { counted, someOf } from "../../../../project/text.ts";
import { pairByKey, unpaired } from "../pairing.ts";
import { quote, type Weakening } from "../weakening.ts";
import { type ConfigSetting, isAboutCoverage, type Meaning, meaningOf } from "./meanings.ts";
import { weakerOptions } from "./options.ts";
import { droppedBy, selectedBy } from "./selection.ts";
import type { Setting } from "./settings.ts";

/** The files below a config's folder that were there before the change, relative to that folder. */
export interface FilesOf {
  tests(config: string): string[];
  sources(config: string): string[];
}

/** How a change narrows what runners run, or lowers what they demand. A setting may move to another file of its folder. */
export function weakenedSettings(
  before: readonly ConfigSetting[],
  after: readonly ConfigSetting[],
  files: FilesOf,
): Weakening[] {
  const topicOf = (setting: ConfigSetting): string =>
    [meaningOf(setting), isAboutCoverage(setting), folderOf(setting.file)].join(" ");
  const [earlier, later] = [before, after].map((settings) => groupBy(settings.filter(meaningOf), topicOf));

  return [...new Set([...(earlier?.keys() ?? []), ...(later?.keys() ?? [])])].flatMap((topic) => {
    const [old = [], now = []] = [earlier?.get(topic), later?.get(topic)];
    return COMPARISONS[topic.split(" ")[0] as Meaning](old, now, files);
  });
}

type Comparison = (before: ConfigSetting[], after: ConfigSetting[], files: FilesOf) => Weakening[];

function weakening(rule: Weakening["rule"], { file, line, key, value }: ConfigSetting, what: string): Weakening {
  return {
    rule,
    file,
    line,
    message: `${quote(key.split(".").slice(-2).join("."))} ${what}.`,
    identity: `${key} ${value}`,
  };
}

const lastKey = ({ key }: Setting): string => key.replace(/.*\./, "");
const byValue = (before: ConfigSetting[], after: ConfigSetting[]) =>
  pairByKey(unpaired(before, after), ({ value }) => value);
const byKey = (before: ConfigSetting[], after: ConfigSetting[]) =>
  [(each: Setting) => `${each.key} ${each.value}`, (each: Setting) => each.key, lastKey].reduce(
    pairByKey<ConfigSetting>,
    unpaired(before, after),
  );

function filesFor(setting: ConfigSetting, files: FilesOf): string[] {
  return isAboutCoverage(setting) ? files.sources(setting.file) : files.tests(setting.file);
}

function leavesOut(setting: ConfigSetting, files: readonly string[]): Weakening[] {
  const what = `now leaves ${counted(files.length, "file")} out: ${someOf(files)}`;
  return files.length === 0 ? [] : [weakening("config-narrowed", setting, what)];
}

const COMPARISONS: Record<Meaning, Comparison> = {
  floor(before, after) {
    const { pairs, lost } = byKey(before, after);
    const lowered = pairs.filter(([old, now]) => Number.parseFloat(now.value) < Number.parseFloat(old.value));

    return [
      ...lowered.map(([old, now]) => weakening("threshold-lowered", now, `is ${now.value}, where it was ${old.value}`)),
      ...lost
        .filter(({ value }) => Number.parseFloat(value) > 0)
        .map((old) => weakening("threshold-lowered", old, `is gone, where it was ${old.value}`)),
    ];
  },

  excuse(before, after) {
    const isOn = ({ value }: Setting): boolean => /^true$/i.test(value);
    return byKey(before.filter(isOn), after.filter(isOn)).gained.map((now) =>
      weakening("check-cannot-fail", now, "is now on"),
    );
  },

  guard(before, after) {
    const isOff = ({ value }: Setting): boolean => /^false$/i.test(value);
    const turnedOff = byKey(before.filter(isOff), after.filter(isOff)).gained;
    return turnedOff.map((now) => weakening("check-cannot-fail", now, "is now off"));
  },

  options(before, after, files) {
    const [old = [], now = []] = [before, after].map((settings) => settings.flatMap(({ value }) => splitWords(value)));
    const [setting] = [...after, ...before];
    if (!setting) return [];

    return weakerOptions(old, now, () => files.tests(setting.file)).map(({ rule, what, identity }) => ({
      ...weakening(rule, setting, what),
      identity,
    }));
  },

  filter: (before, after) =>
    byValue(before, after).gained.map((now) =>
      weakening("config-narrowed", now, `now picks tests by ${quote(now.value)}`),
    ),

  listed(before, after) {
    const { lost, gained } = byValue(before, after);
    return lost
      .slice(gained.length)
      .map((old) => weakening("config-narrowed", old, `no longer lists ${quote(old.value)}`));
  },

  excluded: (before, after, files) =>
    byValue(before, after).gained.flatMap((now) => {
      const matching = (setting: Setting): string[] =>
        selectedBy(setting.value.replace(/^!/, ""), filesFor(now, files));
      const already = new Set(before.flatMap(matching));
      return leavesOut(
        now,
        matching(now).filter((file) => !already.has(file)),
      );
    }),

  included(before, after, files) {
    const setting = byValue(before, after).gained[0] ?? after[0];
    const [old = [], now = []] = [before, after].map((settings) => settings.flatMap(({ value }) => value.split(" ")));
    return setting ? leavesOut(setting, droppedBy(old, now, filesFor(setting, files))) : [];
  },
};
