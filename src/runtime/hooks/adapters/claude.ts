import { type Adapter, standardToolCall } from "./adapter.ts";

export const claude: Adapter = {
  id: "claude",
  toolCall: standardToolCall,
  canAsk: () => true,
  refuseTool: (permissionDecision, permissionDecisionReason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
  }),
  addContext: (hookEventName, additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } }),
  refuseStop: (reason) => ({ decision: "block", reason }),
  tellUser: (systemMessage) => ({ systemMessage }),
};
