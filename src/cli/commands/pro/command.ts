import { type Command, InvalidArgumentError } from "commander";
import * as z from "zod/mini";
import type { Project } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { PATHS } from "../../../project/paths.ts";
import { toProblem } from "../../../project/schema.ts";
import { filePath, filePaths, prose } from "../../../runtime/records/fields.ts";
import { continued, JSON_FLAG, joined } from "../../options.ts";
import { print, printJson } from "../../output.ts";
import { type CommandContext, GROUPS } from "../../program.ts";
import { pathFromRoot } from "../workflow/arguments.ts";

/** What a command has to say: a document for --json, and text for people. `ok: false` makes the exit code 1. */
export interface Answer {
  json: object;
  text: string;
  ok?: boolean;
}

type Handler<Flags> = (project: Project, flags: Flags, args: string[]) => Answer | Promise<Answer>;

export const NO_FLAGS = z.object({});

/** The package has Pro's commands whatever the repository's track is. */
export function proProject(context: CommandContext): Project {
  const project = context.project();
  if (project.config.track === "pro") return project;

  throw new HarnessError("this command belongs to the Pro track, and the repository is on Lite", {
    file: PATHS.config,
    remedy: "Switch with `create-harness --yes --track pro`. No record is lost in either direction.",
  });
}

export function proCommand(program: Command, name: string, description: string): Command {
  return program.command(name).description(description).helpGroup(GROUPS.pro);
}

export function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function isSwitch(field: z.core.$ZodType): boolean {
  return field instanceof z.ZodMiniOptional && field.def.innerType instanceof z.ZodMiniBoolean;
}

/** A list or prose grows when its flag is repeated. For any other field that would lose the first value. */
function flagParser(field: z.core.$ZodType, context: CommandContext): (typed: string, earlier?: string) => string {
  const kind = (field as z.ZodMiniOptional).def.innerType;

  return (typed, earlier) => {
    const rooted = (file: string): string => pathFromRoot(context.project().root, file.trim());

    if (kind === filePaths) return joined(typed.split(",").map(rooted).join(","), earlier);
    if (kind === prose) return continued(typed, earlier);
    if (Array.isArray(z.safeParse(field, typed).data)) return joined(typed, earlier);
    if (earlier !== undefined) throw new InvalidArgumentError("It takes one value, and was given two.");
    return kind === filePath ? rooted(typed) : typed;
  };
}

/** A command that an earlier registrar added, to be extended. */
export function subcommand(parent: Command, name: string): Command {
  return parent.commands.find((command) => command.name() === name) ?? parent.command(name);
}

export function parseFlags<S extends z.ZodMiniObject>(schema: S, flags: unknown): z.output<S> {
  const result = z.safeParse(schema, flags, { reportInput: true });
  if (result.success) return result.data;

  const problems = result.error.issues.map((issue) => {
    const flag = { ...issue, path: [flagName(String(issue.path[0]))] };
    return toProblem(flag, { file: "" }).message;
  });
  throw new HarnessError(problems.join("; "), { remedy: "Add --help to see every flag." });
}

/** Gives a command one flag for each field of `schema`, and --json. The handler gets them parsed. */
export function answerWith<S extends z.ZodMiniObject>(
  command: Command,
  context: CommandContext,
  schema: S,
  handler: Handler<z.output<S>>,
): void {
  for (const [key, field] of Object.entries(schema.shape)) {
    const help = z.globalRegistry.get(field)?.description ?? "";

    if (isSwitch(field)) command.option(flagName(key), help);
    else command.option(`${flagName(key)} <value>`, help, flagParser(field, context));
  }

  setHandler(command.option(...JSON_FLAG), context, schema, handler);
}

export function setHandler<S extends z.ZodMiniObject>(
  command: Command,
  context: CommandContext,
  schema: S,
  handler: Handler<z.output<S>>,
): void {
  command.action(async () => {
    const flags = command.opts();
    const { json, text, ok = true } = await handler(proProject(context), parseFlags(schema, flags), command.args);

    if (command.optsWithGlobals().json) printJson({ ...json, ok });
    else print(text);
    if (!ok) process.exitCode = 1;
  });
}

/** The flags for changing a record: those of `schema`, with none required and none filled in. */
export function changesTo<Shape extends z.core.$ZodShape>(schema: z.ZodMiniObject<Shape>) {
  const fields = Object.entries(schema.shape).map(([key, field]) => {
    const changed = z.optional((field as z.ZodMiniOptional).def.innerType);
    const help = z.globalRegistry.get(field)?.description?.replace(/ \((required|default .*)\)$/, "");
    z.globalRegistry.add(changed, { description: help });
    return [key, changed];
  });
  return z.object(Object.fromEntries(fields) as { [Key in keyof Shape]: z.ZodMiniOptional<Shape[Key]> });
}
