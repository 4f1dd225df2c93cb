/** "a, b and 3 more". */
export function someOf(items: readonly string[]): string {
  return items.slice(0, 2).join(", ") + (items.length > 2 ? ` and ${items.length - 2} more` : "");
}
