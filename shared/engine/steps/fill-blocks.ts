import { RoteError } from '../../result/result.ts';
import { insertText, pressKey, selectAll } from '../../tab/input.ts';
import { until } from '../../tab/waiting.ts';
import { type Handle, inPage, type Run } from '../context.ts';
import { click } from '../pointer.ts';

/** An editor may take one round for the blocks, and another for the text that is left in the first. */
const MOST_CLEARINGS = 3;
const CLEARING_MS = 700;

/** Replaces the text of a block editor. Each line becomes a paragraph. */
export async function fillBlocks(run: Run, list: Handle, text: string, description: string): Promise<void> {
  const { tab } = run;
  const page = inPage(list.frame);
  const isEmpty = (): Promise<boolean> => page.hasNoBlocks(list.ref);

  // A key that went elsewhere could be one of the app's shortcuts.
  async function awaitCaret(fits: (shown: string) => boolean): Promise<void> {
    const isThere = async (): Promise<boolean> => {
      const shown = await page.textAtCaret(list.ref);
      return shown !== undefined && fits(shown);
    };
    if (await until(tab, isThere, run.stepMs)) return;
    throw new RoteError(
      'state_error',
      `Stopped typing: ${description} gives no paragraph to type in.`,
      'Check the record in the app. Rote has not saved it.',
    );
  }

  async function enter(): Promise<void> {
    const ref = await page.firstBlock(list.ref);
    if (ref !== undefined) await click(run, { ...list, ref }, description);
    await awaitCaret(() => true);
  }

  for (let round = 0; round < MOST_CLEARINGS && !(await isEmpty()); round += 1) {
    await enter();
    // The first select-all takes the paragraph, and the second every block.
    await selectAll(tab);
    await selectAll(tab);
    await page.nextFrame();
    await pressKey(tab, 'Backspace');
    await until(tab, isEmpty, CLEARING_MS);
  }
  const paragraphs = text.split(/[\r\n]+/).filter((line) => line.trim());
  for (const [index, paragraph] of paragraphs.entries()) {
    await (index === 0 ? enter() : pressKey(tab, 'Enter'));
    await awaitCaret((shown) => shown === '');
    await insertText(tab, paragraph);
    await awaitCaret((shown) => shown !== '');
  }
}
