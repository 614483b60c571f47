import type { BrowserHandle } from '../../browser/handle.ts';
import type { ToolContext } from '../definition.ts';
import { checkOffered } from '../learned-tools.ts';

const REMEMBERED_CLIENTS = 200;

/** Where each client last opened a page, so that its next step goes to the same browser. */
const places = new Map<string, { app: { url: string }; profile: string }>();

/** The browser for a page: that of the app which serves it, where one does. */
export async function browserForPage(url: string, context: ToolContext): Promise<BrowserHandle> {
  const { store, browsers } = context;
  const known = await store.findApp(url);
  if (known) checkOffered(known.app.name, context);
  return known ? browsers.forApp(known) : browsers.forUrl(url);
}

export function lessonBrowser({ browsers, call }: ToolContext): Promise<BrowserHandle> {
  const place = places.get(call.client);
  return place ? browsers.forApp(place) : browsers.forUrl();
}

/** Whether the client has used a page tool. Finding out from the browser might start one. */
export function mayHaveLesson({ call }: ToolContext): boolean {
  return places.has(call.client);
}

export function noteLesson(url: string, { profile }: BrowserHandle, { call }: ToolContext): void {
  places.delete(call.client);
  places.set(call.client, { app: { url }, profile });
  const [oldest = ''] = places.keys();
  if (places.size > REMEMBERED_CLIENTS) places.delete(oldest);
}
