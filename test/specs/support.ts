import { parse } from "yaml";
import { proRepository } from "../pro/support.ts";
import { fullSpec, SPEC_PATH } from "../workflow/fixtures.ts";

export { fullSpec, SPEC_PATH };

export const ANSWERS = {
  "goal.aim": "Members regain a locked account through an emailed link",
  "goal.user": "Shop customers who signed up with an email address",
  "goal.scenario": "Ask on the login page, open the mail, pick a password, land signed in",
  "goal.cost": "Support handles 40 tickets a week by hand",
  "goal.boundary": "Email only; text messages wait until spring",
  "constraints.forbidden": "Never reveal whether an address is registered",
  "constraints.stack": "TypeScript, Fastify and Postgres",
  "constraints.integrations": "Our SMTP relay and the session table",
  "constraints.priorities": "Security first, then hosting bills, latency last",
  "success.testable": "A known address gets exactly one mail within a minute",
  "success.edges": "Expired links, second clicks, mixed-case addresses",
  "success.verification": "Vitest against a fake mail transport",
  "success.failures": "A relay outage returns 503 and keeps the old password",
  "context.structure": "Routes call services, services call repositories",
  "context.reach": "The auth module plus one migration",
  "context.tests": "Login and signup have route-level suites",
};

export function criteria(...fields) {
  const list = fields.map((own, index) => ({
    id: `AC-00${index + 1}`,
    description: "A used link is refused",
    complexity: "low",
    ...own,
  }));
  return { acceptance_criteria: list };
}

/** A Pro repository with one spec, whose test command is `test`. */
export function specRepository({ spec = {}, files = {}, test, config = {} } = {}) {
  const workspaces = test ? [{ path: ".", stacks: [], commands: { test } }] : [];
  const repository = proRepository(
    { [SPEC_PATH]: fullSpec(spec), ...files },
    { gates: { spec: "block" }, workspaces, ...config },
  );
  repository.commit();

  return {
    ...repository,
    yaml: (file) => parse(repository.read(file)),
    async interview(answers = ANSWERS) {
      for (const [item, answer] of Object.entries(answers)) {
        await repository.pro`interview reset --item ${item} --answer ${answer}`;
      }
    },
    /** The status of each criterion in the second stage. */
    async proofs() {
      const { stages } = await repository.json`spec evaluate reset`;
      if (stages[0].status !== "pass") throw new Error(JSON.stringify(stages[0]));
      return stages[1].checks.map(({ status }) => status);
    },
  };
}
