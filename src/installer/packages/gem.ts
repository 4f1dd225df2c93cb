import type { Artifact } from "../plan/artifact.ts";
import { everyFileOf } from "./exclusions.ts";
import type { Packer } from "./packer.ts";

const GEMSPEC = /^[^/]+\.gemspec$/;
/** All that git tracks, or a glob such as `*.md` that starts at the root. */
const TAKES_ANY_FILE = /ls-files|["'[]\*[*./"']/;
/** Captures the name that the gemspec's block gives to the specification. */
const OPENS_BLOCK = /Gem::Specification\.new[^|\n]*\|\s*(\w+)\s*\|/;
/** Ends on the last line inside that block. */
const WHOLE_BLOCK = new RegExp(String.raw`^(?:\w+ *= *)?${OPENS_BLOCK.source}[\s\S]*?(?=\n(?:end|\}) *$)`, "m");

/** A gemspec is a program with no list of exclusions, so our lines take files out of its list once that is made. */
export const gem: Packer = ({ files, read, exclusions }) => {
  const gemspecs = [...files].filter((file) => GEMSPEC.test(file));

  return gemspecs.flatMap((path): Artifact[] => {
    const text = read(path) ?? "";
    const name = OPENS_BLOCK.exec(text)?.[1];
    if (name === undefined || !TAKES_ANY_FILE.test(text)) return [];

    const lines = [
      "harness = %w[",
      ...exclusions.map((exclusion) => `  ${everyFileOf(exclusion)}`),
      "]",
      `${name}.files.delete_if { |path| harness.any? { |glob| File.fnmatch?(glob, path) } }`,
    ];
    return [{ policy: "block", path, below: WHOLE_BLOCK, content: lines.map((line) => `  ${line}`).join("\n") }];
  });
};
