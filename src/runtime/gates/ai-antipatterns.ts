import { isGenerated } from "../source/kinds.ts";
import { layerMap } from "../source/layer-map.ts";
import { languageOf, scanSource } from "../source/scan.ts";
import { hollowTests, skippedTests } from "./antipatterns/hollow-tests.ts";
import { missingFiles } from "./antipatterns/missing-files.ts";
import { namingDrift } from "./antipatterns/naming-drift.ts";
import { passThrough } from "./antipatterns/pass-through.ts";
import { placeholders } from "./antipatterns/placeholders.ts";
import { undeclaredPackages } from "./antipatterns/undeclared-packages.ts";
import { unusedImports } from "./antipatterns/unused-imports.ts";
import type { Gate } from "./gate.ts";

const DETECTORS = [undeclaredPackages, placeholders, skippedTests, hollowTests, unusedImports, namingDrift];

/** Fixtures, templates and declarations are incomplete on purpose, and a migration is not edited again. */
const SPECIMEN = /(?:^|\/)(?:_*fixtures?_*|testdata|migrations|alembic)\/|^templates?\/|\.d\.[cm]?ts$|\.pyi$/;

export const aiAntipatterns: Gate = {
  id: "ai-antipatterns",
  summary: "No invented imports, placeholders or empty tests",
  start(context) {
    const layerOf = layerMap(context.config.layers);
    const missing = missingFiles(context);

    /** The layers gate asks for a service even where it has nothing to add. */
    function mustForward(path: string): boolean {
      const placement = layerOf(path);
      return placement?.layer === "logic" && placement.set.data.length > 0;
    }

    return {
      wants: (path) => languageOf(path) !== undefined && !isGenerated(path) && !SPECIMEN.test(path),
      inspect(file) {
        const source = isGenerated(file.path, file.text) ? undefined : scanSource(file);
        if (!source) return [];

        missing.collect(file);
        return [...DETECTORS, ...(mustForward(file.path) ? [] : [passThrough])]
          .flatMap((detect) => detect(source, file, context))
          .map(({ at, ...symptom }) => ({ ...symptom, file: file.path, line: source.lineOf(at) }));
      },
      finish: async () => ({ findings: missing.confirm(), checked: 0 }),
    };
  },
};
