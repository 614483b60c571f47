import type { Answer } from '../engine/answers.ts';
import { carries, confirmsSaving, plainText } from '../engine/payload.ts';
import { savedRecord } from '../engine/saved-record.ts';
import { namesFailure, namesSuccess } from '../language/actions.ts';
import { parseJson, wordsOf } from '../requests/words.ts';
import { clip } from '../result/limits.ts';
import { isEmpty, isHolder, nameAt, nodesOf } from './data.ts';
import { ESCAPES } from './parts.ts';

const CREATED = 201;
const COUNTS_CHANGES = /affected|count|modified|matched|updated|deleted|changes|rows/i;
const MESSAGE_KEY = /^(message|msg|detail|reason)$/i;
const BAD_NEWS = /err|fail|invalid|warn/i;
/** A record with more keys than this is given back whole. */
const OUTLINE_KEYS = 3;

/**
 * What speaks against an answer that no error was found in. With no page to show the app's own reading of it, what is
 * not plainly a yes is in doubt. `sent` has each text that was given, under the name that the request has for it.
 */
export function doubtAbout({ status, body }: Answer, sent: [name: string, text: string][]): string | undefined {
  const record = savedRecord(body);
  if (body.trim() === '' || (!record && (status === CREATED || confirmsSaving(body, [])))) return undefined;
  const data = parseJson(body);
  const texts = sent.map(([, text]) => text);
  if (data === undefined)
    return /^\s*(ok|done|success|created|saved)\W*$/i.test(body) || isNewRow(body, texts)
      ? undefined
      : 'it is not data';
  // A refusal may have an id too, by which to find it in a log.
  const isMessage =
    record && Object.keys(record).length <= OUTLINE_KEYS && Object.keys(record).some((key) => MESSAGE_KEY.test(key));
  if (record && !isMessage) return doubtAboutRecord(record, sent);
  const [odd] = nodesOf(data).filter(([path, value]) => {
    const name = nameAt(path);
    if (typeof value === 'string') return !texts.includes(value) && isComplaint(value);
    if (value === null) return path.length <= 2 && path[0] === 'data' && Object.keys(data as object).length === 1;
    return (value === false && !BAD_NEWS.test(name)) || (value === 0 && COUNTS_CHANGES.test(name));
  });
  return odd && `it says ${clip(`${nameAt(odd[0])} ${JSON.stringify(odd[1])}`.trim(), 200)}`;
}

/** A row for the page's table that shows what was sent, and a word of success beside it. A row alone may be an older record's. */
export function isNewRow(markup: string, sent: string[]): boolean {
  const [rows = ''] = /<tr\b.*<\/tr>/s.exec(markup) ?? [];
  const beside = markup.replace(rows, '').replace(/<!\[CDATA\[|\]\]>|<[^<>]*>/g, ' ');
  const showsSent = sent.some((text) => rows.includes(`>${ESCAPES.html(text)}<`));
  const said = sent.reduce((rest, text) => rest.replaceAll(text, ''), beside);
  return showsSent && !/<(html|form)\b/i.test(markup) && namesSuccess(said) && !isComplaint(said);
}

function isComplaint(text: string): boolean {
  if (/^(https?:\/)?\/\S*$/.test(text)) return false;
  const words = wordsOf(text).join(' ');
  const isDenied = /\b(not|no|nope|never)\b/.test(words);
  return isDenied || namesFailure(words) || (/\p{L}\s+\p{L}/u.test(text) && !namesSuccess(words));
}

/** A server that no longer knows a field's name may store the record without it. */
function doubtAboutRecord(record: Record<string, unknown>, sent: [string, string][]): string | undefined {
  const holds = (value: unknown, text: string): boolean =>
    carries(plainText({ url: '', body: JSON.stringify(value) }), text);
  const isWhole = Object.keys(record).length > OUTLINE_KEYS || Object.values(record).some(isEmpty);
  const lost = sent.find(([name, text]) =>
    Object.hasOwn(record, name) && !isHolder(record[name])
      ? !holds(record[name], text)
      : isWhole && !sent.some(([, other]) => holds(record, other)),
  );
  return lost && `the record that it gives back lacks the ${lost[0] || 'text'} that was sent`;
}
