import type { System } from './known-browsers.ts';

export interface LaunchFacts {
  system: System;
  headless: boolean;
  /** A `foreign` profile was made by a browser that Rote did not launch. */
  profile: 'temporary' | 'own' | 'foreign';
  isRoot: boolean;
}

/** Puppeteer's defaults suit tests. A person browses in these windows, so their protections stay on. */
const FOR_TESTS = [
  '--enable-automation',
  '--disable-client-side-phishing-detection',
  '--disable-prompt-on-repost',
  '--disable-infobars',
];

/** With these a browser cannot decrypt the cookies that it stored with the system's key, and deletes them. */
const NO_KEYCHAIN = ['--use-mock-keychain', '--password-store=basic'];

/** Started by an administrator, Chrome and Edge would launch themselves anew and lose the pipe. */
const NO_RELAUNCH = ['--do-not-de-elevate', '--edge-skip-compat-layer-relaunch'];

/** The address bar's popups are web pages, loaded at the start. They take half the work of a launch. */
export const NO_ADDRESS_POPUPS = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup';

/** What Rote adds to Puppeteer's flags, and which of those it drops. */
export function launchFlags({ system, headless, profile, isRoot }: LaunchFacts): {
  added: string[];
  dropped: string[];
} {
  return {
    added: [
      '--window-size=1280,900',
      '--no-default-browser-check',
      '--disable-component-update',
      '--hide-crash-restore-bubble',
      ...(headless ? [NO_ADDRESS_POPUPS] : []),
      // Without this, Chrome drops session cookies at exit, and most logins with them.
      ...(profile === 'temporary' ? [] : ['--restore-last-session']),
      // Chrome refuses to start as root with its sandbox on.
      ...(isRoot ? ['--no-sandbox'] : []),
      ...(system === 'win32' ? NO_RELAUNCH : []),
    ],
    dropped: [
      ...FOR_TESTS,
      ...(headless ? [] : ['--disable-popup-blocking']),
      ...(profile === 'foreign' ? NO_KEYCHAIN : []),
    ],
  };
}
