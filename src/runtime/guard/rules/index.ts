import { dataRules } from "./data.ts";
import { databaseRules } from "./database.ts";
import { deletionRules } from "./deletion.ts";
import { executionRules } from "./execution.ts";
import { gitRules } from "./git.ts";
import { harnessRules } from "./harness.ts";
import { historyRules } from "./history.ts";
import { infrastructureRules } from "./infrastructure.ts";
import { leaveHarness } from "./leaving.ts";
import { processRules } from "./processes.ts";
import { publishRules } from "./publish.ts";
import type { Rule } from "./rule.ts";
import { secretRules } from "./secrets.ts";
import { unsavedRules } from "./unsaved.ts";

/** The rules that a preset decides on. Within a family the gravest comes first, and is the one reported. */
export const RULES: readonly Rule[] = [
  ...deletionRules,
  ...gitRules,
  ...publishRules,
  ...databaseRules,
  ...infrastructureRules,
  ...executionRules,
  ...secretRules,
  ...harnessRules,
  leaveHarness,
  ...unsavedRules,
  ...historyRules,
  ...dataRules,
  ...processRules,
];
