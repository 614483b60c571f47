import type { Translations } from './translations.ts';

/** The English texts that are looked up, by what a control with that label does. */
const MEANINGS = {
  send: ['Send', 'Send message', 'Resend', 'Send Reset Link', 'Send Request'],
  pay: ['Add payment', 'Add payment to order', 'Settle payment', 'Refund', 'Refund this payment', 'Settle refund'],
  publish: ['Publish', 'Publish Changes', 'Save &amp; Publish', 'Activate &amp; Publish'],
  delete: ['Delete', 'Delete Permanently', 'Move to Trash', 'Empty Trash', 'Remove'],
  change: [
    'Approve',
    'Unapprove',
    'Restore',
    'Activate',
    'Deactivate',
    'Archive',
    'Mark all as read',
    'Mark as spam',
    'Flag',
    'Move',
    'Subscribe',
    'Enable',
    'Duplicate',
    'Cancel order',
    'Fulfill order',
    'Reset',
    'Update Now',
    'Dismiss',
    'Log Out',
  ],
  save: ['Save', 'Save Changes'],
  add: ['Add'],
  section: ['Comments', 'Users', 'Categories', 'Tags', 'Pages', 'Contacts', 'Customers', 'Products'],
  records: ['Posts', 'Orders', 'Folders', 'Links'],
  view: ['View', 'Details', 'Preview', 'Show'],
  edit: ['Edit'],
  create: ['Add New'],
  next: ['Next page', 'Next'],
  search: ['Search'],
  title: ['Title', 'Name'],
  date: ['Date'],
  more: ['Actions', 'More'],
  sure: ['Are you sure you want to do this?', 'Are you sure?'],
  yes: ['Yes', 'OK'],
  cancel: ['Cancel'],
} satisfies Record<string, string[]>;

export type Meaning = keyof typeof MEANINGS;
export const GRAVE = ['send', 'pay', 'publish', 'delete'] as const;
export const HARMLESS = ['save', 'add'] as const;

export interface Label {
  /** As HTML, which is how the translation files hold it. */
  text: string;
  english: string;
}

export interface Language {
  code: string;
  labels: Record<Meaning, Label[]>;
}

/** Every language that has a label for each of the meanings. */
export function languagesIn(
  translations: Translations,
  needed: Meaning[] = Object.keys(MEANINGS) as Meaning[],
): Language[] {
  const languages = [...translations].map(([code, texts]): Language => {
    const labels = Object.entries(MEANINGS).map(([meaning, sources]) => [
      meaning,
      sources.flatMap((english) => (texts.has(english) ? { text: texts.get(english), english } : [])),
    ]);
    return { code, labels: Object.fromEntries(labels) };
  });
  return languages
    .filter(({ labels }) => needed.every((meaning) => labels[meaning].length > 0))
    .sort((first, second) => first.code.localeCompare(second.code));
}
