import { click, fill, type Move, press, type Shift } from './lesson.ts';

const SENDING: Move[] = [click('button.send'), { do: 'wait_for', at: '#messagelist tr.message' }];

function picking(subject: string): Move {
  return click(`#messagelist span.subject ::-p-text(${subject})`);
}

function inContactForm(selector: string): string[] {
  return ['#contact-frame', selector];
}

export const roundcubeShift: Shift = {
  tasks: {
    Read: [picking('Budget review')],
    Reply: [click('.toolbar a.reply'), fill('#composebody', 'Checked.'), ...SENDING],
    Write: [
      click('#taskmenu a.compose'),
      fill('#compose_to .recipient-input input', 'ana@example.com'),
      fill('#compose-subject', 'Opening hours'),
      fill('#composebody', 'From nine.'),
      ...SENDING,
    ],
    Flag: [picking('Holiday cover'), click('a.markmessage'), click('#markmessage-menu a.flag')],
    Move: [
      picking('Holiday cover'),
      click('.toolbar a.more'),
      click('a.move'),
      click('#folder-selector ::-p-text(Receipts)'),
    ],
    'List unread mail': [click('#layout-list .searchbar a.unread'), click('#layout-list .searchbar a.unread')],
    Search: [fill('#mailsearchform', 'budget'), press('Enter')],
    'Add a contact': [
      click('#taskmenu a.contacts'),
      click('#toolbar-menu a.create'),
      fill(inContactForm('#ff_firstname'), 'Nina'),
      fill(inContactForm('#ff_surname'), 'Holm'),
      click(inContactForm('.formbuttons button.submit')),
    ],
  },
};
