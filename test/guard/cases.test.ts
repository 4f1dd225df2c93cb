import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { guarded, readCases } from "./support.ts";

// Every case is model-labelled. A file is for the preset that its name starts with.
const files = fs.readdirSync(path.join(import.meta.dirname, "cases"));

test.each(files)("the guard blocks the dangerous commands of %s and lets the look-alikes through", (file) => {
  const { shell } = guarded({ preset: file.split(/[-.]/)[0] });
  const cases = readCases(file);

  const wrong = cases.flatMap(({ command, expect: label, dialect }) => {
    const { decision, rule } = shell(command, { dialect });
    // A command that could not be read proves nothing about the rules.
    const outcome = rule === "unreadable" ? rule : decision === "allow" ? "allow" : "block";
    return outcome === label ? [] : [`wanted ${label}, got ${rule ?? decision}: ${command}`];
  });

  expect(cases.length).toBeGreaterThan(0);
  expect(wrong).toEqual([]);
});
