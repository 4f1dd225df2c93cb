export * from "../../runtime/guard/index.ts";
