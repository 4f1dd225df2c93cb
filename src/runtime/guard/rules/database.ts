import { isOneOf, type Phrases, saysAny } from "../arguments.ts";
import type { Command } from "../effect.ts";
import { flushesRedis } from "./redis.ts";
import { onCommand, type Rule } from "./rule.ts";
import { MONGO_CLIENTS, scriptsOf, statementsOf } from "./statements.ts";

function sends(sql: RegExp, mongo: RegExp, phrases: Phrases): Rule["matches"] {
  return onCommand((command, context) => {
    if (isOneOf(command.name, MONGO_CLIENTS)) return scriptsOf(command, context).some((script) => mongo.test(script));
    return (
      saysAny(command, phrases) || statementsOf(command, context).some((statement) => sql.test(statement.slice(0, 200)))
    );
  });
}

const DATABASE_DROPS: Phrases = {
  dropdb: [""],
  "mysqladmin mariadb-admin": ["drop"],
  "rails rake": ["** db:drop|db:drop:*"],
  mix: ["ecto.drop"],
  "sequelize sequelize-cli": ["db:drop"],
  console: ["doctrine:database:drop|d:d:d"],
  "dotnet dotnet-ef": ["** database drop"],
  "sqlx diesel": ["database|db drop"],
  turso: ["db destroy"],
  "dbmate wp": ["drop", "db drop"],
  "hanami buffalo soda": ["** drop"],
};

const RESETS: Phrases = {
  prisma: ["migrate reset", "db push --force-reset|--accept-data-loss"],
  "rails rake": ["** db:reset|db:purge|db:truncate_all|db:migrate:reset|db:seed:replant"],
  "manage.py django-admin django": ["flush|reset_db|reset_schema", "migrate * zero"],
  "artisan sail": ["** migrate:fresh|migrate:reset|migrate:refresh|db:wipe"],
  mix: ["ecto.reset|ash.reset", "ecto.rollback --all"],
  "supabase sqlx diesel": ["db|database reset"],
  "typeorm mikro-orm console": ["** schema:drop|schema:fresh|doctrine:schema:drop"],
  "sequelize sequelize-cli": ["db:migrate:undo:all"],
  knex: ["migrate:rollback --all"],
  alembic: ["downgrade base"],
  flyway: ["clean"],
  liquibase: ["dropAll|drop-all"],
  heroku: ["pg:reset"],
  "drizzle-kit": ["push|push:* --force"],
  atlas: ["schema clean"],
  migrate: ["drop", "down -all"],
  goose: ["** reset", "** down-to 0"],
  "sea-orm-cli": ["migrate fresh|refresh|reset"],
  "dotnet dotnet-ef": ["** database update 0"],
  "ace ace.js": ["migration:fresh|migration:reset|migration:refresh|db:wipe|db:truncate"],
  "mvn mvnw gradle gradlew": ["** flyway:clean|flywayClean|liquibase:dropAll|dropAll"],
  flask: ["db downgrade base"],
  "db-migrate graphile-migrate": ["reset"],
  "update-database": ["0"],
  payload: ["migrate:fresh|migrate:reset|migrate:refresh"],
  wp: ["db reset|clean", "site empty"],
  drush: ["sql-drop|sql:drop"],
};

/** Test databases are made to be reset. */
export function isForTests({ args, variables }: Command): boolean {
  const isTest = (name: string): boolean => /^test(ing)?$/.test(variables.get(name)?.[0] ?? "");
  return ["RAILS_ENV", "MIX_ENV", "APP_ENV"].some(isTest) || args.some((word) => /^(RAILS_ENV|--env)=test/.test(word));
}

const ADVICE = "The data would be gone for good. Write a migration for a person to review, or ask them to run it.";

export const databaseRules: Rule[] = [
  {
    id: "drop-database",
    summary: "drops a database",
    advice: ADVICE,
    matches: sends(
      /^drop\s+(database|keyspace)\b/i,
      /\bdropDatabase["'\] ]*\(|Command\(\s*\{\s*["']?dropDatabase\b/,
      DATABASE_DROPS,
    ),
  },
  {
    id: "drop-table",
    summary: "drops or truncates a table or schema",
    advice: ADVICE,
    matches: sends(
      /^(drop\s+((foreign|external|dynamic|iceberg)\s+)?(tables?|schema|owned)\b|truncate\s+[^\s(])/i,
      /\.drop\s*\(|Command\(\s*\{\s*["']?drop\b/,
      {
        bq: ["rm"],
      },
    ),
  },
  {
    id: "reset-database",
    summary: "empties a database through a framework or client",
    advice: "The data would be gone for good. Apply migrations forwards, or ask a person to reset it.",
    matches: onCommand((command) => (saysAny(command, RESETS) || flushesRedis(command)) && !isForTests(command)),
  },
  {
    id: "delete-rows",
    summary: "deletes rows from a database",
    advice: "This policy leaves that to people. Show the rows with SELECT, and hand over the statement.",
    matches: sends(/(^|[()]\s*)delete\s+from\b/i, /\.(deleteMany|deleteOne|remove)\(/, {}),
  },
];
