import path from "node:path";
import { pathMatcher } from "../../ecosystem/globs.ts";
import type { Tree } from "../../ecosystem/tree.ts";
import { type BoundaryRule, LAYERS, type LayerSet } from "../../project/config/architecture.ts";
import { type Config, configWith } from "../../project/config/index.ts";
import { readText } from "../../project/text.ts";
import { boundaries } from "../../runtime/gates/boundaries.ts";
import type { Finding, Gate } from "../../runtime/gates/gate.ts";
import { layers } from "../../runtime/gates/layers.ts";

type Rules = Pick<Config, "layers" | "boundaries">;

/** A rule that is guessed from names or from the stack is the team's own only if their code keeps it. */
export function keptRules(root: string, tree: Tree, guessed: Rules): Rules {
  const allPaths = [...tree.allPaths()];

  /** `globs` name the files that the rules are about. */
  function* breaches(gate: Gate, rules: Partial<Rules>, globs: readonly string[]): Generator<Finding> {
    const paths = allPaths.filter(pathMatcher(globs));
    const inspection = gate.start({ ...tree, root, config: configWith(rules), scope: { kind: "tree" }, paths });
    if ("skipped" in inspection) return;

    for (const file of paths.filter((each) => inspection.wants?.(each))) {
      // The tree would keep every text that it reads.
      yield* inspection.inspect?.({ path: file, text: readText(path.join(root, file)) ?? "" }) ?? [];
    }
  }

  /** Code that only goes straight to its data still keeps the direction of imports. */
  function asKept(set: LayerSet): LayerSet[] {
    let kept = set;
    const globs = LAYERS.flatMap((layer) => set[layer]);

    for (const { rule } of breaches(layers, { layers: [set] }, globs)) {
      if (rule !== "skipped-layer") return [];
      kept = { ...set, optionalLogic: true };
    }
    return [kept];
  }

  const isKept = (rule: BoundaryRule): boolean =>
    breaches(boundaries, { boundaries: [rule] }, [rule.from]).next().done === true;
  return { layers: guessed.layers.flatMap(asKept), boundaries: guessed.boundaries.filter(isKept) };
}
