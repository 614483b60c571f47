import { phraseTest } from '../language/words.ts';
import type { List } from '../recipe/target.ts';
import { isFiller } from './cells.ts';
import { closest, queryAll, queryVisible, textHolders, textOf } from './dom.ts';
import { type FoundList, findLists } from './lists.ts';
import { HEADINGS } from './semantics.ts';

/**
 * Why a page shows none of a list's rows. `said` and `bare` are an empty list; `redesigned` has rows of another make;
 * `unbuilt` lacks even the box that held them, as does a page that scripts have yet to draw; `closed` has rows in a
 * box that does not show.
 */
export type Emptiness = 'said' | 'bare' | 'unbuilt' | 'closed' | 'loading' | 'redesigned';

const SPINNERS = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), [class*=spinner i], [class*=skeleton i]';
const ASIDE =
  'aside, nav, header, footer, form[method=post i] fieldset, [role=complementary], [role=dialog], [class*=sidebar]:not(body, html), [id*=filter i], [class*=filter i]:not(body, html, main, [class*=filtered])';
const saysNone = phraseTest(
  'no results,no result,no matches,no matching,no items,no records,no entries,no data,nothing,not found,none found,0 results,0 items,is empty,keine,aucun,aucune,ningún,ninguna,sin resultados,no hay,nenhum,nenhuma,nessun,nessuna,geen,brak,не найдено,没有,暂无,ありません,없습니다',
);
const saysLoading = phraseTest(
  'loading,wird geladen,chargement,cargando,carregando,caricamento,загрузка,加载中,読み込み中',
);
/** Below this share of the window's width, a list is a menu or a side panel. */
const MAIN_WIDTH = 0.35;

export function emptinessOf(list: List): Emptiness {
  const rivals = findLists().filter((found) => couldReplace(found, list));
  const lines = linesBeside(rivals);
  if (isLoading(lines)) return 'loading';
  if (lines.some(saysEmpty)) return 'said';
  if (rivals.length > 0) return 'redesigned';
  const boxes = boxesOf(list);
  if (boxes?.length === 0) return 'unbuilt';
  return boxes && isClosed(list, boxes) ? 'closed' : 'bare';
}

/** Whether a line says that a list has no rows. */
export function saysEmpty(line: string): boolean {
  return saysNone(line) || /^(no|0) \p{L}+( \p{L}+){0,3}[.!]?$/iu.test(line);
}

/** The page's short texts, apart from its controls, its side matter and the rows of these lists. */
function linesBeside(lists: FoundList[]): string[] {
  return textHolders(document.body ?? document.documentElement)
    .filter(
      (holder) =>
        !closest(holder, `${ASIDE}, a, button, label`) &&
        !lists.some(({ rows }) => rows.length > 1 && rows.some((row) => row.contains(holder))),
    )
    .map(textOf)
    .filter((text) => text.length < 120);
}

export function isLoading(lines: string[] = linesBeside([])): boolean {
  const isSpinning = queryVisible(document, SPINNERS).some(
    (spinner) => !closest(spinner, ASIDE) && spinner.checkVisibility({ opacityProperty: true }),
  );
  return isSpinning || lines.some((text) => text.length < 25 && saysLoading(text));
}

export function showsLoading(box: Element): boolean {
  const isSpinning = box.matches(SPINNERS) || queryVisible(box, SPINNERS).length > 0;
  return isSpinning || (box.textContent.length < 200 && textOf(box).length < 25 && saysLoading(textOf(box)));
}

/** The boxes that the list's selector begins with. Undefined where it names none. */
function boxesOf({ rows }: List): Element[] | undefined {
  const [holder] = /^[\w.#-]+(?= )/.exec(rows) ?? [];
  return holder === undefined ? undefined : queryAll(document, holder);
}

/** A filter hides rows, and leaves their box. */
function isClosed(list: List, boxes: Element[]): boolean {
  const isShown = (box: Element): boolean => box.checkVisibility({ visibilityProperty: true });
  return !boxes.some(isShown) && queryAll(document, list.rows).some((row) => !isFiller(row));
}

function couldReplace({ list, rows }: FoundList, lost: List): boolean {
  const [first] = rows;
  if (!first || closest(first, ASIDE)) return false;
  const isWide = (first.parentElement ?? first).getBoundingClientRect().width > innerWidth * MAIN_WIDTH;
  const isAsRich = list.fields.length >= Math.min(2, lost.fields.length) && (rows.length > 1 || list.fields.length > 1);
  return isWide && isAsRich;
}

const SAYS_MISSING =
  /^(error:? )?(404\b(?![.,]\d).{0,30}|(\p{L}+ ){0,3}(#?\d+ )?(was |could )?(not (be )?found|does not exist|doesn't exist|no longer exists)|no such \p{L}+|.{0,25}(nicht gefunden|existiert nicht|introuvable|no encontrad[oa]|não encontrad[oa]|не найден[аo]?|不存在|見つかりません))[.!。]?$/iu;

export function saysMissing(line: string): boolean {
  return SAYS_MISSING.test(line);
}

/** The words by which a page says that its record does not exist. A record that shows may have such a title itself. */
export function missingNotice(looksWhole: boolean): string | undefined {
  const isBare = textOf(document.querySelector('main, [role=main]') ?? document.body).length < 120;
  const lines = !looksWhole || isBare ? linesBeside([]) : queryVisible(document, '[role=alert]').map(textOf);
  // Outside a heading, the bare number may be one of the record's values.
  const isValue = (text: string): boolean =>
    looksWhole && text === '404' && !queryVisible(document, HEADINGS).some((heading) => textOf(heading) === text);
  return lines.find((text) => saysMissing(text) && !isValue(text));
}
