import { click, fill, type Move, type Shift } from './lesson.ts';

const SAVE = click('vdr-action-bar button.btn-primary');

function section(path: string): Move {
  return click(`vdr-main-nav a[href="/admin/${path}"]`);
}

function row(name: string): Move {
  return click(`table tbody a::-p-text(${name})`);
}

export const vendureShift: Shift = {
  tasks: {
    'Search products': [click('.toggle-search-filter-row'), fill('.search-wrapper > input', 'mug')],
    'Create a product': [click('a[href$="/products/create"]'), fill('#name', 'Rooibos'), SAVE],
    'Set a price and stock': [
      section('catalog/products'),
      click('a[href$="/products/variants"]'),
      row('Ceramic Mug'),
      fill('vdr-currency-input input', '9.50'),
      fill('[formcontrolname=stockOnHand]', '35'),
      SAVE,
    ],
    'Give a customer a phone number': [
      section('customer/customers'),
      row('Ana Lima'),
      click('#phoneNumber ~ button'),
      fill('#phoneNumber', '2025550111'),
      SAVE,
    ],
    'List orders': [section('orders')],
    'Read an order': [row('ORD1003')],
    'Add a note to an order': [
      fill('vdr-order-history textarea', 'Gift wrap'),
      click('vdr-order-history button::-p-text(Add note)'),
    ],
    'Fulfil an order': [
      click('button::-p-text(Fulfill order)'),
      fill('.modal [id$=method], .modal vdr-dynamic-form-input input', 'Courier'),
      fill('::-p-xpath(//label[contains(., "Tracking code")]/following::input)', 'AB12'),
      click('.modal button::-p-text(Create fulfillment)'),
    ],
  },
};
