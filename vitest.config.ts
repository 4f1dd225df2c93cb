import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/clients/**"],
    globalSetup: ["test/support/build.ts"],
    // Vitest leaves one core free, which on two cores would run one file at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Most tests start real processes in real repositories.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
