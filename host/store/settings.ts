import { join } from 'node:path';
import type { Library, PinnedTool } from '../../shared/protocol/library.ts';
import { parseWebUrl } from '../../shared/recipe/app.ts';
import { cachedByFile, conform, readStored, writeStored } from '../files/json-file.ts';
import { pinnedToolSchema, type Settings, settingsSchema } from '../files/schemas.ts';
import type { Changes } from './changes.ts';

type SettingsStore = Pick<
  Library,
  'allowedOrigins' | 'allowOrigin' | 'revokeOrigin' | 'pinnedTools' | 'pinTool' | 'unpinTool'
>;

export function openSettings(home: string, changes: Changes): SettingsStore {
  const path = join(home, 'settings.json');
  const readCached = cachedByFile((file) => readStored(file, settingsSchema));
  const read = async (): Promise<Settings> => (await readCached(path)) ?? settingsSchema.parse({});
  const update = (change: (settings: Settings) => Partial<Settings>): Promise<void> =>
    changes.make('settings', async () => {
      const settings = (await readStored(path, settingsSchema)) ?? settingsSchema.parse({});
      await writeStored(path, { ...settings, ...change(settings) });
    });

  return {
    allowedOrigins: async (): Promise<string[]> => (await read()).allowedOrigins,
    allowOrigin: (origin: string): Promise<void> =>
      update(({ allowedOrigins }) => ({
        allowedOrigins: [...new Set([...allowedOrigins, parseWebUrl(origin).origin])],
      })),
    revokeOrigin: (origin: string): Promise<void> =>
      update(({ allowedOrigins }) => ({
        allowedOrigins: allowedOrigins.filter((other) => other !== parseWebUrl(origin).origin),
      })),
    pinnedTools: async (): Promise<PinnedTool[]> => (await read()).pinnedTools,
    pinTool: (tool: PinnedTool): Promise<void> =>
      update(({ pinnedTools }) => ({
        pinnedTools: [
          ...without(pinnedTools, tool.origin, tool.name),
          conform(pinnedToolSchema, tool, 'The tool to pin', 'Pin it from the side panel.'),
        ],
      })),
    unpinTool: (origin: string, name: string): Promise<void> =>
      update(({ pinnedTools }) => ({ pinnedTools: without(pinnedTools, origin, name) })),
  };
}

function without(tools: PinnedTool[], origin: string, name: string): PinnedTool[] {
  return tools.filter((tool) => tool.origin !== origin || tool.name !== name);
}
