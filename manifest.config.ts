import { defineManifest } from '@crxjs/vite-plugin';
import { contentScripts } from './extension/content/scripts.ts';
import { EXTENSION_KEY } from './shared/bridge/extension-id.ts';
import { VERSION } from './shared/bridge/messages.ts';

/** Each permission with its reason. The docs list them from here. */
export const PERMISSIONS = {
  debugger: 'Reads pages and gives them trusted clicks and keys, and holds back writes while learning.',
  nativeMessaging: 'Reaches the native host, which stores apps and passes on calls from MCP clients.',
  tabs: "Finds the tab that an app is open in, and opens Rote's own background tabs.",
  tabGroups: "Keeps Rote's own tabs together in one labelled group.",
  scripting:
    "Works in tabs that were open before the extension was installed, and removes a password manager's menu that would end the debugging.",
  declarativeNetRequest: "Keeps a rehearsal's writes blocked even if the debugger is detached.",
  storage: "Remembers the profile's id, and which tabs are rehearsing.",
  sidePanel: 'Shows progress, drafts and questions.',
  notifications: 'Tells you when a tool waits for your answer.',
  alarms: 'Restarts the service worker after the browser has ended it.',
  webNavigation: "Follows a tab's frames, to keep its WebMCP tools and the badge current.",
} as const;

export const HOST_PERMISSIONS = {
  '<all_urls>': 'Any site can be learned, and any site can declare WebMCP tools.',
} as const;

const icons = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `extension/icons/icon-${size}.png`]));

export default defineManifest({
  manifest_version: 3,
  name: 'Rote',
  description: 'Learns a web app once and turns it into MCP tools that run in one call.',
  version: VERSION,
  key: EXTENSION_KEY,
  minimum_chrome_version: '125',
  icons,
  action: { default_title: 'Rote', default_popup: 'extension/popup/index.html', default_icon: icons },
  side_panel: { default_path: 'extension/sidepanel/index.html' },
  background: { service_worker: 'extension/background/index.ts', type: 'module' },
  content_scripts: contentScripts,
  permissions: Object.keys(PERMISSIONS) as (keyof typeof PERMISSIONS)[],
  host_permissions: Object.keys(HOST_PERMISSIONS),
});
