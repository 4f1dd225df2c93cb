/** One simple command: the program and its arguments, without quotes. */
export type Words = readonly string[];

const TOKEN = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|\$\([\w.-]*\)|[^\s;&|()`"'\\])+|[;&|()`\n]/g;

/**
 * The simple commands in a script, a recipe or a Makefile line. These are not all valid shell, so this splits
 * loosely and never fails. Control flow is ignored: every branch counts.
 */
export function simpleCommands(script: string): Words[] {
  const code = script.replaceAll("\\\n", " ").replace(/(^|[ \t])#(?=[ !#]|$).*|^[ \t]*#.*/gm, "");
  const commands: string[][] = [[]];

  for (const token of code.match(TOKEN) ?? []) {
    if (/^[;&|()`\n]$/.test(token)) commands.push([]);
    else commands.at(-1)?.push(token.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'/g, "$1$2"));
  }
  return commands.filter((words) => words.length > 0);
}

/** "./node_modules/.bin/eslint" and "eslint@9" are eslint. */
export function programName(word: string): string {
  return word.replace(/^.*[/\\]/, "").replace(/(?<=.)@.*$|\.(exe|cmd|phar)$/, "");
}

export function quoted(word: string): string {
  return /^[\w@:./=+-]+$/.test(word) ? word : `"${word.replace(/["$`\\]/g, "\\$&")}"`;
}
