id: typescript
title: TypeScript
kind: language
aliases: [ts]
extends: node
detect: { files: tsconfig.json, dependencies: typescript }

commands:
  typecheck:
    - {
        run: "{exec} vue-tsc --noEmit",
        when: { dependencies: vue-tsc },
        unless: { contains: { tsconfig.json: '"references"' } },
      }
    # With project references, or with components that tsc cannot read, it would pass having checked little.
    - run: "{exec} tsc --noEmit"
      when:
        [
          { dependencies: typescript },
          { files: tsconfig.json },
          { files: "**/*.{ts,tsx,mts}", contains: { tsconfig.json: allowJs } },
        ]
      unless: { dependencies: [vue, nuxt, svelte, astro], contains: { tsconfig.json: '"references"' } }
globs: ["**/*.ts", "**/*.tsx"]
rules:
  - Fix a type error at its cause. Do not silence it with `any`, `@ts-ignore` or a looser tsconfig.
