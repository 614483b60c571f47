export type System = 'linux' | 'darwin' | 'win32';

export interface KnownBrowser {
  name: string;
  title: string;
  /** Linux: commands on PATH, then fixed paths. macOS: below an Applications folder. Windows: below a program folder. */
  programs: Record<System, string[]>;
  /** Its data folder below the configuration folder; on Windows, its key below `HKCU\Software`. */
  data: Record<System, string>;
  /** Linux: the folder of managed policies. macOS: the preference domain. Windows: the key below `Software\Policies`. */
  policies: Record<System, string>;
}

/** In order of preference. */
export const KNOWN_BROWSERS: KnownBrowser[] = [
  {
    name: 'chrome',
    title: 'Chrome',
    programs: {
      linux: ['google-chrome', 'google-chrome-stable', '/opt/google/chrome/chrome'],
      darwin: ['Google Chrome.app/Contents/MacOS/Google Chrome'],
      win32: ['Google\\Chrome\\Application\\chrome.exe'],
    },
    data: { linux: 'google-chrome', darwin: 'Google/Chrome', win32: 'Google\\Chrome' },
    policies: { linux: '/etc/opt/chrome/policies/managed', darwin: 'com.google.Chrome', win32: 'Google\\Chrome' },
  },
  {
    name: 'chromium',
    title: 'Chromium',
    programs: {
      linux: ['chromium', 'chromium-browser'],
      darwin: ['Chromium.app/Contents/MacOS/Chromium'],
      win32: ['Chromium\\Application\\chrome.exe'],
    },
    data: { linux: 'chromium', darwin: 'Chromium', win32: 'Chromium' },
    policies: { linux: '/etc/chromium/policies/managed', darwin: 'org.chromium.Chromium', win32: 'Chromium' },
  },
  {
    name: 'edge',
    title: 'Edge',
    programs: {
      linux: ['microsoft-edge', 'microsoft-edge-stable', '/opt/microsoft/msedge/msedge'],
      darwin: ['Microsoft Edge.app/Contents/MacOS/Microsoft Edge'],
      win32: ['Microsoft\\Edge\\Application\\msedge.exe'],
    },
    data: { linux: 'microsoft-edge', darwin: 'Microsoft Edge', win32: 'Microsoft\\Edge' },
    policies: { linux: '/etc/opt/edge/policies/managed', darwin: 'com.microsoft.Edge', win32: 'Microsoft\\Edge' },
  },
  {
    name: 'brave',
    title: 'Brave',
    programs: {
      linux: ['brave-browser', 'brave', '/opt/brave.com/brave/brave'],
      darwin: ['Brave Browser.app/Contents/MacOS/Brave Browser'],
      win32: ['BraveSoftware\\Brave-Browser\\Application\\brave.exe'],
    },
    data: {
      linux: 'BraveSoftware/Brave-Browser',
      darwin: 'BraveSoftware/Brave-Browser',
      win32: 'BraveSoftware\\Brave-Browser',
    },
    policies: { linux: '/etc/brave/policies/managed', darwin: 'com.brave.Browser', win32: 'BraveSoftware\\Brave' },
  },
];

/** The facts about a computer that decide where things are, so that every system can be tested on any. */
export interface Machine {
  system: System;
  userHome: string;
  variables: Record<string, string | undefined>;
}
