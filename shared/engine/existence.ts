import { isRecord, parseJson } from '../requests/words.ts';
import type { Fetched } from '../tab/fetch-log.ts';
import { failureAmong } from './answers.ts';
import { inPage, type Run } from './context.ts';
import { notFound } from './failures.ts';
import { isUnasked, namesValue } from './request-match.ts';

const WRAPPING_KEY = /^(data|result|jsonrpc|errors?|extensions|meta|success|ok|status|\w*(code|msg|message))$/i;

/**
 * Throws `not_found` where a record's page has its layout and some text, but no record. A page that `looksWhole` fails
 * only if its heading says so, or if every answer about the record was empty.
 */
export async function assertExists(run: Run, looksWhole: boolean): Promise<void> {
  if (run.record.length === 0) return;
  const missing = `No record has the ${run.record.map((name) => `${name} "${run.args[name]}"`).join(' and the ')}.`;
  const said = await inPage(run.tab.mainFrame).missingNotice(looksWhole);
  if (said) throw notFound(`${missing} The app says: ${said}`);
  const id = String(run.args[run.record.at(-1) ?? '']);
  const about = run.tab.traffic.fetched
    .since(0)
    .filter((each) => namesValue(each, id) && !isUnasked(each, run.purpose));
  const [empty, failures] = await Promise.all([
    Promise.all(about.map(bringsNothing)),
    Promise.all(about.map((each) => failureAmong(run, [each]))),
  ]);
  if (about.length === 0 || about.some((_each, index) => !empty[index] && !failures[index])) return;
  // The server may have rendered the record, and the empty answers were only about things related to it.
  if (looksWhole && !(await inPage(run.tab.mainFrame).isDrawnByScript())) return;
  const failure = failures.find((each) => each && each.details.reason !== 'not_found');
  const asksForIt = ({ url, body }: Fetched): boolean => body !== '' || url.endsWith(id);
  if (!looksWhole || about.some(asksForIt)) throw failure ?? notFound(missing);
}

/** Whether a request for the record is still open, however slow. */
export function isRecordComing({ tab, args, record }: Run): boolean {
  const ids = record.slice(-1).map((name) => String(args[name]));
  return tab.traffic.fetched.pending().some((each) => ids.some((id) => namesValue(each, id)));
}

async function bringsNothing({ status, responseBody }: Fetched): Promise<boolean> {
  if (status === 404 || status === 410) return true;
  const isNothing = (value: unknown): boolean =>
    value === null || (isRecord(value) && Object.keys(value).length > 0 && Object.values(value).every(isNothing));
  const answer = parseJson((await responseBody?.()) ?? '');
  // Only a wrapper's `data` or `result` counts, since a record may have an empty field of that name.
  const isWrapper =
    isRecord(answer) &&
    Object.keys(answer).every((key) => WRAPPING_KEY.test(key) || (key === 'id' && 'jsonrpc' in answer));
  return isNothing(answer) || (isWrapper && [answer.data, answer.result].some(isNothing));
}
