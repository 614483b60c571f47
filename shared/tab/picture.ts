import type { Protocol } from 'devtools-protocol';
import type { Tab } from './tab.ts';
import { within } from './waiting.ts';

/** A JPEG in base64, or undefined where none came in time. */
export async function capture(
  tab: Tab,
  options: Pick<Protocol.Page.CaptureScreenshotRequest, 'quality' | 'clip'>,
  timeoutMs: number,
): Promise<string | undefined> {
  // The browser draws a background tab only while something films it.
  await tab.send('Page.startScreencast', { maxWidth: 16, maxHeight: 16 });
  try {
    return (await within(tab.send('Page.captureScreenshot', { format: 'jpeg', ...options }), timeoutMs))?.data;
  } finally {
    await tab.send('Page.stopScreencast');
  }
}
