import type { Command } from "commander";
import * as z from "zod/mini";
import { HarnessError } from "../../../project/errors.ts";
import { counted } from "../../../project/text.ts";
import { optional, text } from "../../../runtime/records/fields.ts";
import { findDestination } from "../../../runtime/records/otlp/destination.ts";
import { exportTraces, pendingRequest } from "../../../runtime/records/otlp/export.ts";
import { filterSchema, VIEWS, type ViewName } from "../../../runtime/records/views/catalog.ts";
import { views } from "../../../runtime/records/views/index.ts";
import { answerWith, NO_FLAGS, toggle } from "../../command.ts";
import type { CommandContext, Registrar } from "../../program.ts";
import { proCommand } from "./command.ts";
import { tabulate } from "./tables.ts";

export const sqliteFlags = z.object({ out: optional("where to write it (default .harness/local/harness.db)", text) });

/** The package replaces this with the real thing. */
function needsPackage(command: string): never {
  throw new HarnessError("SQLite comes with the npm package, and is not vendored", {
    remedy: `Run \`create-harness ${command}\`.`,
  });
}

/** Makes a command show a view: as `query <view>`, and as the `list` of its kind of record. */
export function addView(command: Command, context: CommandContext, name: ViewName): void {
  const { summary, filters } = VIEWS[name];
  const flags = z.object(Object.fromEntries(filters.map((key) => [key, filterSchema.shape[key]])));

  answerWith(command.description(summary), context, flags, (project, chosen) => {
    return tabulate(views[name](project, chosen));
  });
}

export const queryCommand: Registrar = (program, context) => {
  const query = proCommand(program, "query", "Show a view of the records");

  for (const name of Object.keys(VIEWS) as ViewName[]) addView(query.command(name), context, name);

  const sql = query.command("sql <statement>").description("Read the records with SQL (npm package only)");
  answerWith(sql, context, NO_FLAGS, () => needsPackage('query sql "<statement>"'));
};

const otlpFlags = z.object({
  endpoint: optional("the collector's address; by default from OTEL_EXPORTER_OTLP_ENDPOINT", text),
  langfuse: toggle("send to LANGFUSE_BASE_URL, with LANGFUSE_PUBLIC_KEY and LANGFUSE_SECRET_KEY"),
  dryRun: toggle("print what would be sent, and send nothing"),
});

export const exportCommand: Registrar = (program, context) => {
  const exporting = proCommand(program, "export", "Send traces to a collector, or write the records to SQLite");

  const otlp = exporting.command("otlp").description("Send new traces to an OpenTelemetry collector or Langfuse");
  answerWith(otlp, context, otlpFlags, async (project, { dryRun, ...choice }) => {
    const destination = findDestination(choice, process.env);

    if (dryRun) {
      const request = pendingRequest(project, destination);
      return { json: request, text: JSON.stringify(request, null, 2) };
    }

    const result = await exportTraces(project, destination);
    const refused = result.ok ? "" : ` It rejected ${counted(result.rejected, "span")}.`;
    const sent = `Sent ${counted(result.sent, "trace")} to ${destination.url.origin}.${refused}`;
    return { json: result, text: [sent, ...result.messages].join("\n"), ok: result.ok };
  });

  const sqlite = exporting.command("sqlite").description("Write the records to harness.db (npm package only)");
  answerWith(sqlite, context, sqliteFlags, () => needsPackage("export sqlite"));
};
