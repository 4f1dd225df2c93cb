import { expect, test } from "vitest";
import { proExtensions } from "../../src/runtime/pro/extensions.ts";
import { driftOfFile } from "../../src/runtime/pro/specs/drift/file.ts";
import { parseSpec } from "../../src/runtime/specs/parse.ts";
import { taskFile } from "../pro/support.ts";
import { fullSpec, SPEC_PATH, specRepository } from "./support.ts";

const fields = [
  { name: "used", type: "boolean", required: true },
  { name: "expiresAt", type: "date" },
];
const CHANGES = {
  goal: {
    summary: "A member resets a password by email",
    non_goals: ["Reset by text message", "SMS", "Deleting members"],
  },
  ontology: {
    entities: [
      { name: "ResetLink", fields, relationships: [{ target: "Member", type: "belongs_to" }] },
      { name: "Member" },
    ],
  },
};
const { spec } = parseSpec(fullSpec(CHANGES), SPEC_PATH);
const TASK = { id: "T-1", scope: ["src"], forbidden: ["src/db/**"] };

const drift = (path, text, before = "") =>
  driftOfFile({ specs: [spec], tasks: [TASK] }, { before: { path, text: before }, after: { path, text } });
const rules = (...change) => drift(...change).findings.map(({ rule }) => rule);

test.each([
  ["src/sum.ts", "export const sum = (a, b) => a + b;"],
  ["src/reset/message.ts", "const resetMessage = text(message); deleteToken();"],
  ["src/mail.ts", '// Never sendTextMessage or SMS\nconst note = "no SMS";'],
  [
    "src/link.ts",
    "class ResetLink {\n  id: string;\n  memberId: string;\n  used = false;\n  expire(at: Date): void {}\n}",
  ],
  ["src/link.ts", "interface Member { name: string }\ninterface ResetLinkProps { used: boolean; expiresAt: Date }"],
  ["src/link.py", "class ResetLink:\n    used: bool\n    def expire(self):\n        left: int = 0\n"],
  ["test/sms.test.ts", "expect(sendSms).not.toHaveBeenCalled();"],
  ["src/sms.md", "We send no SMS."],
])("an ordinary edit of %s is silent: %j", (path, text) => {
  expect(drift(path, text)).toMatchObject({ score: 0, level: "none", findings: [] });
});

test.each([
  ["src/sms/gateway.ts", "export {};", "non-goal"],
  ["src/notify.py", "def send_text_message(to):\n    pass\n", "non-goal"],
  ["src/admin.go", "func DeleteMember() {}", "non-goal"],
  ["lib/sum.ts", "export {};", "out-of-scope"],
  ["src/db/pool.ts", "", "forbidden"],
  ["src/link.ts", "export type ResetLink = { used: boolean; colour?: string };", "ontology"],
  ["src/link.py", "class ResetLink(Base):\n    expires_at: datetime\n    used: Optional[str] = None\n", "ontology"],
  ["src/link.go", 'type ResetLink struct {\n\tUsed int `json:"used"`\n\tExpiresAt time.Time\n}', "ontology"],
  ["src/link.rs", "pub struct ResetLink {\n    pub used: bool,\n    pub tries: u8,\n}", "ontology"],
  [
    "src/Link.java",
    "class ResetLink {\n  private boolean used;\n  private int tries = 0;\n  void go() {}\n}",
    "ontology",
  ],
  ["src/token.ts", "interface Voucher { used: boolean; expiresAt: Date }", "ontology"],
  ["src/models/coupon.ts", "class Coupon { code: string; cents: number }", "ontology"],
])("%s drifts: %j", (path, text, rule) => {
  expect(rules(path, text)).toEqual([rule]);
});

test("only what the change brings counts, and dropping a field is such a change", () => {
  const before = "interface ResetLink { used: boolean; colour: string }\nsendSms();";

  expect(rules("src/a.ts", `${before}\nmore();`, before)).toEqual([]);
  expect(rules("src/a.ts", before.replace("used: boolean;", ""), before)).toEqual(["ontology"]);
});

test("the score is the mean of three parts", () => {
  expect(drift("lib/a.ts", "export {};")).toMatchObject({ score: 0.1667, level: "moderate" });
  expect(drift("lib/sms.ts", "export {};")).toMatchObject({ score: 0.3333, level: "high" });
  // Three departures make 1, a non-goal 0.5 and a forbidden file 1: 2.5 / 3
  expect(drift("src/db/sms.ts", "class ResetLink { a: A; b: B; c: C }").score).toBe(0.8333);
});

test("the command and the hook go by the task in progress", async () => {
  const task = taskFile({ head: "- **Spec:** reset\n- **Scope:** src/**\n" });
  const repository = specRepository({ spec: CHANGES, files: { ".harness/tasks/T-1.md": task } });
  const hook = proExtensions.find(({ id }) => id === "drift");
  const afterEdit = (file) => hook.afterEdit({ project: repository.project() }, [file]);

  repository.commit();
  repository.write({ "src/mail.ts": "export const mail = 1;\n" });
  expect(await afterEdit("src/mail.ts")).toEqual([]);
  expect(await repository.json`spec drift`).toMatchObject({ exit: 0, tasks: ["T-1"] });

  repository.write({ "src/mail.ts": "export const mail = 1;\r\nsendSms();\r\n" });
  expect((await afterEdit("src/mail.ts"))[0]).toBe('Drift: src/mail.ts:2: sendSms touches the non-goal "SMS".');

  repository.commit();
  expect(await repository.json`spec drift reset --since HEAD~1`).toMatchObject({ exit: 1, checked: 1 });
  expect((await repository.pro`spec drift src`).status).toBe(1);
  expect((await repository.pro`spec drift --since nowhere`).status).toBe(2);
});
