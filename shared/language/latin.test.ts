import { expect, test } from 'vitest';
import { inLatin } from './latin.ts';

test.each([
  ['顧客一覧', 'customer list'],
  ['注文の追加', 'order'],
  ['電話番号', 'phone'],
  ['Заказы', 'zakazy'],
  ['Πελάτες', 'pelates'],
  ['What is due?', ''],
])('%s is "%s"', (label, latin) => {
  expect(inLatin(label)).toBe(latin);
});
