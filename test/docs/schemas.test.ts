import { expect, test } from "vitest";
import * as z from "zod/mini";
import { configSchema } from "../../src/project/config/index.ts";
import { printTightJsonFile } from "../../src/project/json/print.ts";
import { fullSpec, minimalSpec } from "../../src/runtime/specs/schema.ts";

/** The JSON Schema of a file that people edit. */
function editorSchema(schema) {
  return z.toJSONSchema(schema, {
    unrepresentable: "any",
    reused: "ref",
    // This describes what is parsed out, where a field with a default is never missing. In the file it may be.
    override({ jsonSchema }) {
      const optional = (key) => Object.hasOwn(Object(jsonSchema.properties?.[key]), "default");
      jsonSchema.required &&= jsonSchema.required.filter((key) => !optional(key));
    },
  });
}

test.each([
  ["config", configSchema],
  ["spec", z.union([fullSpec, minimalSpec])],
])("the %s schema that editors get says what the code accepts", async (name, schema) => {
  await expect(printTightJsonFile(editorSchema(schema))).toMatchFileSnapshot(`../../templates/schemas/${name}.json`);
});
