import * as z from "zod/mini";
import { errorCode, HarnessError } from "../../../project/errors.ts";
import { offerFor } from "../../../runtime/mcp/index.ts";
import { wholeNumber } from "../../../runtime/records/fields.ts";
import { actWith, option, toggle } from "../../command.ts";
import { serveHttp, serveStdio } from "../../entries/mcp.ts";
import { print } from "../../output.ts";
import type { Registrar } from "../../program.ts";
import { proCommand } from "./command.ts";

const DEFAULT_PORT = 3845;

const flags = z.object({
  http: toggle("serve Streamable HTTP on 127.0.0.1, and not stdio"),
  port: option(
    "--port <number>",
    `the port, which implies --http; 0 takes a free one (default ${DEFAULT_PORT})`,
    z.optional(wholeNumber(0, 65_535)),
  ),
});

export const mcpCommand: Registrar = (program, context) => {
  const command = proCommand(program, "mcp", "Serve the gates, specs and records to an MCP client");

  actWith(command, context, flags, async ({ http, port: named }) => {
    const { root } = context.project();
    const port = named ?? DEFAULT_PORT;

    if (!http && named === undefined) return serveStdio(offerFor(root));

    try {
      print(`Listening on ${await serveHttp(offerFor(root), port)}`);
    } catch (error) {
      if (errorCode(error) !== "EADDRINUSE") throw error;
      throw new HarnessError(`port ${port} is in use`, {
        remedy: "Choose another with --port, or 0 for a free one.",
      });
    }
  });
};
