// The entry of runtime.mjs: all that a generated server's own files import.
export { builders } from '../host/generate/builders.ts';
export { run } from '../host/mcp/generated/commands.ts';
export { main } from '../host/mcp/generated/main.ts';
