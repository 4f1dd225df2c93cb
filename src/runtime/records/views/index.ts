import { audit } from "./audit.ts";
import type { ViewName } from "./catalog.ts";
import { backlog, decisions, friction, intakes, interventions, matrix, tools, traces } from "./listings.ts";
import { phases } from "./phases.ts";
import { cost, entropy, stats } from "./totals.ts";
import type { View } from "./view.ts";

export const views: Record<ViewName, View> = {
  matrix,
  backlog,
  decisions,
  intakes,
  traces,
  friction,
  stats,
  tools,
  interventions,
  audit,
  entropy,
  phases,
  cost,
};
