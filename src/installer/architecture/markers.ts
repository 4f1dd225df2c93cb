import type { Layer } from "../../project/config/architecture.ts";
import type { Language } from "../../runtime/source/scan.ts";

/** A name that says which layer code is in. */
export interface Marker {
  layer: Layer;
  name: RegExp;
  /** The languages in which the name means that, where it is not all of them. */
  only?: Language[];
}

export const MOBILE: Language[] = ["dart", "kotlin", "swift"];

export const FOLDER_MARKERS: Marker[] = [
  { layer: "presentation", name: /^(?:controllers?|presentation|endpoints|views|pages|screens)$/i },
  // In Go the routes package is where repositories, services and handlers are put together.
  { layer: "presentation", name: /^router?s$/, only: ["javascript", "python", "rust", "kotlin"] },
  { layer: "presentation", name: /^(?:components|resolvers)$/i, only: ["javascript"] },
  { layer: "presentation", name: /^(?:handlers?|delivery|rest)$/, only: ["go", "rust"] },
  { layer: "presentation", name: /^ui$/i, only: MOBILE },
  { layer: "logic", name: /^(?:services?|use[-_]?cases?|interactors?|business|logic)$/i },
  { layer: "data", name: /^(?:repository|repositories|repos?|daos?|dal|persistence)$/i },
  // Elsewhere such a folder holds the session that routes ask for, or migrations, or static data.
  { layer: "data", name: /^(?:db|database)$/i, only: ["javascript"] },
  { layer: "data", name: /^data$/i, only: [...MOBILE, "csharp"] },
];

const CLASS_PER_FILE: Language[] = ["java", "kotlin", "csharp", "php", "swift"];
const SNAKE_CASE: Language[] = ["python", "rust", "ruby", "dart"];

/** Each pattern matches the end of a file's name, less its extension. A match from the start is the whole name. */
export const FILE_MARKERS: Marker[] = [
  { layer: "presentation", name: /\.(?:controller|resolver)$/, only: ["javascript"] },
  { layer: "logic", name: /\.(?:service|use-?case)$/, only: ["javascript"] },
  { layer: "data", name: /\.(?:repository|repo|dao)$/, only: ["javascript"] },
  { layer: "presentation", name: /(?<=.)Controller$/, only: CLASS_PER_FILE },
  { layer: "logic", name: /(?<=.)(?:Service(?:Impl)?|UseCase)$/, only: CLASS_PER_FILE },
  { layer: "data", name: /(?<=.)(?:Repository(?:Impl)?|Dao)$/, only: CLASS_PER_FILE },
  { layer: "presentation", name: /_controller$/, only: SNAKE_CASE },
  { layer: "presentation", name: /^(?:controllers?|views|routes|router)$/, only: ["python", "rust"] },
  { layer: "logic", name: /_(?:service|use_?case)$|^services?$/, only: SNAKE_CASE },
  { layer: "data", name: /_(?:repository|dao)$|^(?:repository|repositories|crud)$/, only: SNAKE_CASE },
];

export function findMarker(markers: Marker[], name: string, language: Language): Marker | undefined {
  return markers.find((marker) => (marker.only?.includes(language) ?? true) && marker.name.test(name));
}
