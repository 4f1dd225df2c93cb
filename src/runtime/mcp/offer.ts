export interface McpTool {
  name: string;
  description: string;
  /** A JSON Schema. */
  inputSchema: { type: "object" };
  /** A throw reaches the client as a failed call, with its message and remedy. */
  call(input: unknown): Promise<Record<string, unknown>>;
}

export interface McpResource {
  uri: string;
  name: string;
  description: string;
  mimeType: string;
  read(): string;
}

/** All that the server gives its clients, as plain records: the SDK is in a bundle of its own. */
export interface McpOffer {
  name: string;
  version: string;
  tools: readonly McpTool[];
  resources: readonly McpResource[];
}
