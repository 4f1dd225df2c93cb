import { parseToml } from "../../project/toml.ts";
import { field } from "../fields.ts";
import { dartAnalyzerSkips, mixSkips, pintSkips } from "./skipped-files.ts";
import type { FilePlace, Tool } from "./tool.ts";

const RUBY = /\.(rb|rake)$/i;

/** As `cargo fmt` passes it: https://doc.rust-lang.org/cargo/reference/manifest.html#the-edition-field */
function rustEdition({ config, readAbove }: FilePlace): string {
  const manifests = [config, ...readAbove("Cargo.toml")].map((text) => parseToml(text, "Cargo.toml"));
  const own = field(manifests[0], "package", "edition") ?? "2015";
  if (typeof own === "string") return own;

  const inherited = manifests.map((manifest) => field(manifest, "workspace", "package", "edition")).find(Boolean);
  return String(inherited ?? "2021");
}

export const OTHER_TOOLS: Tool[] = [
  {
    id: "gofmt",
    docs: "https://pkg.go.dev/cmd/gofmt",
    configs: [{ name: "go.mod" }],
    format: {
      files: /\.go$/,
      args: ["-w"],
      settings: { switches: "-s" },
      // `go fmt ./...` passes over these folders: https://pkg.go.dev/cmd/go#hdr-Package_lists_and_patterns
      skips: ({ file }) => /(^|\/)(testdata|vendor|[._][^/]*)\//.test(file),
    },
    writeForm: "gofmt (.* )?-[a-z]?w|go fmt",
  },
  {
    id: "rustfmt",
    docs: "https://rust-lang.github.io/rustfmt/",
    configs: [{ name: "Cargo.toml", text: /^\s*\[package\]/m }],
    format: {
      files: /\.rs$/,
      args: (place) => ["--edition", rustEdition(place)],
      settings: { commands: ["cargo fmt", "rustfmt"], withValue: "--config --config-path" },
      // Given a path, it also rewrites every module that the file declares.
      filter: true,
    },
    writesByDefault: "rustfmt|cargo( \\+\\S+)? fmt",
  },
  {
    id: "rubocop",
    docs: "https://docs.rubocop.org/",
    configs: [{ name: ".rubocop.yml" }],
    format: {
      files: RUBY,
      args: ["--fix-layout", "--force-exclusion", "--format", "quiet"],
      settings: { withValue: "-c --config" },
    },
    lint: {
      files: RUBY,
      args: ["--force-exclusion", "--format", "emacs"],
      settings: { withValue: "-c --config --only --except" },
      crashStatus: 2,
    },
    writeForm: "rubocop (.* )?-[aAx]",
  },
  {
    id: "pint",
    docs: "https://laravel.com/docs/pint",
    configs: [{ name: "composer.json", text: /"laravel\/pint"/ }],
    installedIn: "vendor/bin",
    format: { files: /\.php$/i, args: [], settings: { withValue: "--config --preset" }, skips: pintSkips },
    writesByDefault: "pint",
  },
  {
    id: "dart",
    docs: "https://dart.dev/tools/dart-tool",
    configs: [{ name: "pubspec.yaml" }],
    format: {
      files: /\.dart$/,
      args: ["format"],
      settings: { commands: ["dart format"], withValue: "-l --line-length --page-width" },
    },
    lint: {
      files: /\.dart$/,
      args: ["analyze"],
      configs: [{ name: "analysis_options.yaml" }],
      skips: dartAnalyzerSkips,
    },
    writesByDefault: "dart format",
    // `--set-exit-if-changed` only changes the exit code, and the files are still written.
    writeForm: "dart format(?!.* (-o|--output)[ =](none|show)( |$))|dart fix(?! --dry-run)",
  },
  {
    id: "swiftformat",
    docs: "https://github.com/nicklockwood/SwiftFormat",
    configs: [{ name: ".swiftformat" }],
    format: {
      files: /\.swift$/,
      args: ["--quiet"],
      settings: { withValue: "--config --swiftversion --indent --maxwidth --disable" },
    },
    writesByDefault: "swiftformat",
  },
  {
    id: "swiftlint",
    docs: "https://realm.github.io/SwiftLint/",
    configs: [{ name: ".swiftlint.yml" }],
    lint: {
      files: /\.swift$/,
      args: ["lint", "--quiet", "--force-exclude"],
      settings: { withValue: "--config" },
      saysSkipped: /No lintable files found/,
    },
  },
  {
    id: "clang-format",
    docs: "https://clang.llvm.org/docs/ClangFormat.html",
    configs: [{ name: ".clang-format" }],
    format: { files: /\.(c|cc|cpp|h|hpp)$/i, args: ["-i"], settings: { withValue: "--style" } },
    writeForm: "clang-format (.* )?-[a-z]?i",
  },
  {
    id: "mix",
    docs: "https://hexdocs.pm/mix/Mix.Tasks.Format.html",
    configs: [{ name: ".formatter.exs" }],
    format: { files: /\.exs?$/, args: ["format"], skips: mixSkips, runsBeside: "mix.exs" },
    writesByDefault: "mix format",
  },
];
