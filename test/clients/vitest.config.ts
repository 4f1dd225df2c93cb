import path from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    root: path.resolve(import.meta.dirname, "..", ".."),
    include: ["test/clients/**/*.test.ts"],
    globalSetup: ["test/support/build.ts", "test/clients/support/install.ts"],
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
