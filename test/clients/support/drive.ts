import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { openFolder, temporaryFolder } from "../../support/repository.ts";
import { PORT, PROFILES } from "./profiles.ts";

const SESSION = path.join(import.meta.dirname, "session.js");

/**
 * Runs a real client in `repository` against a model that follows `steps`, one for each request, and then says "Done."
 * It runs with loopback as its only network, a scratch HOME, a dummy key and nothing of our environment.
 *
 * A step is `{ shell }`, `{ read }`, `{ write, content }`, `{ say }`, or `{ tool, input }` in the client's own terms.
 * Options: `cwd` (relative to the root), `prompt`, `env`, `home` (more files for HOME), `programs` (a folder to put first
 * on PATH), `timeoutMs`, and `command`, to run something that starts the client itself, which it finds on PATH.
 */
export async function drive(client, repository, steps, options = {}) {
  const profile = PROFILES[client];
  const { prompt = "Go", timeoutMs = 300_000 } = options;
  const cwd = path.resolve(repository.root, options.cwd ?? ".");

  const home = openFolder(temporaryFolder());
  home.write({
    ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
    ...profile.home(repository.root),
    ...options.home,
  });

  const clientCommand = profile.command(prompt);
  const folders = [
    path.dirname(process.execPath),
    path.dirname(clientCommand[0]),
    "/usr/local/bin",
    "/usr/bin",
    "/bin",
  ];
  const env = {
    PATH: [options.programs ?? [], folders].flat().join(path.delimiter),
    HOME: home.root,
    PWD: cwd,
    ...profile.env,
    ...options.env,
  };
  const turns = steps.map((step) => ({ ...toTurn(step, profile, repository), tokens: step.tokens }));

  const running = promisify(execFile)("unshare", ["--map-root-user", "--net", process.execPath, SESSION], {
    maxBuffer: 2 ** 29,
  });
  running.child.stdin.end(
    JSON.stringify({ port: PORT, turns, command: options.command ?? clientCommand, cwd, env, timeoutMs }),
  );

  const { status, output, requests } = JSON.parse((await running).stdout);
  const texts = requests.map((body) => textsIn(JSON.parse(body)).join("\n"));
  if (process.env.HARNESS_CLIENTS_LOG) {
    fs.appendFileSync(process.env.HARNESS_CLIENTS_LOG, `${JSON.stringify({ client, status, output, requests })}\n`);
  }

  return {
    status,
    output,
    /** All the text of each request, in order. The first comes before any step. */
    requests: texts,
    /** The lines that the model was sent in answer to `step`, which are new since the request before. */
    after: (step) => newLines(texts[steps.indexOf(step)], texts[steps.indexOf(step) + 1]),
  };
}

function toTurn(step, profile, repository) {
  if ("shell" in step) return profile.shell(step.shell);
  if ("read" in step) return profile.read(repository.at(step.read));
  if ("write" in step) return profile.write(repository.at(step.write), step.content);
  return step;
}

function textsIn(value) {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function newLines(before = "", after = "") {
  const seen = new Map();
  for (const line of before.split("\n")) seen.set(line, (seen.get(line) ?? 0) + 1);

  const isNew = (line) => seen.set(line, (seen.get(line) ?? 0) - 1).get(line) < 0;
  return after.split("\n").filter(isNew).join("\n");
}
