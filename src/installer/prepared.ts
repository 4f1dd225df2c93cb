/**
 * What the build has parsed, validated and compiled of the package's own files, which is otherwise a third of a run. The build
 * replaces this module. Each result is keyed by its source text, so a file that was edited since is simply not here.
 */
export const PREPARED_PROFILES: ReadonlyMap<string, string> = new Map();
export const PREPARED_PRESETS: ReadonlyMap<string, string> = new Map();
export const PREPARED_TEMPLATES: ReadonlyMap<string, () => TemplateSpecification> = new Map();
