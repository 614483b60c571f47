import { click, fill, type Lesson, type Move, press, type Shift } from './lesson.ts';

const TO_LIST = click('.module-nav a[href$="/content/articles"]');
const SAVE = click('.header-bar .actions button:has([data-icon=check])');

function opening(title: string): Move[] {
  return [TO_LIST, click(`.table-row ::-p-text(${title})`)];
}

export const directusLessons: Lesson[] = [
  {
    task: 'Delete a field',
    tool: 'delete_field',
    path: '/admin/settings/data-model/articles',
    moves: [
      click(
        '::-p-xpath(//*[@class="name"][starts-with(., "publish_date")]/following::*[@data-icon="more_vert"])',
        /(?<=publish_date[^\]]*\] \[\d+ )button more/,
      ),
      click('.v-menu-content .danger', /\w+ Delete Field/),
      click('.v-card-actions ::-p-text(Delete)', 'button Delete'),
    ],
  },
];

export const directusShift: Shift = {
  tasks: {
    'List articles': [TO_LIST],
    'Read an article': opening('composting'),
    'Retitle an article': [fill('[data-field=title] input', 'Composting at home'), SAVE],
    'Create an article': [
      click('.header-bar .actions a[href$="/+"]'),
      fill('[data-field=title] input', 'Sowing peas'),
      click('[data-field=author] .v-input, [data-field=author] .v-list-item'),
      click('.v-drawer .table-row ::-p-text(Tom Becker)'),
      click('.v-drawer .header-bar .actions button:has([data-icon=check])'),
      SAVE,
    ],
    'Publish an article': [
      ...opening('Sowing peas'),
      click('[data-field=status] .v-input'),
      click('.v-menu-content ::-p-text(Published)'),
      SAVE,
    ],
    'Comment on an article': [
      ...opening('Composting at home'),
      click('#sidebar ::-p-text(Comments)'),
      fill('#sidebar [contenteditable]', 'Add a photo'),
      click('#sidebar .post-comment button'),
    ],
    'Archive an article': [
      ...opening('Sowing peas'),
      click('.header-bar .actions button:has([data-icon=archive])'),
      click('.v-card-actions ::-p-text(Archive)'),
    ],
    Search: [
      TO_LIST,
      click('.search-input'),
      fill('.search-input input', 'winter'),
      press('Enter'),
      click('.search-input [data-icon=close]'),
    ],
  },
};
