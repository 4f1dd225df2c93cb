/** Every cell is shown as plain text, whatever a repository put in it. */
export function markdownTable(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const plain = (cell: string): string => cell.replace(/[\\`*_[\]<>|&]/g, "\\$&").replace(/\s+/g, " ");
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(plain).join(" | ")} |`).join("\n");
}
