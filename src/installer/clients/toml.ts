type Value = string | number | readonly string[] | undefined;

/** Lines of `key = value`, for the fields that have a value. */
export function tomlFields(fields: Record<string, Value>): string {
  const present = Object.entries(fields).filter(([, value]) => value !== undefined);
  return present.map(([key, value]) => `${key} = ${tomlValue(value)}\n`).join("");
}

function tomlValue(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(", ")}]`;

  // A literal string keeps prose readable, but has no escapes.
  const isProse = typeof value === "string" && value.endsWith("\n") && !/'''|[^\P{Cc}\n\t]/u.test(value);
  return isProse ? `'''\n${value}'''` : JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}
