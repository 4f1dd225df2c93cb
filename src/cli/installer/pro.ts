import path from "node:path";
import { PATHS, relativeTo } from "../../project/paths.ts";
import { exportSqlite, querySql } from "../../runtime/pro/sqlite/database.ts";
import { NO_FLAGS, setHandler, subcommand } from "../command.ts";
import { onlyOnPro } from "../commands/pro/command.ts";
import { sqliteFlags } from "../commands/pro/query.ts";
import { tabulate } from "../commands/pro/tables.ts";
import type { Registrar } from "../program.ts";

const sqliteCommands: Registrar = (program, context) => {
  const sql = subcommand(subcommand(program, "query"), "sql");
  setHandler(sql, context, NO_FLAGS, async (project, _, [statement = ""]) =>
    tabulate({ rows: querySql(project, statement) }),
  );

  const sqlite = subcommand(subcommand(program, "export"), "sqlite");
  setHandler(sqlite, context, sqliteFlags, (project, { out }) => {
    const file = out ? path.resolve(out) : path.join(project.root, PATHS.local, "harness.db");
    const tables = exportSqlite(project, file);

    const shown = relativeTo(project.root, file);
    return { json: { path: shown, tables }, text: `Wrote ${shown}.` };
  });
};

/** Pro commands that need a library which is not vendored. */
export const packageOnlyCommands: Registrar[] = [onlyOnPro(sqliteCommands)];
