import { type Phrases, saysAny } from "../arguments.ts";
import type { Command } from "../effect.ts";
import { onCommand, type Rule } from "./rule.ts";

const PUBLISHING: Phrases = {
  "npm pnpm bun": ["publish|unpublish|pub", "recursive publish"],
  yarn: ["publish", "npm publish", "workspace * publish", "workspace * npm publish", "workspaces ** publish"],
  "lerna changeset changesets jsr deno vsce ovsx uv poetry pdm hatch flit rye maturin wasm-pack conan": ["publish"],
  "np semantic-release release-it clean-publish publish-module publish-script publish-psresource": [""],
  nx: ["release publish"],
  "twine anaconda cabal stack luarocks": ["upload"],
  "setup.py": ["** upload"],
  cargo: ["publish|yank", "workspaces|ws publish", "release -x|--execute"],
  gem: ["push|yank"],
  rake: ["release"],
  "nuget choco helm": ["push"],
  dotnet: ["nuget push|delete"],
  "mvn mvnw": ["** deploy|deploy:*|release:perform"],
  "gradle gradlew sbt": [
    "** publish|*:publish|publishSigned|publishPlugins|*publishTo[SC]*|*publish*MavenCentral*|*publish*Repository",
  ],
  "dart flutter": ["pub publish"],
  "mix rebar3": ["hex.publish", "hex publish"],
  pod: ["trunk push"],
  goreleaser: ["release"],
};

/** Other ways to say `--dry-run`. */
const TRIALS: Phrases = {
  "cargo dart flutter": ["-n"],
  "np semantic-release release-it goreleaser": ["-d|--preview|--snapshot|--version"],
  "gradle gradlew": ["-m"],
};

function publishes(command: Command): boolean {
  return (
    saysAny(command, PUBLISHING) &&
    !saysAny(command, TRIALS) &&
    command.variables.get("npm_config_dry_run")?.[0] !== "true"
  );
}

export const publishRules: Rule[] = [
  {
    id: "publish",
    summary: "publishes a package or withdraws one",
    advice:
      "A release is public and final. Check it with `--dry-run` or a pack command, and leave it to a person or CI.",
    matches: onCommand(publishes),
  },
];
