import { LOGIN, type RealApp, requestJson, type Server, type Snapshot } from './real-app.ts';

const PARTS = ['getHTML', 'getRevisionsCount', 'getChatHistory', 'listSavedRevisions'];

export async function etherpadApi<Data>(
  { origin }: Server,
  method: string,
  padID: string = '',
  more: Record<string, string> = {},
): Promise<Data> {
  const query = new URLSearchParams({ apikey: LOGIN.password, padID, ...more });
  return (await requestJson<{ data: Data }>(`${origin}/api/1.2.15/${method}?${query}`)).data;
}

export const etherpad: RealApp = {
  name: 'etherpad',
  launcher: 'etherpad',
  startPath: '/p/team-meeting',
  ready: 'iframe[name=ace_outer]',
  async snapshot(server: Server): Promise<Snapshot> {
    const snapshot: Snapshot = {};
    for (const pad of (await etherpadApi<{ padIDs: string[] }>(server, 'listAllPads')).padIDs)
      for (const part of PARTS) snapshot[`pad ${pad} ${part}`] = await etherpadApi(server, part, pad);
    return snapshot;
  },
};
