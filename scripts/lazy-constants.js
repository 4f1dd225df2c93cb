// A bundle holds hundreds of tables, patterns, schemas and imports, and one run needs few of them. So each is made
// when it is first used:
//
//   var RULES = [...];         becomes     var RULES; function RULES$() { return RULES ??= [...]; }
//   RULES.find(...)            becomes     RULES$().find(...)
//
// What the bundle never uses is dropped, which the bundler cannot do for a value that takes a call to make.
// Source must therefore not rely on when a module's constant is made, or on a side effect of making it.
import { parse } from "acorn";
import { ancestor } from "acorn-walk";

/** These cost nothing to make. */
const PLAIN_VALUES = new Set(["ArrowFunctionExpression", "FunctionExpression", "Literal"]);

/** `bundle` is esbuild's output before minifying, in which no inner name hides one of the top level. */
export function withLazyConstants(bundle) {
  const statements = parse(bundle, { ecmaVersion: "latest" }).body.map((node) => ({ node, ...namesIn(node) }));
  const assignments = statements.flatMap(({ assigned }) => assigned);
  const counts = new Map();
  for (const name of assignments) counts.set(name, (counts.get(name) ?? 0) + 1);

  const definitions = new Map();
  for (const statement of statements) {
    const name = nameDefinedBy(statement.node);
    if (counts.get(name) === 1) definitions.set(name, statement);
  }

  const lazy = new Set([...definitions].filter(([, { node }]) => takesWork(node)).map(([name]) => name));
  assertNamesAreFree(lazy, [...assignments, ...statements.flatMap(({ used }) => used.map(({ name }) => name))]);

  const needed = neededAmong(statements, definitions);
  const edits = statements.flatMap((statement) =>
    needed.has(statement) ? editsOf(statement, lazy) : [removalOf(statement.node)],
  );
  return edited(bundle, edits);
}

/** Libraries have names with `$` too, and one that is declared twice would break only the code that uses it. */
function assertNamesAreFree(lazy, names) {
  const taken = names.find((name) => name.endsWith("$") && lazy.has(name.slice(0, -1)));
  if (taken) throw new Error(`The bundle already has a \`${taken}\`, which a lazy constant would hide.`);
}

/** The variables that a statement reads, and those that it declares or assigns. */
function namesIn(node) {
  const used = [];
  const assigned = [];

  ancestor(node, {
    Identifier: (identifier, ancestors) => used.push(useOf(identifier, ancestors)),
    VariablePattern: ({ name }) => assigned.push(name),
    UpdateExpression: ({ argument }) => assigned.push(argument.name ?? ""),
  });
  return { used, assigned };
}

function useOf({ name, start, end }, ancestors) {
  const outer = ancestors.findLast(({ type }) => type !== "Identifier" && type !== "MemberExpression");
  const isConstructed = outer.type === "NewExpression" && outer.callee.start === start;
  return { name, start, end, isShorthand: outer.shorthand === true, isConstructed };
}

function nameDefinedBy(node) {
  if (node.type === "FunctionDeclaration") return node.id.name;

  const [first, ...others] = node.declarations ?? [];
  return first?.init && others.length === 0 ? first.id.name : undefined;
}

function takesWork({ declarations }) {
  const value = declarations?.[0].init;
  return value !== undefined && (value.regex !== undefined || !PLAIN_VALUES.has(value.type));
}

/** Each statement that does more than define a name, and the definitions that those lead to. */
function neededAmong(statements, definitions) {
  const needed = new Set(statements.filter(({ node }) => !definitions.has(nameDefinedBy(node))));

  for (const { used } of needed) {
    for (const { name } of used) if (definitions.has(name)) needed.add(definitions.get(name));
  }
  return needed;
}

function removalOf({ start, end }) {
  return { start, end: end + "\n".length, text: "" };
}

function editsOf({ node, used }, lazy) {
  const calls = used.filter(({ name }) => lazy.has(name)).map(callOf);
  const name = nameDefinedBy(node);
  if (!lazy.has(name)) return calls;

  const { end } = node.declarations[0].id;
  return [
    { start: end, end: end + " =".length, text: `; function ${name}$() { return ${name} ??=` },
    ...calls,
    { start: node.end, end: node.end, text: " }" },
  ];
}

function callOf({ name, start, end, isShorthand, isConstructed }) {
  // `new Class$()` would construct the function that makes the class.
  const call = isConstructed ? `(${name}$())` : `${name}$()`;
  return { start, end, text: isShorthand ? `${name}: ${call}` : call };
}

function edited(source, edits) {
  const sorted = edits.toSorted((one, other) => one.start - other.start);
  const parts = sorted.map(({ start, text }, index) => source.slice(sorted[index - 1]?.end ?? 0, start) + text);
  return parts.join("") + source.slice(sorted.at(-1)?.end ?? 0);
}
