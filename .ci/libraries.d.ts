// A subject is installed only where its adapter runs.
declare module "@ai-sdk/*";
declare module "@mastra/*";
declare module "@modelcontextprotocol/*";
declare module "ai";
declare module "ai/*";
