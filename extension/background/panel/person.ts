import type { Call } from '../../../shared/protocol/call.ts';
import { originOf } from '../../../shared/recipe/app.ts';
import type { Background } from '../background.ts';

/** A call that the person made by a click in the popup or the side panel. */
export function personCall(overrides: Partial<Pick<Call, 'signal' | 'progress'>> = {}): Call {
  return {
    client: 'side-panel',
    clientName: 'the side panel',
    by: 'person',
    signal: new AbortController().signal,
    progress: (): void => undefined,
    ask: async (): Promise<undefined> => undefined,
    ...overrides,
  };
}

/** The person's own tab on an origin, preferably the one in front. It may hold a login in its `sessionStorage`. */
export async function personTab({ runtime }: Background, url: string): Promise<string | undefined> {
  const origin = originOf({ url });
  const tabs = (await runtime.driver.listTabs()).filter((tab) => !tab.own && tab.url.startsWith(`${origin}/`));
  return (tabs.find((tab) => tab.active) ?? tabs[0])?.id;
}
