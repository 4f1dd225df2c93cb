import type { Launch } from "./wrappers.ts";

/** A method or a request class of a service's SDK, such as `delete_bucket` or `DeleteTableCommand`. */
const SDK_DELETIONS = [
  /\.((?:delete|drop|purge|destroy|terminate)[_A-Z]\w{0,60}|\w{1,30}_(?:delete|purge)|clear(?:Objects|_objects))\(/g,
  /\bnew (Delete\w{1,60})Command\(/g,
];

/** Libraries that speak SQL to a server. */
const SQL_DRIVERS = "pg postgres psycopg asyncpg mysql pymysql pyodbc mssql oracledb snowflake @prisma";

/** Libraries of other services. */
const SERVICE_LIBRARIES =
  "boto3 google.cloud @google-cloud azure @azure minio firebase mongo pymongo github gitlab octokit @octokit hvac " +
  "pinecone chromadb qdrant weaviate elasticsearch opensearch algolia meilisearch typesense pika amqp kafka bull";

/** Where code uses such a library, a bare verb said of data is a deletion too: `client.bucket("a").delete()`. */
const VERB_ON_RECEIVER = /\b(\w{1,40})(?:\([^()]{0,200}\))?\.(?:delete|destroy|purge)\(/g;
const VERB_ON_ALL = /\.(drop|truncate|reset)\(\)|\bdelete_?all ?[=:] ?true/i;

/** How the usual ORMs and clients are told to delete all of something. */
const WIPES = [
  /\.(drop_all|flushall|flushdb|flushAll|flushDb|obliterate)\b/,
  /\bSidekiq::\w{1,20}[\w.() ]{0,80}\.clear\b/,
  /\bknex\([^()]{0,80}\)\.(del|delete|truncate)\(\)/,
  /\b[A-Z]\w{0,60}\.(delete_all|destroy_all)\b/,
  /\.(all\(\)|objects|indices|query)\.delete\(/,
  /\.(deleteMany|delete_many)\((\{\})?\)/,
  /(::|\)->)truncate\(\)/,
  /\.sync\(\{ ?force: ?true/,
];

/** Tests set up and wipe a database in memory or in a file. */
const LOCAL_DATABASE = /sqlite|:memory:/i;

/** `requests.delete(url)`, and `fetch(url, { method: "DELETE" })`. */
const HTTP_DELETIONS = [
  /\b(?:requests|httpx|axios|session)\.delete\(\s*f?["'`](https?:[^"'`{$]{1,400})/g,
  /\brequest\(\s*["']DELETE["'],\s*f?["'`](https?:[^"'`{$]{1,400})/gi,
  /\bfetch\(\s*["'`](https?:[^"'`{$]{1,400})["'`{$][^)]{0,400}method["']?: ?["'`]DELETE/g,
];

/** Whether code imports a module whose name starts with one of a list. */
function imports(code: string, libraries: string): boolean {
  const statements = code.matchAll(/\b(?:import|from|require)[ ("']{1,3}([\w@./, -]{1,200})/g);
  const modules = [...statements].flatMap(([, names = ""]) => names.split(/[, ]+/));
  return libraries.split(" ").some((library) => modules.some((name) => name.startsWith(library)));
}

/**
 * What inline code deletes at a service, as the commands that would do the same, so that one set of rules serves both.
 * `bare` is the code with its strings and comments blanked, and is as long.
 */
export function serviceCalls(code: string, bare: string): Launch[] {
  const methods = new Set(SDK_DELETIONS.flatMap((each) => [...bare.matchAll(each)].map(([, method = ""]) => method)));
  if (WIPES.some((each) => each.test(bare)) && !LOCAL_DATABASE.test(code)) methods.add("delete_data");

  if (imports(code, SERVICE_LIBRARIES)) {
    for (const [, receiver] of bare.matchAll(VERB_ON_RECEIVER)) methods.add(`delete_${receiver}`);
    if (VERB_ON_ALL.test(bare)) methods.add("delete_data");
  }

  const requests = HTTP_DELETIONS.flatMap((each) => [...code.matchAll(each)]).filter(
    ({ index }) => bare[index] !== " ",
  );
  return [
    ...[...methods].map((method) => ({ words: ["sdk", method] })),
    ...requests.map(([, url = ""]) => ({ words: ["curl", "-X", "DELETE", url] })),
  ];
}

/** The client that inline code's SQL stands for. `sql` may be a database in a file, which a checkpoint holds. */
export function sqlClientOf(code: string): string {
  return imports(code, SQL_DRIVERS) && !LOCAL_DATABASE.test(code) ? "psql" : "sql";
}
