import { queryOf, segmentsOf } from '../recipe/address.ts';
import { ID, isIdKey, isNarrowingKey, OPERATION_KEY } from './keys.ts';
import { wordSet, wordsOf } from './words.ts';

/**
 * Decides whether an address by itself shows that it only reads. Any part of it that is not explained may be a verb.
 */

/** Plural names of what apps list. A fixed list, since many verbs end in "s" too. Likes and votes are left out: they act. */
const COLLECTIONS = wordSet(`
  accounts activities addresses albums alerts answers applications appointments articles assets assignees assignments
  attachments authors backups boards bookings bookmarks books branches brands budgets builds calendars campaigns cards
  cases categories changes channels chapters cities clients collaborators collections columns comments commits companies
  contacts contracts conversations countries coupons courses currencies customers dashboards deals deliveries departments
  deployments devices discussions documents domains drafts emails employees entries events expenses feeds fields files
  folders forms groups hosts images incidents invoices issues items jobs labels languages leads lessons links lists
  locations logs meetings members messages milestones models notes notifications offers options orders organizations
  packages pages parts patients payments people permissions photos pipelines plans playlists policies posts prices
  products profiles projects properties pulls questions quotes receipts recipes records regions releases replies reports
  repos repositories requests reservations resources results reviews revisions roles rooms rows rules runs sales schedules
  sections services shipments sites sources spaces stores stories students subjects suppliers surveys tables tags tasks
  teams templates terms threads tickets todos topics transactions types units users variants vendors versions videos
  warehouses workflows workspaces`);

/** Names of pages that show or open a form. `open`, `read`, `check` and `count` are absent, since each also acts. */
const VIEWS = wordSet(`
  view show details detail preview edit new form modal dialog history overview summary timeline activity wiki settings
  info export download compose`);
/** Names of an app's sections. After a record's id, one may be where that record is sent. */
const SECTIONS = wordSet(
  'list index dashboard home search browse inbox calendar catalog inventory media profile stats',
);

/** Parts of an address that lead to a page without naming one. */
const PASSAGES = wordSet('api rest v1 v2 v3 admin app ajax json php html htm aspx jsp');

/** Keys that choose the page in an app with one entry script, or only defeat a cache. */
const ROUTING_KEY = /^(page|view|tab|route|r|module|mod|controller|section|mode|screen|format)$/i;
/** Keys that tell a script for all kinds of record what to open: `edit.php?table=orders&edit=A7`. */
const SUBJECT_KEY = /^(table|model|entity|edit|show)$/;
const CACHE_KEY = /^(_|t|ts|v|_rsc|_remote|_unlock)$/;

const FILE = /\.(m?js|css|map|wasm|woff2?|[ot]tf|eot|png|jpe?g|gif|webp|avif|svg|ico)$/i;
/** Under these, markup and JSON are files too. */
const FILE_FOLDER = /\/(assets|static|build|dist|i18n|locales?|lang|templates|partials)\/.*\.(json|html)$/i;

/** Whether an address names one record: by an id near its end, or in its query. */
export function namesRecord(address: string): boolean {
  return (
    segmentsOf(address)
      .slice(-2)
      .some((segment) => ID.test(segment.replace(/\.\w+$/, ''))) || [...queryOf(address).keys()].some(isIdKey)
  );
}

/** A script, a style sheet, a font or a picture. Below a record, `toggle.js` is an action that answers in script. */
export function isStaticFile(address: string): boolean {
  const { pathname } = new URL(address);
  return (FILE.test(pathname) || FILE_FOLDER.test(pathname)) && !namesRecord(address);
}

/** Whether every word of a name is accounted for, and one of them names a view or a collection. */
function namesView(name: string, isViewWord: (word: string) => boolean): boolean {
  const words = wordsOf(name).filter((word) => !PASSAGES.has(word));
  const isView = (word: string): boolean => VIEWS.has(word) || isViewWord(word);
  // Alone or at the front, a singular noun may be a verb: `book`, `order-items`.
  const shows = words.some(isView) || (words.length === 1 && COLLECTIONS.has(words[0] ?? ''));
  return shows && words.every((word) => isView(word) || isRecordNoun(word));
}

export function isRecordNoun(word: string): boolean {
  return [word, `${word}s`, `${word}es`, word.replace(/y$/, 'ies')].some((plural) => COLLECTIONS.has(plural));
}

/**
 * Whether every part of an address is accounted for: by an address that has been read (`known`), as an id, or as the
 * name of a view or a collection. `isViewWord` knows such names in other languages.
 */
export function addressShows(address: string, known: string[], isViewWord?: (word: string) => boolean): boolean {
  const { origin } = new URL(address);
  const segments = segmentsOf(address);
  const bases = known.filter((each) => each.startsWith(`${origin}/`));
  const query = [...queryOf(address)].filter(([key]) => !CACHE_KEY.test(key));
  const isOnRecord = ID.test(segments.at(-1) ?? '') || query.some(([key]) => isIdKey(key));
  const isSection = (word: string): boolean => SECTIONS.has(word) && !namesRecord(address);
  const isView = (name: string): boolean => namesView(name, (word) => isSection(word) || isViewWord?.(word) === true);

  return [undefined, ...bases].some((base) => {
    const baseSegments = base ? segmentsOf(base) : [];
    const shared = segments.findIndex((segment, index) => segment !== baseSegments[index]);
    const rest = (shared < 0 ? [] : segments.slice(shared)).filter((segment) => !PASSAGES.has(segment));
    const added = query.filter(([key, value]) => !base || rest.length > 0 || !holdsPair(base, key, value));
    const routes = added.filter(([key]) => OPERATION_KEY.test(key) || ROUTING_KEY.test(key));
    const isNamed = [...rest, ...routes.map(([, value]) => value)].some(isView);
    // An id that nothing else accounts for is a record of a list that has been read, as `/items/7` is of `/items`.
    const extendsBase = base !== undefined && (shared < 0 || (shared > 0 && shared === baseSegments.length));
    const isExplained = ([key, value]: [string, string]): boolean =>
      isIdKey(key) || SUBJECT_KEY.test(key)
        ? isNamed
        : routes.some(([route]) => route === key) && !ID.test(value)
          ? isView(value)
          : isNarrowingKey(key) && !isOnRecord;
    return (
      (isNamed || extendsBase) &&
      rest.filter((segment) => ID.test(segment)).length <= 1 &&
      !(ID.test(rest[0] ?? '') && ID.test(segments[shared - 1] ?? '')) &&
      rest.every((segment) => ID.test(segment) || isView(segment)) &&
      added.every(isExplained)
    );
  });
}

function holdsPair(address: string, key: string, value: string): boolean {
  const query = queryOf(address);
  return query.get(key) === value || (isIdKey(key) && query.has(key));
}

/**
 * Whether an address is a login page. Only the end of its path counts, since an app's pages about accounts lie under
 * such names too.
 */
export function isLoginAddress(address: string): boolean {
  const { pathname, hash } = new URL(address);
  return /([/_-](log_?in|sign[-_]?in|authorize|anmeld\w+|connexion|acceso|accedi)|sessions?\/new)(\.\w+)?\/?$/i.test(
    pathname + hash.replace(/\?.*/, ''),
  );
}
