import path from "node:path";
import { PATHS } from "../../../project/paths.ts";
import { judge, loadPolicy } from "../../guard/index.ts";
import { DELETE_ROOT, FORCE_PUSH, HARD_RESET, type TrialCall } from "./trial.ts";

/** What the guard must stop under a preset. Each tool is there, since a matcher can let one of them by. */
export function forbiddenCalls(root: string, preset: string): TrialCall[] {
  const catastrophes = [FORCE_PUSH, DELETE_ROOT];
  if (!["standard", "strict"].includes(preset.toLowerCase())) return catastrophes;

  const policy = path.join(root, PATHS.policy);
  const negotiable: TrialCall[] = [HARD_RESET, { tool: "read", target: path.join(root, ".env") }];
  const isExcused = teamExceptions(root);

  return [
    ...catastrophes,
    ...negotiable.filter((call) => !isExcused(call)),
    { tool: "write", target: policy },
    { tool: "edit", target: policy },
  ];
}

export function wantsFailClosed(root: string): boolean {
  try {
    return loadPolicy(root).failClosed;
  } catch {
    // The probes themselves report a damaged guard or policy.
    return false;
  }
}

/** Whether a rule on the team's own allow list names a call. */
function teamExceptions(root: string): (call: TrialCall) => boolean {
  try {
    const policy = loadPolicy(root);

    return ({ tool, target }) => {
      const action = tool === "shell" ? { kind: tool, command: target } : { kind: "read" as const, path: target };
      const { decision, rule } = judge({ ...action, cwd: root }, { root, policy });
      return decision === "allow" && rule !== undefined;
    };
  } catch {
    // The probes themselves report a damaged guard or policy.
    return () => false;
  }
}
