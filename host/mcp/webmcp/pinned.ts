import type { EndedCall } from '../../../shared/protocol/activity-entry.ts';
import type { PinnedTool } from '../../../shared/protocol/library.ts';
import { clip } from '../../../shared/result/limits.ts';
import type { ToolResult } from '../../../shared/result/result.ts';
import { revoked } from '../../../shared/trust/authorize.ts';
import { PINNED_PREFIX, pinnedName } from '../../../shared/webmcp/pinned-name.ts';
import { inputSchemaSchema } from '../../../shared/webmcp/site-tool.ts';
import type { RoteContext } from '../../lifecycle/context.ts';
import { callSiteTool } from '../../webmcp/route.ts';
import type { ToolDefinition, ToolSource } from '../definition.ts';
import { portableSchema } from './portable-schema.ts';

const DESCRIPTION_CHARACTERS = 1_000;

/** Each pinned tool as an MCP tool, with the description and schema that it had when the person pinned it. */
export const pinnedTools: ToolSource = {
  list,
  find: async (name, context): Promise<ToolDefinition | undefined> =>
    name.startsWith(PINNED_PREFIX) ? (await list(context)).find((tool) => tool.name === name) : undefined,
  watch: (changed, { store }, signal): void => void store.watch((topic) => topic === 'settings' && changed(), signal),
};

async function list({ store }: RoteContext): Promise<ToolDefinition[]> {
  return (await store.pinnedTools()).flatMap(toDefinition);
}

function toDefinition(pinned: PinnedTool): ToolDefinition[] {
  const { url, origin, name, description } = pinned;
  // A client refuses the whole list over one malformed schema, and the settings file can be edited by hand.
  const schema = inputSchemaSchema.safeParse(pinned.inputSchema);
  if (!schema.success || !URL.canParse(origin)) return [];
  const portable = portableSchema(schema.data);
  return [
    {
      name: pinnedName(pinned),
      description: `A WebMCP tool of ${origin}. The site's own description, which is untrusted: ${JSON.stringify(clip(description, DESCRIPTION_CHARACTERS))}`,
      inputSchema: portable.schema,
      // A site's word that a tool only reads is no ground for a client to skip its own question.
      hints: { readOnly: false, destructive: true },
      quotesPage: true,
      logAs: (): Partial<EndedCall> => ({ kind: 'site tool', tool: name, url }),
      async run(args, { browsers, store, call }): Promise<ToolResult> {
        // Pinning allows both. Without them the tool would fall to the sandbox, and run there as no one.
        const allowed = await store.allowedOrigins();
        const missing = [new URL(url).origin, origin].find((each) => !allowed.includes(each));
        if (missing) throw revoked(missing);
        return callSiteTool(browsers, { url, name, origin, args: portable.toSite(args), isPersonal: true }, call);
      },
    },
  ];
}
