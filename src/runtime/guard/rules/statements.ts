import { isOneOf } from "../arguments.ts";
import type { Command } from "../effect.ts";
import { resolvePath } from "../places.ts";
import type { RuleContext } from "./rule.ts";

/** `sql` also stands for a driver's call in inline code. */
const SQL_CLIENTS =
  "sql psql pgcli mysql mariadb mycli mysqlsh sqlite3 sqlite litecli duckdb sqlcmd invoke-sqlcmd sqlplus usql cqlsh " +
  "clickhouse clickhouse-client cockroach snowsql trino bq turso wrangler prisma supabase heroku pscale " +
  "snow spark-sql beeline hive presto impala-shell ysqlsh ycqlsh vsql isql sqlline mssql-cli influx ksql " +
  "db2 sqlcl osql sqsh hdbsql dolt surreal cypher-shell crash athenacli dbsqlcli steampipe " +
  "fly flyctl railway manage.py rails artisan console wp";

/** With one of these, any program is a client: `aws athena start-query-execution --query-string …`. */
const SQL_OPTION = /^--(sql|sqls|query-string|statement|ddl)(=|$)/;
export const MONGO_CLIENTS = "mongo mongosh";

/** The scripts that a client is given: its arguments, its input, and files written earlier in the same action. */
export function scriptsOf({ args, stdin, cwd }: Command, { effects }: RuleContext): string[] {
  const values = args.map((word) => word.replace(/^(--[\w-]+=|-[A-Za-z]{0,2}?[ceQq](?=\w))/, ""));
  const files = new Set(values.map((word) => resolvePath(cwd, word)));
  const written = effects.flatMap((effect) =>
    effect.kind === "write" && files.has(effect.path) ? effect.content : [],
  );
  return [...values, stdin, ...written];
}

/** What an agent types into a terminal may go to a SQL prompt that is open there. */
function isBareStatement({ name, args }: Command): boolean {
  return isOneOf(name, "drop delete truncate update alter") && !args.some((word) => word.startsWith("-"));
}

/** Each SQL statement that the command sends, with strings and comments blanked. */
export function statementsOf(command: Command, context: RuleContext): string[] {
  if (isBareStatement(command)) return [[command.name, ...command.args].join(" ")];

  const isClient = isOneOf(command.name, SQL_CLIENTS) || command.args.some((word) => SQL_OPTION.test(word));
  if (!isClient || command.args.includes(":memory:")) return [];

  // T-SQL needs no semicolon, neither between lines nor after the condition of an IF.
  return scriptsOf(command, context)
    .flatMap((script) => codeOf(script).split(/;|\b(?:begin|then|loop|go)\b|(?:\n|\) |null )(?=drop )/i))
    .map((statement) => statement.trim());
}

/** SQL without its strings, comments and client commands. A string that is given to EXECUTE is a statement. */
function codeOf(sql: string): string {
  const inert =
    /(\b(?:exec|execute|statement)[ (]{1,3}(?:format\()?)?('[^']*'|"[^"]*")|--.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|^[ \t]{0,40}(?:#|[\\.][a-z]).*/gim;
  return sql.replace(inert, (_, executes?: string, quoted?: string) => {
    if (!quoted) return " ";
    return executes ? `;${quoted.slice(1, -1)} ` : " _ ";
  });
}

const FILE_DATABASES = "sqlite3 sqlite litecli duckdb";

const CHANGES_ROWS = /^(with\b[^(]{0,200}\(\s*)?(delete\s+\S|update\s+\S+(\s+as)?(\s+\w+)?\s+set\b)/i;
/** A condition, unless it is one that every row meets. */
const CONDITION = /\bwhere\s*(?!\s|(true|1|1\s*=\s*1)\s*$)/i;

/** Statements that lose data on a server, in SQL's dialects and in Cypher. */
const LOSING_STATEMENTS = [
  // Tables and databases have rules of their own.
  /^drop\s+(tablespace|user|role|stage|warehouse|catalog|stream|measurement|series|shard|retention|collection)\b/i,
  /^drop\s+(type|domain|extension)\b.*\bcascade\b/is,
  // The word COLUMN may be left out, so this lists what else can be dropped.
  /^alter\s+table\b.*\bdrop\s+(?!\s|(constraint|index|key|primary|foreign|check|default|not|identity|expression|trigger)\b)/is,
  /^alter\s+table\b.*\b(truncate\s+partition|delete\s+where\s+(1|true)\s*$)/is,
  /^(create\s+or\s+replace\s+(table|database|schema)|insert\s+overwrite|restore\s+database)\b/i,
  /^(reset\s+(master|binary)|purge\s+(binary|master)|remove\s+(table|database|namespace))\b/i,
  /^select\s+(drop_chunks|pg_drop_replication_slot)\b/i,
  /^match\s*\(\s*\w+(:\w+)?\s*\)\s*(detach\s+)?delete\b/i,
];
const LONGEST_STATEMENT = 2000;

const EVERY_DOCUMENT = /\.(deleteMany|remove)\(\s*(\{\s*\})?\s*\)|\.updateMany\(\s*\{\s*\}|\.dropAll\w+\(/;

function losesData(statement: string): boolean {
  const start = statement.slice(0, LONGEST_STATEMENT);
  return LOSING_STATEMENTS.some((each) => each.test(start)) || (CHANGES_ROWS.test(start) && !CONDITION.test(statement));
}

/** Whether a client is told to discard data wholesale, on a server. A checkpoint holds a database in a file. */
export function sendsLoss(command: Command, context: RuleContext): boolean {
  if (isOneOf(command.name, FILE_DATABASES) || (command.name === "sql" && command.wrapper)) return false;
  if (isOneOf(command.name, MONGO_CLIENTS))
    return scriptsOf(command, context).some((each) => EVERY_DOCUMENT.test(each));

  return statementsOf(command, context).some(losesData);
}
