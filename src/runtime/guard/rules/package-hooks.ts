import { isDeepStrictEqual } from "node:util";
import { HOOK_MANAGERS } from "../../../ecosystem/hook-managers.ts";
import { recordOf, strictJson } from "../../../project/json/parse.ts";
import { readText } from "../../../project/text.ts";
import { isOneOf } from "../arguments.ts";
import type { Effect } from "../effect.ts";
import { below } from "../places.ts";
import type { RuleContext } from "./rule.ts";

/** Words by which a command or a patch would name a hook in package.json. */
const HOOK_WORDS = /pre-commit|\.harness|--staged/;

/** Whether an effect changes the hooks that a manager keeps in package.json. The rest of that file is everyday work. */
export function changesPackageHooks(effect: Effect, { root, effects }: RuleContext): boolean {
  const file = `${root}/package.json`;
  if (!editsFile(effect, file)) return false;

  const text = readText(file) ?? "";
  const before = recordOf(strictJson(text));
  const keys = Object.values(HOOK_MANAGERS).flatMap(({ packageKey }) =>
    packageKey && packageKey in before ? packageKey : [],
  );
  if (keys.length === 0) return false;
  if (effect.kind === "delete") return true;

  const edit = effect.kind === "write" ? effect : undefined;
  const after = edit && strictJson(textAfter(text, edit.content, edit.replaced));
  if (after !== undefined) return keys.some((key) => !isDeepStrictEqual(before[key], recordOf(after)[key]));

  // Where the result cannot be worked out, as with sed or jq, the words of the call have to tell.
  const named = [edit?.content, edit?.replaced, ...effects.flatMap(({ by }) => by?.args ?? [])].join("\n");
  return HOOK_WORDS.test(named) || keys.some((key) => named.includes(key));
}

function editsFile(effect: Effect, file: string): boolean {
  if (effect.kind === "write" || effect.kind === "delete") return below(file, effect.path) === "";
  if (effect.kind !== "run") return false;

  const { name, args } = effect.by;
  return isOneOf(name, "npm pnpm bun") && args.includes("pkg") && args.some((word) => isOneOf(word, "set delete"));
}

/** Empty when an edit does not say where its text goes. */
function textAfter(text: string, content: string, replaced: string | undefined): string {
  if (replaced === undefined) return content;
  return replaced !== "" && text.includes(replaced) ? text.split(replaced).join(content) : "";
}
