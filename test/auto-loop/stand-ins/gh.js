// Stands in for the GitHub CLI. It keeps issues and pull requests in hub.json, in the folder that STAND_INS names.
// With `killAfter: "issue create"` there, it does that job once and then kills its caller before it can answer.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

const file = path.join(process.env.STAND_INS, "hub.json");
const hub = JSON.parse(fs.readFileSync(file, "utf8"));
const names = ["state", "limit", "json", "title", "body-file", "head", "base"];
const options = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
const { values, positionals } = parseArgs({ options, allowPositionals: true, strict: false });
const job = positionals.slice(0, 2).join(" ");

function add(list, kind, fields) {
  const number = hub.issues.length + hub.pulls.length + 1;
  const url = `https://github.example/team/demo/${kind}/${number}`;

  list.push({ number, url, state: "OPEN", title: values.title, body: fs.readFileSync(0, "utf8"), ...fields });
  fs.writeFileSync(file, JSON.stringify({ ...hub, killAfter: hub.killAfter === job ? undefined : hub.killAfter }));
  if (hub.killAfter === job) process.kill(process.ppid, "SIGKILL");
  return url;
}

function listed(list) {
  const inState = list.filter(({ state }) => ["all", state.toLowerCase()].includes(values.state));
  return JSON.stringify(inState.filter(({ headRefName }) => !values.head || headRefName === values.head).reverse());
}

const JOBS = {
  "issue list": () => listed(hub.issues),
  "issue view": () => JSON.stringify(hub.issues.find(({ number }) => number === Number(positionals[2]))),
  "issue create": () => add(hub.issues, "issues"),
  "pr list": () => listed(hub.pulls),
  "pr create": () => add(hub.pulls, "pull", { headRefName: values.head, baseRefName: values.base }),
};

const output = JOBS[job]?.();
if (output === undefined) {
  console.error(`Could not resolve: ${positionals.join(" ")}`);
  process.exit(1);
}
console.log(output);
