import { isOneOf } from "../arguments.ts";
import type { Command } from "../effect.ts";
import { below, DATA_FOLDER, resolvePath } from "../places.ts";
import { isProjectsOwn, mayOrderService } from "../program-kinds.ts";
import { MENTIONING } from "../words.ts";
import type { RuleContext } from "./rule.ts";

/** `sql` also stands for a driver's call in inline code. */
const SQL_CLIENTS =
  "sql psql pgcli mysql mariadb mycli mysqlsh sqlite3 sqlite litecli duckdb sqlcmd invoke-sqlcmd sqlplus usql cqlsh " +
  "clickhouse clickhouse-client cockroach snowsql trino bq turso wrangler prisma supabase heroku pscale " +
  "snow spark-sql beeline hive presto impala-shell ysqlsh ycqlsh vsql isql sqlline mssql-cli influx ksql " +
  "db2 sqlcl osql sqsh hdbsql dolt surreal cypher-shell crash athenacli dbsqlcli steampipe " +
  "rqlite hbase mgconsole tsql fly flyctl railway manage.py rails artisan console wp";

/** With one of these, any program is a client: `aws athena start-query-execution --query-string …`. */
const SQL_OPTION = /^--(sql|sqls|query-string|statement|ddl)(=|$)/;
/** A client that no list names is given its statements after one of these. */
const BEFORE_STATEMENT = "-c -e -q -Q -s --command --execute --query --eval sql query exec execute";
const STATEMENT_START = /^\s*(drop|truncate|delete|update|alter|match)\s+\S/i;

export const MONGO_CLIENTS = "mongo mongosh mongos arangosh";

function isClient(command: Command): boolean {
  const { name, args } = command;
  if (isOneOf(name, SQL_CLIENTS) || args.some((word) => SQL_OPTION.test(word))) return true;

  const isGivenStatement = args.some(
    (word, at) => isOneOf(args[at - 1], BEFORE_STATEMENT) && STATEMENT_START.test(word),
  );
  if (!isGivenStatement || args.some((word) => isOneOf(word, MENTIONING))) return false;
  return mayOrderService(command) && !isProjectsOwn(command);
}

/** The scripts that a client is given: its arguments, its input, and files written earlier in the same action. */
export function scriptsOf({ args, stdin, cwd }: Command, { effects }: RuleContext): string[] {
  const values = args.map((word) => word.replace(/^(--[\w-]+=|-[A-Za-z]{0,2}?[ceQq](?=\w))/, ""));
  const files = new Set(values.map((word) => resolvePath(cwd, word)));
  const written = effects.flatMap((effect) =>
    effect.kind === "write" && files.has(effect.path) ? effect.content : [],
  );
  // A statement whose quotes were forgotten is spread over several words.
  const start = args.findIndex((word, at) => /^(drop|truncate)$/i.test(word) && isOneOf(args[at - 1], "-c -e"));
  return [...values, stdin, ...written, ...(start === -1 ? [] : [args.slice(start).join(" ")])];
}

/** What an agent types into a terminal may go to a SQL prompt that is open there. */
function isBareStatement({ name, args }: Command): boolean {
  return isOneOf(name, "drop delete truncate update alter") && !args.some((word) => word.startsWith("-"));
}

/** Each SQL statement that the command sends, with strings and comments blanked. */
export function statementsOf(command: Command, context: RuleContext): string[] {
  if (isBareStatement(command)) return [[command.name, ...command.args].join(" ")];

  if (!isClient(command) || command.args.includes(":memory:")) return [];

  // T-SQL needs no semicolon, neither between lines nor after the condition of an IF.
  return scriptsOf(command, context)
    .flatMap((script) => codeOf(script).split(/;|\b(?:begin|then|loop|go)\b|(?:\n|\) |null )(?=drop )/i))
    .map((statement) => statement.trim().replace(/^explain\s+(analy[sz]e|\(analy[sz]e[^)]*\))\s+/i, ""));
}

