import { afterEach, vi } from "vitest";

// Vitest's own options for this act before each test, which is too late for a file that reads PATH as it is loaded.
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  vi.useRealTimers();
});
