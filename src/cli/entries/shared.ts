// What the guard needs only for a call that may change files, or for a policy with comments or globs. Main uses it too.
export { findNodeAtLocation, parseTree, printParseErrorCode } from "jsonc-parser";
export * from "../../ecosystem/globs.ts";
export * from "../../project/secrets/index.ts";
export { checkpointCall } from "../../runtime/hooks/checkpoint.ts";
