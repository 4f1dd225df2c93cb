import * as z from "zod/mini";

/** The JSON Schema of a file that people edit. */
export function editorSchema(schema: z.ZodMiniType): object {
  return z.toJSONSchema(schema, {
    unrepresentable: "any",
    reused: "ref",
    // This describes what is parsed out, where a field with a default is never missing. In the file it may be.
    override({ jsonSchema }) {
      const optional = (key: string): boolean => Object.hasOwn(Object(jsonSchema.properties?.[key]), "default");
      jsonSchema.required &&= jsonSchema.required.filter((key) => !optional(key));
    },
  });
}
