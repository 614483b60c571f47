import browser from 'webextension-polyfill';
import type { LiveState } from './api.ts';

export function publish(state: Partial<LiveState>): Promise<void> {
  return browser.storage.session.set(state);
}

export function announceChange(): void {
  void publish({ revision: crypto.randomUUID() });
}
