import * as z from "zod/mini";
import { errorCode, HarnessError } from "../../../project/errors.ts";
import { wholeNumber } from "../../../runtime/records/fields.ts";
import { print } from "../../output.ts";
import type { Registrar } from "../../program.ts";
import { parseFlags, proCommand, proProject } from "./command.ts";

const DEFAULT_PORT = 3845;

export const mcpCommand: Registrar = (program, context) => {
  proCommand(program, "mcp", "Serve the gates, specs and records to an MCP client")
    .option("--http", "serve Streamable HTTP on 127.0.0.1, and not stdio")
    .option("--port <number>", `the port, which implies --http; 0 takes a free one (default ${DEFAULT_PORT})`)
    .action(async (flags: { http?: boolean; port?: string }) => {
      const { root } = proProject(context);
      const { port } = parseFlags(z.object({ port: z.prefault(wholeNumber(0, 65_535), DEFAULT_PORT) }), flags);

      const { offerFor } = await import("../../../runtime/mcp/index.ts");
      const { serveHttp, serveStdio } = await import("../../entries/mcp.ts");
      if (!flags.http && flags.port === undefined) return serveStdio(offerFor(root));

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
