const SPECIAL_TO_CMD = /[()[\]%!^"`<>&|;, *?]/g;

/**
 * What to give `cmd.exe /d /s /c` to run a batch file, such as npm.cmd, which Windows cannot start by itself.
 * Arguments are escaped twice: cmd.exe reads them once on this line, and again where the shim passes on `%*`.
 */
export function batchCommandLine(file: string, args: readonly string[]): string {
  const words = args.map((arg) => escapeForCmd(escapeForCmd(quote(arg))));
  return `"${[escapeForCmd(file), ...words].join(" ")}"`;
}

/** cmd.exe takes the slash in `./gradlew` for the start of a switch. Given `.\gradlew`, it runs gradlew.bat. */
export function withBackslashedProgram(commandLine: string): string {
  return commandLine.replace(/^[\w./-]+(?=\s|$)/, (program) => program.replaceAll("/", "\\"));
}

/** Only a batch file passes on 9009. cmd.exe itself ends with 1, like any failure, so its English message is the sign. */
export function isUnknownToCmd({ status, stderr }: { status: number | null; stderr: string }): boolean {
  return status === 9009 || (status === 1 && stderr.includes("is not recognized as an internal or external command"));
}

function escapeForCmd(text: string): string {
  return text.replace(SPECIAL_TO_CMD, "^$&");
}

/** Windows programs take a backslash literally, except before a quote. */
function quote(arg: string): string {
  return `"${arg.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, "$1$1")}"`;
}
