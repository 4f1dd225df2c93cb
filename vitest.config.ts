import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/clients/**"],
    globalSetup: ["test/support/build.ts"],
    // Loading the source anew for each file would take longer than most files' tests.
    isolate: false,
    setupFiles: ["test/support/reset.ts"],
    // Every Node that a test starts would parse these certificates, which doubles its start-up. Only npm needs them.
    env: { NODE_EXTRA_CA_CERTS: "", REGISTRY_CERTIFICATES: process.env.NODE_EXTRA_CA_CERTS ?? "" },
    // Vitest leaves one core free, which on two cores would run one file at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Most tests start real processes in real repositories.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
