import { Scalar } from "yaml";
import { CLI } from "../../../project/paths.ts";
import { printDocument } from "../yaml-document.ts";
import { type Pipeline, type ProjectJob, RUNTIME_NODE, type Step } from "./pipeline.ts";

const CHECKOUT = pinned("actions/checkout", "d23441a48e516b6c34aea4fa41551a30e30af803", "v6.1.0");
const SETUP_NODE = {
  uses: pinned("actions/setup-node", "249970729cb0ef3589644e2896645e5dc5ba9c38", "v6.5.0"),
  with: { "node-version": Number(RUNTIME_NODE), "package-manager-cache": false },
};

/** Workflow linters and some organisations refuse a tag. The comment is what Dependabot and Renovate go by. */
function pinned(action: string, commit: string, tag: string): Scalar {
  return Object.assign(new Scalar(`${action}@${commit}`), { comment: ` ${tag}` });
}

export function githubWorkflow({ header, auditTools, hold, projects }: Pipeline): string {
  const gates = [
    checkout({ "fetch-depth": 0 }),
    SETUP_NODE,
    ...auditTools.map((run) => ({ run })),
    {
      name: "Gates",
      if: "github.event_name != 'pull_request'",
      run: `${CLI} check --all --format github`,
    },
    {
      name: "Gates on the whole tree, then on the change",
      if: "github.event_name == 'pull_request'",
      run: `${CLI} check --format github\n${CLI} check --all --format github --since "origin/$GITHUB_BASE_REF"\n`,
    },
  ];

  const jobs = {
    gates: job(gates),
    doctor: job([checkout(), SETUP_NODE, ...hold.map(step)]),
    ...Object.fromEntries(projects.map((project) => [project.id, job(projectSteps(project))])),
  };
  return printDocument(header.join("\n"), {
    name: "Harness",
    on: ["push", "pull_request"],
    permissions: { contents: "read" },
    concurrency: { group: "harness-${{ github.ref }}", "cancel-in-progress": true },
    jobs,
  });
}

function job(steps: object[]): object {
  return { "runs-on": "ubuntu-latest", "timeout-minutes": 30, steps };
}

function checkout(inputs: object = {}): object {
  return { uses: CHECKOUT, with: { ...inputs, "persist-credentials": false } };
}

function projectSteps({ path, toolchains, setup, checks }: ProjectJob): object[] {
  const actions = toolchains.flatMap(({ action }) => action ?? []);
  const install = setup.length === 0 ? [] : [{ name: "Install", run: setup.join("\n"), folder: path }];

  return [
    checkout(),
    // Its cache would look for a lockfile at the root, and for a package manager that is not installed yet.
    ...actions.map((action) =>
      action.uses.startsWith("actions/setup-node@")
        ? { ...SETUP_NODE, with: { ...SETUP_NODE.with, ...action.with } }
        : action,
    ),
    ...[...install, ...checks].map(step),
  ];
}

function step({ name, run, folder = "." }: Step): object {
  return { name: literal(name), ...(folder !== "." && { "working-directory": literal(folder) }), run: literal(run) };
}

/** Text that GitHub must not read as an expression. */
function literal(text: string): string {
  return text.replaceAll("${{", () => "${{ '${{' }}");
}
