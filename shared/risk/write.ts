import { actionOf, actionsIn, namesMany } from '../language/actions.ts';
import { phraseTest, wordsOf } from '../language/words.ts';
import type { InputField } from '../page/scan/page-map.ts';
import { segmentsOf } from '../recipe/address.ts';
import { isRecordNoun } from '../requests/addresses.ts';
import { type OutgoingRequest, operationWords } from '../requests/request-kind.ts';
import { dangerIn } from './control.ts';
import {
  CONJUNCTION,
  DANGERS,
  GRANTS_ACCESS,
  isAssent,
  isVerb,
  mentionsDeleting,
  mentionsOrder,
  mentionsPaying,
  mentionsReaching,
  namesAdministrator,
  namesAmount,
  namesBankAccount,
  namesRecipient,
  namesRights,
} from './words.ts';

/** A box with a longer label mentions administrators, and does not make one. */
const MOST_ROLE_WORDS = 3;
/** A caution is one line in the panel. */
const QUOTED_CHARACTERS = 60;

export type FieldFacts = Pick<InputField, 'kind' | 'label' | 'name'>;

/** All that is known of a write once it has been held. */
export interface WriteFacts {
  /** The wording of each control that was activated, in order. */
  labels: string[];
  /** The form's heading, and what a confirmation asked. */
  said?: string[];
  fields?: FieldFacts[];
  /** `words` are the request's `operationWords`. */
  request?: { method: string; words: string[] };
  page: string;
}

export interface Judgement {
  /** Why it is dangerous. */
  danger?: string;
  /** Why it starts unticked and at Ask, though it is not known to be dangerous. */
  caution?: string;
}

export const DELETES = 'it deletes';

/** What a request's own name says that it does. Apps name their requests in English, whatever their language. */
const REQUEST_DANGERS: [(words: string) => boolean, string | undefined][] = [
  [
    phraseTest(
      'pay,payment,payments,payout,payouts,checkout,refund,refunds,charge,charges,transfer,transfers,withdraw,settle',
    ),
    DANGERS.pay,
  ],
  [phraseTest('send,sendmail,resend,invite,invites,invitation,invitations,broadcast,notify'), DANGERS.send],
  [phraseTest('publish,unpublish,deploy,merge'), DANGERS.publish],
  [phraseTest('purge,wipe,truncate,revoke'), DANGERS.wipe],
  [phraseTest('grant,promote,impersonate,role,roles,permissions,make admin,tokens,api key,api keys'), GRANTS_ACCESS],
];
/** An operation on such a thing only describes a payment or a delivery: `updatePaymentMethod`. */
const namesSetting = phraseTest('method,methods,settings,terms,template,templates,date');
const requestDeletes = phraseTest('delete,del,remove,destroy,trash,drop,erase');
const requestStores = phraseTest('save,create,add,attach,new,update,edit,change,rename,set,toggle,insert,upsert,store');
/** What a label may name beside a word of assent, and still be understood. */
const namesEntry = phraseTest('changes,form,comment,reply,note,änderungen,modifications,cambios,alterações,modifiche');
const keepsChanges = phraseTest('commit changes,keep changes');
const namesMessage = phraseTest('subject,message,body');
const namesAfterwards = phraseTest('continue,close,exit,return,back,stay,another,weiter,continuer,continuar');

/** A form that grants access can also take the person's own away, and one with a recipient reaches other people. */
export function dangerOfFields(fields: FieldFacts[]): string | undefined {
  const some = (names: (text: string) => boolean, among: FieldFacts[] = fields): boolean =>
    among.some(({ label, name }) => names(label) || names(name));
  const choices = fields.filter(({ kind }) => kind !== 'text');
  const hasRecipient =
    some(namesRecipient) ||
    fields.some(({ label, name }) => [label, name].some((text) => /^_?to$/i.test(text)) && some(namesMessage));
  const ticks = fields.filter(({ kind, label }) => kind === 'toggle' && wordsOf(label).length <= MOST_ROLE_WORDS);
  if (some(namesRights, choices) || some(namesAdministrator, ticks)) return GRANTS_ACCESS;
  if (some(namesAmount) && (hasRecipient || some(namesBankAccount) || fields.some(({ name }) => /^to$/i.test(name))))
    return DANGERS.pay;
  return hasRecipient ? DANGERS.send : undefined;
}

