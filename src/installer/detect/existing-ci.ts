import type { Tree } from "./tree.ts";

const CI_FILES = {
  github: /^\.github\/workflows\/[^/]+\.ya?ml$/,
  gitlab: /^\.gitlab(-ci\.yml|\/ci\/.*\.ya?ml)$/,
  circleci: /^\.circleci\/config\.ya?ml$/,
  travis: /^\.travis\.yml$/,
  azure: /^\.?azure-pipelines\.ya?ml$/,
  bitbucket: /^bitbucket-pipelines\.yml$/,
  jenkins: /^Jenkinsfile$/,
};

export type CiSystem = keyof typeof CI_FILES;

export interface ExistingCi {
  systems: CiSystem[];
  /** Every CI file's text, less its comments. */
  text: string;
}

export function findCi(tree: Tree): ExistingCi {
  const possible = tree.files.filter((file) => file.startsWith(".") || !file.includes("/"));
  const filesOf = (system: CiSystem): string[] => possible.filter((file) => CI_FILES[system].test(file));

  const systems = (Object.keys(CI_FILES) as CiSystem[]).filter((system) => filesOf(system).length > 0);
  const texts = systems.flatMap(filesOf).map((file) => tree.read(file) ?? "");
  return { systems, text: texts.join("\n").replace(/^[ \t]*#.*/gm, "") };
}
