export interface ErrorDetails {
  /** Relative to the repository where it can be. */
  file?: string;
  line?: number;
  remedy?: string;
}

/** Bad usage, bad input, or a job that could not run. The CLI prints it without a stack trace and exits 2. */
export class HarnessError extends Error {
  override readonly name = "HarnessError";
  readonly details: ErrorDetails;

  constructor(message: string, details: ErrorDetails = {}) {
    super(message);
    this.details = details;
  }
}

/** Goes by name, because each vendored bundle has its own copy of the class. */
export function isHarnessError(error: unknown): error is HarnessError {
  return error instanceof Error && error.name === "HarnessError";
}

/** The place and the cause on one line, and the remedy on the next. */
export function describeError(error: unknown): string {
  if (!isHarnessError(error)) return error instanceof Error ? error.message : String(error);

  const { file, line, remedy } = error.details;
  const place = file === undefined ? "" : `${file}${line === undefined ? "" : `:${line}`}: `;
  return `${place}${error.message}${remedy === undefined ? "" : `\n${remedy}`}`;
}

/** The `code` of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Whether a system error says that there is nothing at the path. */
export function isAbsent(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "");
}

/** The result of `work`, or of `recover` where the input is bad. Any other failure is still thrown. */
export function recovering<T>(work: () => T, recover: (error: HarnessError) => NoInfer<T>): T {
  try {
    return work();
  } catch (error) {
    if (isHarnessError(error)) return recover(error);
    throw error;
  }
}

export function noHarness(): HarnessError {
  return new HarnessError("there is no harness in this repository", { remedy: "Run create-harness to install one." });
}

/** Refuses a stored file that a later release wrote. */
export function assertKnownVersion(file: string, found: unknown, known: number): void {
  if (typeof found !== "number" || found <= known) return;

  throw new HarnessError(`its format is version ${found}, and this create-harness knows versions up to ${known}`, {
    file,
    remedy: "Run a newer create-harness.",
  });
}