/** Judges a write from its controls, its form and its request. The worst answer stands. */
export function judgeWrite(facts: WriteFacts): Judgement {
  const { labels, said = [], fields = [], request } = facts;
  const named = request?.words.join(' ') ?? '';
  const isDeleting = request?.method === 'DELETE' || requestDeletes(named);
  const danger =
    labels.map(dangerIn).find(Boolean) ??
    dangerOfFields(fields) ??
    (namesSetting(named) ? undefined : REQUEST_DANGERS.find(([names]) => names(named))?.[1]) ??
    (isDeleting && (namesMany(named) || /\b(bulk|batch|many)\b/.test(named))
      ? 'it deletes more than one record'
      : undefined);
  if (danger) return { danger };
  const texts = [...labels, ...said];
  if (isDeleting || texts.some((text) => actionsIn(text).includes('delete') || mentionsDeleting(text)))
    return { caution: DELETES };
  const grave = texts.find(
    (text) => mentionsPaying(text) || mentionsReaching(text) || actionsIn(text).some((action) => DANGERS[action]),
  );
  if (grave) return { caution: `"${grave.slice(0, QUOTED_CHARACTERS)}" may pay, send or publish` };
  if (fields.some(({ label, name }) => namesAmount(label) || namesAmount(name)))
    return { caution: 'it takes an amount' };
  return isUnderstood(facts) ? {} : { caution: 'Rote does not understand what it does' };
}

/** The last label that says anything decides. With none, the form's heading or the request must. */
function isUnderstood({ labels, said = [], request, page }: WriteFacts): boolean {
  const telling = labels.findLast((label) => /\p{L}/u.test(label) && !isBareAssent(label));
  if (telling)
    return telling.split(CONJUNCTION).every((clause, index) => isHarmless(clause) || (index > 0 && isIdle(clause)));
  if (said.some((text) => !mentionsOrder(text) && /^(create|edit|rename)$/.test(actionOf(text) ?? ''))) return true;
  if (!request || /^(PUT|PATCH|STORAGE)$/.test(request.method)) return request !== undefined;
  const ownWords = segmentsOf(page).flatMap(wordsOf);
  const isPlain = (word: string): boolean => isRecordNoun(word) || ownWords.includes(word);
  const name = request.words.join(' ');
  return !mentionsOrder(name) && (requestStores(name) || isVerb(name) || (name !== '' && request.words.every(isPlain)));
}

function isBareAssent(label: string): boolean {
  return isAssent(label) && (label.trim().split(/\s/).length === 1 ? !hidesMore(label) : namesEntry(label));
}

/** A script with no spaces may run a word of assent and its object together. */
function hidesMore(label: string): boolean {
  return /\p{Lo}{3}/u.test(label);
}

function isHarmless(clause: string): boolean {
  const [first = ''] = wordsOf(clause);
  if ((isVerb(first) && !/^(book|reserve)$/.test(first)) || keepsChanges(clause)) return true;
  return /^(create|save|edit|rename|close)$/.test(actionOf(clause) ?? '') && !isAssent(clause);
}

function isIdle(clause: string): boolean {
  return !/\p{L}/u.test(clause) || namesAfterwards(clause) || /^(next|cancel)$/.test(actionOf(clause) ?? '');
}

export function requestFacts(write: OutgoingRequest): NonNullable<WriteFacts['request']> {
  return { method: write.method, words: write.method === 'STORAGE' ? [] : operationWords(write) };
}
