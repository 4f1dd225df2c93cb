import type { Language } from "../../source/scan.ts";
import type { Detector } from "./detector.ts";

interface Convention {
  expected: string;
  /** Captures a declared name in the other style. */
  stray: RegExp;
  allowed: number;
}

const CONVENTIONS: Partial<Record<Language, Convention>> = {
  javascript: {
    expected: "camelCase",
    // Underscores are far rarer than declarations, so the search starts at one and looks back.
    stray: /_(?<=\b(?:const|let|var|function) (?=([a-z][a-z\d]*_[a-z][a-z\d_]*)\b)[a-z\d]+_)/g,
    allowed: 3,
  },
  python: {
    expected: "snake_case",
    // unittest chose these names, and Qt chose those that end in Event.
    stray: /\bdef (?!setUp|tearDown|async(?:SetUp|TearDown)|assert|\w+Event\b)([a-z][a-z\d]*[A-Z]\w*)/g,
    allowed: 2,
  },
};

export const namingDrift: Detector = ({ language, code }) => {
  const convention = CONVENTIONS[language];
  if (!convention) return [];

  const strays = [...code.matchAll(convention.stray)];
  const names = [...new Set(strays.map(([, name]) => name))];
  if (names.length <= convention.allowed) return [];

  const message = `${names.length} names here are not ${convention.expected}, such as ${names.slice(0, 3).join(", ")}.`;
  return [{ rule: "naming-drift", at: strays[0]?.index ?? 0, message, identity: "file" }];
};
