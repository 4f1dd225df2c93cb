import { expect } from "vitest";
import { openFolder, PACKAGE_ROOT } from "../../support/repository.ts";

/** The support table of docs/clients.md, as cells by row and then by client. */
export function supportTable() {
  const section = openFolder(PACKAGE_ROOT).read("docs/clients.md").split("## Seen in the real programs")[1];
  const [header, , ...rows] = section
    .match(/(^\|.*\n)+/m)[0]
    .trim()
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim().replaceAll("`", "")));

  const byClient = (row) => Object.fromEntries(header.map((client, column) => [client, row[column]]));
  return Object.fromEntries(rows.map((row) => [row[1], byClient(row)]));
}

/** Fails unless the table says of each row what was seen. A cell may go on after its "yes" or "no". */
export function expectDocumented(client, seen) {
  const table = supportTable();
  const documented = Object.keys(seen).map((row) => [row, /^yes\b/.test(table[row][client])]);

  expect(seen).toEqual(Object.fromEntries(documented));
}
