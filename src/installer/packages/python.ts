import { textsOf } from "../../ecosystem/fields.ts";
import type { Artifact } from "../plan/artifact.ts";
import { globOf, rooted, takenBy } from "./exclusions.ts";
import { addLines, addToList, namedBy, type Packaged, type Packer, settingsOf } from "./packer.ts";

const PROJECT = "pyproject.toml";
const TEMPLATE = "MANIFEST.in";

/** For the source distribution, with the backends that start from every file. Wheels hold only packages. */
export const python: Packer = (project) => {
  const { read, exclusions } = project;
  const setting = settingsOf(project, PROJECT);
  if (textsOf(setting("project", "classifiers")).some((name) => name.startsWith("Private ::"))) return [];

  const [backend] = String(setting("build-system", "build-backend") ?? "setuptools").split(".");
  if (backend === "hatchling") return hatch(project);
  if (backend === "flit_core") return addToList(PROJECT, ["tool", "flit", "sdist", "exclude"], exclusions.map(globOf));
  if (backend === "scikit_build_core") {
    return addToList(PROJECT, ["tool", "scikit-build", "sdist", "exclude"], exclusions.map(rooted));
  }
  if (backend !== "setuptools" && backend !== "pbr") return [];

  // By itself setuptools takes only packages. These plugins add all that git tracks, and a template may add anything.
  const build = [...textsOf(setting("build-system", "requires")), read("setup.py"), read("setup.cfg")].join("\n");
  if (!/setuptools[-_]scm|use_scm_version|\bpbr\b/.test(build) && read(TEMPLATE) === undefined) return [];

  const commands = exclusions.map((exclusion) => `${exclusion.isFolder ? "prune" : "exclude"} ${globOf(exclusion)}`);
  return addLines(TEMPLATE, commands);
};

function hatch(project: Packaged): Artifact[] {
  const hasOwnFile = settingsOf(project, "hatch.toml")("build") !== undefined;
  const [file, build] = hasOwnFile ? ["hatch.toml", ["build"]] : [PROJECT, ["tool", "hatch", "build"]];
  const setting = settingsOf(project, file);

  // A key of the target replaces the same key of the whole build, so ours join the list that is in force.
  const target = [...build, "targets", "sdist"];
  const inForce = (key: string): string[] =>
    setting(...target, key) === undefined && setting(...build, key) !== undefined ? [...build, key] : [...target, key];

  const chosen = ["include", "only-include", "packages"].flatMap((key) => textsOf(setting(...inForce(key))));
  const taken = takenBy(project.exclusions, namedBy(chosen.length > 0 ? chosen : ["**"], { anywhere: true }));
  return addToList(file, inForce("exclude"), taken.map(rooted));
}
