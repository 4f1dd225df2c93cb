import { expect, test } from "vitest";
import { ontologySimilarity } from "../../src/runtime/pro/specs/similarity.ts";
import { criteria, fullSpec, specRepository } from "./support.ts";

/** "User email:string! age:number", where ! is required. */
function entity(text) {
  const [name, ...fields] = text.split(" ");
  const field = ([, name, type, mark]) => ({ name, type, required: mark === "!" });
  return { name, fields: fields.map((each) => field(/(\w+):(\w+)(!?)/.exec(each))), relationships: [] };
}

test.each([
  [[], [], 1],
  [["User"], ["user"], 1],
  [["User a:string"], ["Order b:string"], 0],
  // N = 1/2, and neither has a field: 0.25 + 0.3 + 0.2
  [["User"], ["User", "Order"], 0.75],
  // N = 1/2, T = 0, E = 0
  [["User"], ["User a:string"], 0.25],
  // N = 3/4, T = 1, E = 2/3: 0.375 + 0.3 + 0.13333
  [["User a:string b:date"], ["User a:string b:date c:number"], 0.8083],
  // N = 1, T = 1/2, E = 1/3: 0.5 + 0.15 + 0.06667
  [["User a:string b:date"], ["User a:string b:number"], 0.7167],
  // N = 1, T = 1, E = 0
  [["User a:string"], ["User a:string!"], 0.8],
])("%j and %j have a similarity of %d", (one, other, similarity) => {
  expect(ontologySimilarity(one.map(entity), other.map(entity)).similarity).toBe(similarity);
  expect(ontologySimilarity(other.map(entity), one.map(entity)).similarity).toBe(similarity);
});

test("an unchanged spec converges only while its evaluation passes", async () => {
  const spec = criteria({ command: "node check.cjs" }, { command: "node check.cjs" });
  const files = { ".harness/specs/reset/v2.yaml": fullSpec({ ...spec, version: 2 }), "check.cjs": "process.exit(1)" };
  const repository = specRepository({ spec, files });
  const state = () => repository.json`spec similarity`;

  expect(await state()).toMatchObject({ similarity: 1, evaluation: "missing", converged: false });
  await repository.pro`spec evaluate`;
  expect(await state()).toMatchObject({ evaluation: "fail", converged: false });

  repository.write({ "check.cjs": "" });
  await repository.pro`spec evaluate`;
  expect(await state()).toMatchObject({ evaluation: "pass", converged: true });

  repository.write({ "check.cjs": "process.exit(2)" });
  expect(await state()).toMatchObject({ evaluation: "stale", converged: false });
});

test("version 10 follows version 9, and a swing back is named", async () => {
  const version = (number, name) => [
    `.harness/specs/reset/v${number}.yaml`,
    fullSpec({ version: number, ontology: { entities: [{ name }] } }),
  ];
  const repository = specRepository({
    files: Object.fromEntries([version(8, "A"), version(9, "B"), version(10, "A")]),
  });

  expect(await repository.json`spec similarity`).toMatchObject({
    from: ".harness/specs/reset/v9.yaml",
    stalled: "the ontology has swung back to version 8",
  });
  expect((await repository.json`spec similarity reset@8 reset@10`).similarity).toBe(1);
  expect((await repository.pro`spec similarity reset@1`).stderr).toContain("no earlier version");
});
