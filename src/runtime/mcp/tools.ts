import * as z from "zod/mini";
import type { GateId } from "../../project/config/gates.ts";
import { type Config, openProject, type Project } from "../../project/config/index.ts";
import { HarnessError } from "../../project/errors.ts";
import { described, parseWith } from "../../project/schema.ts";
import { type GateScope, runGates } from "../gates/index.ts";
import { logGateRun } from "../gates/log.ts";
import { allGates } from "../gates/registry.ts";
import { isNew } from "../gates/report.ts";
import { stagedRules } from "../gates/staged-rules.ts";
import { findInterview, scoreTopic } from "../pro/specs/interview/index.ts";
import { findTrace } from "../records/traces/history.ts";
import { AUDITED_TYPES } from "../records/views/catalog.ts";
import { views } from "../records/views/index.ts";
import { readSpec } from "../specs/read.ts";
import type { McpTool } from "./offer.ts";

/** Enough to act on, and far below what a client lets a tool return. */
const FINDINGS_SHOWN = 50;

export type ToolDefinition = (root: string) => McpTool;

/** The config is read at each call, since a server outlives many edits of it. */
function defineTool<Shape extends z.core.$ZodLooseShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (project: Project, input: z.output<z.ZodMiniObject<Shape, z.core.$strict>>) => object | Promise<object>,
): ToolDefinition {
  const schema = z.strictObject(shape);

  return (root) => ({
    name,
    description,
    inputSchema: { ...z.toJSONSchema(schema, { target: "draft-7" }), type: "object" },
    call: async (input) => ({ ...(await run(openProject(root), parseWith(schema, input, { file: name }))) }),
  });
}

const scopeInput = {
  staged: described("Check only what the next commit changes.", z.optional(z.boolean())),
  since: described("Check only what differs from this git ref.", z.optional(z.string())),
};

const limit = described("How many of the latest. The default is 20.", z.optional(z.int().check(z.gte(1), z.lte(200))));

const topic = described("The default is the only topic there is.", z.optional(z.string()));

interface CheckInput {
  staged?: boolean;
  since?: string;
  all?: boolean;
}

async function check(project: Project, { staged, since, all }: CheckInput, gates?: GateId[]): Promise<object> {
  if (staged && since) throw new HarnessError("staged and since cannot be used together");

  const scope: GateScope = since ? { kind: "since", ref: since } : { kind: staged ? "staged" : "tree" };
  const started = Date.now();
  const rules = staged ? stagedRules(project.root, () => project) : { project };
  const report = await runGates(rules.project, { gates, scope, all, baseline: rules.baseline });

  const results = report.gates.map(({ findings, unscanned, ...gate }) => {
    const fresh = findings.filter(isNew);
    const shown = fresh
      .slice(0, FINDINGS_SHOWN)
      .map(({ rule, file, line, message }) => ({ rule, file, line, message }));
    return {
      ...gate,
      findings: shown,
      unscanned: unscanned.slice(0, FINDINGS_SHOWN),
      notShown: fresh.length - shown.length,
      baselined: findings.filter((finding) => finding.baselined).length,
    };
  });

  logGateRun(project, report, { scope, started, client: "mcp" });
  return { ok: report.ok, gates: results };
}

export function gateTools(config: Config): ToolDefinition[] {
  return allGates(config).map(({ id, summary }) =>
    defineTool(`check_${id.replaceAll("-", "_")}`, `Run the ${id} gate. ${summary}.`, scopeInput, (project, input) =>
      check(project, input, [id]),
    ),
  );
}

export const MCP_TOOLS: ToolDefinition[] = [
  defineTool(
    "run_all_gates",
    "Run every gate that this repository turns on. A skipped gate is not a pass.",
    { ...scopeInput, all: described("Also run the slow and networked gates.", z.optional(z.boolean())) },
    check,
  ),
  defineTool(
    "get_spec",
    "Read a spec: its goal, constraints and acceptance criteria.",
    { spec: described("A topic, or topic@version. The default is the only topic's latest.", z.optional(z.string())) },
    ({ root }, { spec }) => readSpec(root, spec),
  ),
  defineTool("get_interview", "Read the answers recorded in a topic's interview.", { topic }, ({ root }, input) => {
    const found = findInterview(root, input.topic);
    return found.interview ?? { topic: found.topic, answers: [] };
  }),
  defineTool(
    "get_ambiguity_score",
    "Compute a topic's ambiguity, and see what to ask next. A spec can be frozen at 0.2 or less.",
    { topic },
    ({ root }, input) => scoreTopic(root, input.topic),
  ),
  defineTool(
    "get_traces",
    "Read the latest traces of finished work, or one of them.",
    { id: described("The id of a trace.", z.optional(z.string())), limit },
    (project, { id, ...filters }) => ({ rows: id ? [findTrace(project, id)] : views.traces(project, filters).rows }),
  ),
  defineTool(
    "get_audit_log",
    "Read what the guard, the gates and verify decided, newest first.",
    {
      type: z.optional(z.enum(AUDITED_TYPES)),
      result: described("Only this result, such as deny or fail.", z.optional(z.string())),
      limit,
    },
    (project, filters) => ({ ...views.audit(project, filters), columns: undefined }),
  ),
];
