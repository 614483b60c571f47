import { TEST_BROWSER_ARGS } from '../support/browser.ts';
import type { McpClient } from '../support/mcp.ts';
import type { Site } from '../support/site.ts';

/** A release's archive holds its apps' origins, so these are fixed. `argumentsToReach` maps them to a test's server. */
export const NOTES_URL = 'http://notes.test/';
export const UNFINISHED_URL = 'http://unfinished.test/';

export function argumentsToReach({ origin }: Site): string[] {
  const rule = `--host-resolver-rules=MAP *.test ${new URL(origin).host}, `;
  return TEST_BROWSER_ARGS.map((argument) => argument.replace('--host-resolver-rules=', rule));
}

export function sandboxOn(site: Site) {
  return { BROWSER_MODE: 'headless', DATA_MODE: 'sandbox', CHROME_ARGS: argumentsToReach(site).join(' ') };
}

/** The calls whose results an archive keeps, to compare with today. They need a fresh notes app. */
export async function workOnNotes(client: McpClient, prefix = '') {
  return [
    await client.call(`${prefix}list_notes`),
    await client.call(`${prefix}create_note`, { title: 'Oil the gate' }),
    await client.call(`${prefix}get_note`, { id: '3' }),
    await client.call(`${prefix}delete_note`, { title: 'Water the ferns' }),
    await client.call(`${prefix}list_notes`, { limit: 1 }),
  ];
}
