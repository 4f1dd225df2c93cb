#!/usr/bin/env node
// Becomes the create-harness command.
import path from "node:path";
import { createLoader, requireModernNode } from "../loader.ts";

const args = process.argv.slice(2);
requireModernNode(args);

const load = createLoader({
  bundles: path.join(__dirname, "runtime"),
  caches: path.join(__dirname, "cache"),
  cachesFromSecondRun: true,
  args,
  require,
});

// Flags and paths name no command, so with nothing else this is an install.
const isInstall = args.every(
  (word) => (word.startsWith(".") || word.startsWith("-") || path.isAbsolute(word)) && !/^(--help$|-\w*h)/.test(word),
);
load(isInstall ? "install" : "package").run(args, process.cwd());
