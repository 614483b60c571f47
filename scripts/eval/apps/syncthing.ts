import { LOGIN, type RealApp, requestJson, type Server, type Snapshot } from './real-app.ts';

interface Config {
  folders: { id: string; label: string; paused: boolean; rescanIntervalS: number }[];
  devices: { deviceID: string; name: string; paused: boolean }[];
}

export function configOf({ origin }: Server): Promise<Config> {
  return requestJson(`${origin}/rest/config`, { headers: { 'x-api-key': LOGIN.password } });
}

export const syncthing: RealApp = {
  name: 'syncthing',
  launcher: 'syncthing',
  startPath: '/',
  ready: '#folders .panel-title',
  async snapshot(server: Server): Promise<Snapshot> {
    const { folders, devices, ...settings } = await configOf(server);
    return Object.fromEntries([
      ...folders.map((folder) => [`folder ${folder.id}`, folder]),
      ...devices.map((device) => [`device ${device.deviceID}`, device]),
      ...Object.entries(settings).map(([part, values]) => [`settings ${part}`, values]),
    ]);
  },
};
