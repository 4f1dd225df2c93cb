import type { HookExtension } from "../hooks/extension.ts";

export const proExtensions: HookExtension[] = [];
