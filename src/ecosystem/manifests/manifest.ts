/** What a project's own manifest declares. */
export interface ProjectManifest {
  file: string;
  name?: string;
  /** What other code imports it by, where that is not its name. */
  importPath?: string;
  /** Of every kind, in lower case. */
  dependencies: string[];
  /** Those that production installs by name, for the formats that tell them apart. */
  production?: string[];
  /** Globs of the folders that it builds with itself, for a format that is code. */
  members?: string[];
  /** What a stack's commands may name as `{name}`, such as a preset. */
  values?: Record<string, string | undefined>;
  /** Those only in an extra, or a group for tests or docs. They do not say what the project is built with. */
  incidental?: string[];
  /** The names of its optional sets of dependencies. */
  extras?: string[];
  /** The whole document, for the formats that are data and not code. */
  data?: unknown;
}

export type ManifestReader = (text: string, file: string) => Omit<ProjectManifest, "file">;
