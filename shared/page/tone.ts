import { namesFailure, namesSuccess } from '../language/actions.ts';
import { phraseTest } from '../language/words.ts';

export type Tone = 'error' | 'warning' | 'success' | 'neutral';

/** How the box of a notice is marked up, and where it stands. */
export interface NoticeLook {
  /** Its classes, id and `data-type`. */
  marks: string;
  hasRedText: boolean;
  /** It is an alert, a toast or a flash. */
  isAnnounced: boolean;
  /** It is announced, has the class `message`, or stands in a form. */
  isMessage: boolean;
  inForm: boolean;
}

const ERROR_CLASS = /error|invalid|fail/i;
const RED_CLASS = /danger|negative|destructive|text-red/i;
const SUCCESS_CLASS = /success|positive/i;
const denies = phraseTest("not,wasn't,weren't,isn't,hasn't,nicht,pas,não,non,niet,nie,не,no se,未");

/** Whether a notice reports a success or a failure, going by its words and its look together. */
export function toneOf(words: string, { marks, hasRedText, isAnnounced, isMessage, inForm }: NoticeLook): Tone {
  const isRed = RED_CLASS.test(marks) || hasRedText;
  const saysYes = namesSuccess(words) && !denies(words);
  const isDenied = namesSuccess(words) && denies(words);
  const saysNo = namesFailure(words) || isDenied;
  if (SUCCESS_CLASS.test(marks)) return saysYes || (isMessage && !inForm && !isDenied) ? 'success' : 'neutral';
  if (ERROR_CLASS.test(marks)) return 'error';
  // Some apps confirm a deletion in red.
  if (isRed) return saysNo ? 'error' : !isMessage ? 'neutral' : saysYes ? 'warning' : 'error';
  const isWarning = /warn/i.test(marks);
  if (!isAnnounced && !isWarning) return saysYes && !saysNo && /notice/.test(marks) ? 'success' : 'neutral';
  if (saysNo) return saysYes ? 'warning' : 'error';
  return saysYes ? 'success' : isWarning && isMessage ? 'warning' : 'neutral';
}
