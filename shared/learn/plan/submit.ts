import { actionOf } from '../../language/actions.ts';
import { phraseTest } from '../../language/words.ts';
import type { Control } from '../../page/scan/page-map.ts';
import { wordingOf } from '../../risk/control.ts';

const isVariant = phraseTest('another,and continue,and new,as draft,preview,und,et,y');
const namesPreview = phraseTest(
  'preview,vorschau,aperçu,prévisualiser,vista previa,anteprima,voorbeeld,プレビュー,预览',
);
/** What makes a button the one that completes a form or a dialog. */
const SUBMIT_WEIGHTS = {
  /** Of two buttons that commit, Save does the least besides. */
  saves: 5.5,
  commits: 5,
  repeatsOpener: 5,
  next: 3,
  primary: 2,
  submits: 2,
  variant: -3,
  opens: -6,
  perPlace: -0.01,
  /** A button needs more than this, which any one sign above gives it. */
  least: 1,
};

/** Its request carries all that was typed, and stores none of it. */
export function onlyPreviews(button: Control): boolean {
  return namesPreview(wordingOf(button)) && actionOf(wordingOf(button)) === undefined;
}

/** The button that completes a form or confirms a dialog. `opener` is the wording of what led to it. */
export function chooseSubmit(buttons: Control[], opener = ''): Control | undefined {
  const hasSubmit = buttons.some(({ submits }) => submits);
  const scored = buttons.map((button, place) => {
    const wording = wordingOf(button);
    const action = actionOf(wording);
    const repeatsOpener = action
      ? action === actionOf(opener)
      : wording !== '' && opener.toLowerCase().includes(wording.toLowerCase());
    const isWayOut =
      /^(cancel|close|delete|clear|wipe|logout|search|filter)$/.test(action ?? '') &&
      !(repeatsOpener && action !== 'cancel' && (action !== 'close' || wording.includes(' ')));
    const score =
      SUBMIT_WEIGHTS.saves * Number(action === 'save') +
      SUBMIT_WEIGHTS.commits * Number(/^(create|send|publish|pay|rename|run)$/.test(action ?? '')) +
      SUBMIT_WEIGHTS.repeatsOpener * Number(repeatsOpener && action !== 'create' && action !== 'edit') +
      SUBMIT_WEIGHTS.next * Number(action === 'next') +
      SUBMIT_WEIGHTS.primary *
        Number(
          /primary|default|accept|confirm|approve|\bok\b|success|submit/.test(button.hint) ||
            (button.inDialog && button.warnings.includes('styled')),
        ) +
      SUBMIT_WEIGHTS.submits * Number(button.submits) +
      SUBMIT_WEIGHTS.variant * Number(isVariant(wording)) +
      SUBMIT_WEIGHTS.opens * Number(button.kind !== 'button' && !button.submits) +
      SUBMIT_WEIGHTS.perPlace * place;
    // An icon that adds a row or a heading to the form is no submit.
    const isTool = action === 'create' && !button.submits && (button.grade !== 'semantic' || hasSubmit);
    return { button, score: isWayOut || isTool || /^no\b/i.test(wording) ? 0 : score };
  });
  return scored
    .filter(({ score }) => score > SUBMIT_WEIGHTS.least)
    .sort((first, second) => second.score - first.score)[0]?.button;
}
