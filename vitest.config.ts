import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/clients/**"],
    globalSetup: ["test/support/build.ts"],
    // Most tests start real processes in real repositories.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