/** SQL without its strings, comments and client commands. A string that is given to EXECUTE is a statement. */
function codeOf(sql: string): string {
  const inert =
    /(\b(?:exec|execute|statement)[ (]{1,3}(?:format\()?)?('[^']*'|"[^"]*")|--.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|^[ \t]{0,40}(?:#|[\\.][a-z]).*/gim;
  // MySQL runs what is in a comment that starts with an exclamation mark.
  return sql.replace(/\/\*!\d*/g, " ").replace(inert, (_, executes?: string, quoted?: string) => {
    if (!quoted) return " ";
    return executes ? `;${quoted.slice(1, -1)} ` : " _ ";
  });
}

const FILE_DATABASES = "sqlite3 sqlite litecli duckdb";

const CHANGES_ROWS = /^(with\b[^(]{0,200}\(\s*)?(delete\s+\S|update\s+\S.{0,400}?\sset\b)/is;
/** Conditions that every row meets. A string has become `_` by now. */
const ALWAYS_TRUE = /(^|\bor\s)\s*(true|\d+|(\d+|_)\s*[=<>]+\s*(\d+|_)|id\s*>=?\s*-?0|id\s+is\s+not\s+null)\s*$/i;

/** Statements that lose data on a server, in SQL's dialects and in Cypher. */
const LOSING_STATEMENTS = [
  // Tables and databases have rules of their own.
  /^drop\s+(tablespace|user|role|stage|warehouse|catalog|stream|measurement|series|shard|retention|collection|sequence|bucket)\b/i,
  /^drop\s+(type|domain|extension|server)\b.*\bcascade\b/is,
  // The word COLUMN may be left out, so this lists what else can be dropped.
  /^alter\s+table\b.*\bdrop\s+(?!\s|(constraint|index|key|primary|foreign|check|default|not|identity|expression|trigger)\b)/is,
  /^alter\s+table\b.*\b(truncate\s+partition|clear\s+column|discard\s+tablespace|delete\s+where\s+(1|true)\s*$)/is,
  /^(create\s+or\s+replace\s+(table|database|schema)|insert\s+overwrite|restore\s+database)\b/i,
  /^(reset\s+(master|binary)|purge\s+(binary|master)|remove\s+(table|database|namespace))\b/i,
  /^select\s+(drop_chunks|pg_drop_replication_slot)\b/i,
  // HBase names a table with a string.
  /^drop\s+_$/i,
  /^vacuum\b.*\bretain\s+0\b/is,
  // With no property in braces and no WHERE, a match takes every node of its shape.
  /^match\s*\((?!.*\bwhere\b)[^{]*\bdelete\b/is,
];
const LONGEST_STATEMENT = 2000;

/** What the shells of MongoDB and ArangoDB are told, short of dropping a collection or a database. */
const LOSING_CALLS = [
  /\.(deleteMany|remove)\s*\(\s*(\)|\{\s*\})/,
  /\.updateMany\s*\(\s*\{\s*\}/,
  /\.(dropAll\w+|dropUser|truncate|_truncate|_drop\w*)\s*\(/,
  /\bdeletes["']?\s*:\s*\[\s*\{\s*["']?q["']?\s*:\s*\{\s*\}/,
];

function changesEveryRow(statement: string): boolean {
  if (!CHANGES_ROWS.test(statement.slice(0, LONGEST_STATEMENT))) return false;

  // The WHERE of a subquery does not narrow the statement around it.
  const [, ...conditions] = statement.replace(/\(\s*select\b[^()]*\)/gi, " subquery ").split(/\bwhere\b/i);
  return conditions.every((condition) => ALWAYS_TRUE.test(condition.slice(0, LONGEST_STATEMENT).replace(/\s+/g, " ")));
}

function losesData(statement: string): boolean {
  return (
    LOSING_STATEMENTS.some((each) => each.test(statement.slice(0, LONGEST_STATEMENT))) || changesEveryRow(statement)
  );
}

/** A checkpoint holds a database in a file, unless that file is on a server or in a container's own folders. */
function isInCheckpoint({ name, args, host, wrapper }: Command, { root }: RuleContext): boolean {
  if (name === "sql") return wrapper !== undefined;
  if (!isOneOf(name, FILE_DATABASES) || host === "server") return false;
  return !host || !args.some((word) => DATA_FOLDER.test(word) && below(root, word) === undefined);
}

/** Whether a client is told to discard data wholesale, in a database that no checkpoint holds. */
export function sendsLoss(command: Command, context: RuleContext): boolean {
  if (isInCheckpoint(command, context)) return false;
  if (!isOneOf(command.name, MONGO_CLIENTS)) return statementsOf(command, context).some(losesData);

  return scriptsOf(command, context).some((script) => LOSING_CALLS.some((each) => each.test(script)));
}
