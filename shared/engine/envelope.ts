import { namesFailure, namesSuccess } from '../language/actions.ts';
import { wordsOf } from '../requests/words.ts';
import { parseObjects, wordingOf } from './payload.ts';

/** An answer that wraps its data with a code of its own, as in `{"code": 0, "msg": "", "data": …}`. */
export interface Envelope {
  key: string;
  code: number | string;
  message: string;
  hasData: boolean;
}

const CODE_KEY = /^(code|err_?(code|no)|error_?code|ret(_?code)?|(result|resp(onse)?|status)_?code|status|rc)$/i;
const MESSAGE_KEY = /^((err(or)?|ret|status)_?)?(msg|message|reason|info|desc|description|detail)$/i;
const DATA_KEY = /^(data|results?|payload|items|rows|list|records|body|content|obj)$/i;
const TRACING_KEY = /time|trace|request|total|count|page|success|version|path/i;
const GOOD_WORD = /\b(ok|done|succeeded|accepted|queued)\b/;
const BAD_WORD = /\b(limited|exceeded|throttled|unauthori[sz]ed|conflict|rejected|expired|busy)\b/;
const NEGATION = /\b(not|no|nothing|never|nicht|kein\w*|pas)\b|[未不]/;

export function envelopeOf(body: string): Envelope | undefined {
  const entries = Object.entries(parseObjects(body)[0] ?? {});
  const codes = entries.filter(([key, value]) => CODE_KEY.test(key) && /^(number|string)$/.test(typeof value));
  const [key, code] = codes.find(([, value]) => /^-?\d+$/.test(String(value))) ?? codes[0] ?? [];
  const others = entries.filter(([other]) => !CODE_KEY.test(other) && !TRACING_KEY.test(other));
  const wrapping = others.filter(([other]) => MESSAGE_KEY.test(other) || DATA_KEY.test(other));
  // A record may have a code or a status too, beside its other fields.
  if (!key || wrapping.length * 2 < others.length || others.some(([other]) => other === 'id')) return undefined;
  return {
    key,
    code: /^-?\d+$/.test(String(code)) ? Number(code) : String(code),
    message: wordingOf(others.find(([other]) => MESSAGE_KEY.test(other))?.[1]),
    hasData: others.some(([other, value]) => DATA_KEY.test(other) && value && JSON.stringify(value).length > 2),
  };
}

/**
 * Whether an envelope means success. Apps disagree on the code for that, so `good` decides: the code of an answer that
 * brought the page its data.
 */
export function verdictOn(
  { code, message, hasData }: Envelope,
  good?: Envelope['code'],
): 'taken' | 'refused' | 'unclear' {
  if (code === good) return 'taken';
  const tone = toneOf(message);
  if (typeof code === 'string') {
    if (toneOf(code) === 'bad') return 'refused';
    if (good === undefined || hasData || toneOf(code) === 'good') return 'taken';
    return tone === 'bad' ? 'refused' : 'unclear';
  }
  if (code >= 200 && code < 300) return 'taken';
  if (code < 0 || (code >= 400 && code < 600)) return 'refused';
  if (typeof good === 'number') return tone === 'good' ? 'unclear' : 'refused';
  if (code === 0) return !hasData && tone === 'bad' ? 'refused' : 'taken';
  if (tone === 'bad') return 'refused';
  return hasData || tone === 'good' ? 'taken' : 'unclear';
}

function toneOf(text: string): 'good' | 'bad' | undefined {
  const words = wordsOf(text).join(' ');
  const isPraise = namesSuccess(words) || GOOD_WORD.test(words);
  if (isPraise && NEGATION.test(words)) return 'bad';
  const isBlame = namesFailure(words) || BAD_WORD.test(words);
  return isPraise === isBlame ? undefined : isPraise ? 'good' : 'bad';
}
