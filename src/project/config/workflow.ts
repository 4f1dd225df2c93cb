import * as z from "zod/mini";
import { described } from "../schema.ts";

export const DEFAULT_VERIFY_SECONDS = 600;

export const workflowFields = {
  riskyPaths: described(
    "A task that changes a file matching one of these globs is high-risk, whatever lane it was given.",
    z._default(z.array(z.string().check(z.minLength(1))), () => ["**/auth/**", "**/migrations/**", "**/db/migrate/**"]),
  ),
  verifyTimeoutSeconds: described(
    `How long verify lets each command run. The default is ${DEFAULT_VERIFY_SECONDS}.`,
    z.optional(z.number().check(z.gte(1), z.lte(86_400))),
  ),
};
