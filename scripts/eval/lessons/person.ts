import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { ElementHandle, Frame, KeyInput, Page } from 'puppeteer-core';
import { press } from '../../../tests/support/panel.ts';
import type { Session } from '../session.ts';
import type { Move } from './lesson.ts';

// Makes moves with the mouse and the keyboard, at a quick person's pace.

const PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 2500;
const PATIENCE_MS = 15_000;
/** Beside the side panel, it leaves the page a laptop's width. */
const WINDOW = { width: 1700, height: 1000 };
const POINTING: Record<string, string> = { read: 'value', read_list: 'list', read_record: 'record' };

export async function openPanelBeside({ page, rote }: Session): Promise<Page> {
  await page.bringToFront();
  await rote.browser.setWindowBounds(await page.windowId(), WINDOW);
  const panel = await rote.openSidePanel();
  // The page narrows a moment later, and a click that was aimed before then would miss.
  await page.waitForFunction((width) => innerWidth < width - 300, {}, WINDOW.width);
  await delay(PAUSE_MS);
  return panel;
}

export async function moveAsPerson(session: Session, panel: Page, moves: Move[]): Promise<void> {
  const { page } = session;
  for (const [index, move] of moves.entries()) {
    if (moves[index + 1]?.do === 'answer_dialog') page.once('dialog', (dialog) => void dialog.accept());
    if (move.do in POINTING) await press(panel, `Return a ${POINTING[move.do]}`).then(() => delay(PAUSE_MS));
    await make(session, move).catch((error: Error) => {
      throw new Error(`The person could not ${move.do} ${move.at ?? move.value}: ${error.message}`);
    });
    await page
      .waitForNetworkIdle({ idleTime: PAUSE_MS, concurrency: 2, timeout: LONGEST_PAUSE_MS })
      .catch(() => undefined);
  }
}

async function make({ page, app }: Session, { do: kind, at, value }: Move): Promise<unknown> {
  if (kind === 'press') return chord(page, String(value));
  if (!at) return undefined;
  const element = await elementAt(page, [at].flat(), kind !== 'upload');
  if (kind === 'wait_for') return undefined;
  if (kind === 'hover') return element.hover();
  if (kind === 'upload')
    return upload(element as ElementHandle<HTMLInputElement>, value as Record<string, string>, app.state);
  // A native dropdown's list is no part of the page, so its option is typed.
  if (kind === 'select') return element.type(String(value));
  await element.click({ count: kind === 'double_click' ? 2 : 1 });
  if (kind !== 'fill' && kind !== 'append') return undefined;
  for (const keys of kind === 'fill' ? ['Control+a'] : ['Control+End', 'Enter']) await chord(page, keys);
  return page.keyboard.type(String(value), { delay: 15 });
}

async function elementAt(page: Page, selectors: string[], isShown: boolean): Promise<ElementHandle> {
  let frame: Frame = page.mainFrame();
  for (const holder of selectors.slice(0, -1))
    frame = (await (await frame.waitForSelector(holder, { timeout: PATIENCE_MS }))?.contentFrame()) as Frame;
  const options = { visible: isShown || undefined, timeout: PATIENCE_MS };
  return (await frame.waitForSelector(selectors.at(-1) as string, options)) as ElementHandle;
}

async function chord({ keyboard }: Page, keys: string): Promise<void> {
  const [key, ...held] = keys.replace('Mod', 'Control').split('+').reverse() as KeyInput[];
  for (const modifier of held) await keyboard.down(modifier);
  await keyboard.press(key as KeyInput);
  for (const modifier of held) await keyboard.up(modifier);
}

async function upload(
  input: ElementHandle<HTMLInputElement>,
  { name = '', text = '' }: Record<string, string>,
  folder: string,
): Promise<void> {
  const path = join(await mkdtemp(join(folder, 'upload-')), name);
  await writeFile(path, text);
  await input.uploadFile(path);
}
