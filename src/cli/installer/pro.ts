import type { Registrar } from "../program.ts";

/** Pro commands that need a library which is not vendored. */
export const packageOnlyCommands: Registrar[] = [];
