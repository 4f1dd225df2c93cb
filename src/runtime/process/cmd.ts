import { existsSync } from "node:fs";
import path from "node:path";
import { tryGit } from "../../project/git.ts";

const POSIX_ONLY = {
  substitution: /\$\(/,
  xargs: /\|\s*xargs\s/,
  variableInFront: /(^|&&)\s*[A-Z_]\w*=/m,
};

/** Whether a command line has something that cmd.exe cannot run. */
export function needsPosixShell(commandLine: string): boolean {
  return Object.values(POSIX_ONLY).some((sign) => sign.test(commandLine));
}

/** The command inside `test -z "$(gofmt -l . 2>&1)"`, a check that passes when nothing is printed. */
export function commandToBeSilent(commandLine: string): string | undefined {
  return /^test -z "\$\(([^()]+?)(?: 2>&1)?\)"$/.exec(commandLine.trim())?.[1];
}

/** The bash of Git for Windows. The one on PATH is often WSL's, which sees neither our Node nor our paths. */
export function findGitBash(cwd: string): string | undefined {
  const ofGit = path.resolve(tryGit(cwd, ["--exec-path"]) ?? "", "../../../bin/bash.exe");
  return [process.env.CLAUDE_CODE_GIT_BASH_PATH, ofGit].find((file) => file && existsSync(file));
}

/** cmd.exe takes the slash in `./gradlew` for the start of a switch. Given `.\gradlew`, it runs gradlew.bat. */
export function withBackslashedProgram(commandLine: string): string {
  return commandLine.replace(/^[\w./-]+(?=\s|$)/, (program) => program.replaceAll("/", "\\"));
}

/** Only a batch file passes on 9009. cmd.exe itself ends with 1, like any failure, so its English message is the sign. */
export function isUnknownToCmd({ status, stderr }: { status: number | null; stderr: string }): boolean {
  return status === 9009 || (status === 1 && stderr.includes("is not recognized as an internal or external command"));
}
