import { functionsOf, type SourceFunction } from "../../source/functions.ts";
import { isTestPath } from "../../source/kinds.ts";
import type { Detector } from "./detector.ts";

const MOST_WRAPPERS = 2;
const LARGEST_SHARE = 0.8;

const ONE_CALL = /^(?:return )?(?:await )?((?:super\(\))?[\w$.#]+) ?\(([^()]*)\) ?;?$/;
const CONSTRUCTOR = /^(?:constructor|__init__)$/;

/** Whether all that a function does is hand its own parameters, in order, to another. */
function forwards({ parameters, body }: SourceFunction, code: string): boolean {
  const statement = code.slice(body.start, Math.min(body.end, body.start + 1000)).replace(/"{3}\s*"{3}/, "");
  const [, callee, passed = ""] = ONE_CALL.exec(statement.replace(/\s+/g, " ").trim()) ?? [];
  if (callee === undefined || (parameters.length === 0 && !/^(?:this|self|super)\b/.test(callee))) return false;

  // A decorated parameter, such as @Body(), is work that the function does.
  const names = parameters.map((parameter) => /^[\w$.*]+/.exec(parameter)?.[0] ?? "@");
  return passed.replace(/ |,\s*$/g, "") === names.join(",");
}

export const passThrough: Detector = (source, { path }) => {
  if ((source.language !== "javascript" && source.language !== "python") || isTestPath(path)) return [];

  const functions = functionsOf(source).filter(({ name }) => name !== "" && !CONSTRUCTOR.test(name));
  const wrappers: SourceFunction[] = [];

  for (const [index, one] of functions.entries()) {
    if (forwards(one, source.code)) wrappers.push(one);
    // Most files show within their first few functions that too many do work of their own.
    else if (wrappers.length + functions.length - index <= LARGEST_SHARE * functions.length) return [];
  }
  if (wrappers.length <= MOST_WRAPPERS || wrappers.length <= LARGEST_SHARE * functions.length) return [];

  const message = `${wrappers.length} of this file's ${functions.length} functions only pass their arguments on. Call the target directly.`;
  return [{ rule: "pass-through", at: wrappers[0]?.start ?? 0, message, identity: "file" }];
};
