import { expect, test } from "vitest";
import { drive } from "./support/drive.ts";
import { harbourProject } from "./support/project.ts";

// Each count is about 83% of that client's window, which is past our first mark.
test.each([
  ["claude", 162_000],
  ["codex", 215_000],
  ["gemini", 830_000],
  ["pi", 106_000],
])("%s is nudged when the model reports a nearly full context, and not before", async (client, tokens) => {
  const steps = [{ shell: "true" }, { shell: "true", tokens }, { shell: "true", tokens }];

  const run = await drive(client, harbourProject([client]), steps);

  expect(run.requests[1]).not.toContain("Context is running low");
  expect(run.requests.at(-1)).toContain("Context is running low");
});
