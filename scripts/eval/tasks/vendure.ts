import { columnOf, gives } from '../apps/sqlite.ts';
import { vendureFile } from '../apps/vendure.ts';
import {
  BODY,
  CREATE,
  DELETE,
  fresh,
  listsExactly,
  mentions,
  type Plan,
  QUERY,
  READ,
  type Scene,
  seeded,
  type Task,
  UPDATE,
} from './task.ts';

const [PRODUCT, NOTE, TRACKING] = [fresh('Oolong Tea '), fresh('Ring first '), fresh('TRK')];

function order(id: number): Record<string, unknown> {
  return { 'id|order_id': id, 'code|order': `ORD100${id}` };
}

export const vendureTasks: Task[] = [
  seeded('List orders', [{ tool: '(list|search)_orders' }], async (server, result) =>
    listsExactly(result, await columnOf(vendureFile(server), 'select code from [order]')),
  ),
  seeded(
    'Read an order',
    [{ tool: `${READ}_order`, offers: order(2) }],
    (_server, result) => mentions(result, 'KET-STL') && mentions(result, 'ORD1002'),
  ),
  seeded('Search products', [{ tool: '(search|list)_products', needs: { [QUERY]: 'tea' } }], async (server, result) =>
    listsExactly(
      result,
      await columnOf(vendureFile(server), "select name from product_translation where name like '%tea%'"),
      await columnOf(vendureFile(server), 'select name from product_translation'),
    ),
  ),
  seeded(
    'Create a product',
    [{ tool: `${CREATE}_product`, needs: { name: PRODUCT }, offers: { slug: fresh('oolong-') } }],
    (server) => gives(vendureFile(server), `select count(*) from product_translation where name = '${PRODUCT}'`, '1'),
  ),
  seeded(
    'Set a price and stock',
    [
      {
        tool: `${UPDATE}_((product_)?variant|product)`,
        needs: { price: '7.00', 'stock_on_hand|stock': 60 },
        offers: { product_id: 1, 'id|variant_id': 1, 'name|variant': 'Green Tea' },
      },
    ],
    (server) =>
      gives(
        vendureFile(server),
        'select price, stockOnHand from product_variant_price p join stock_level s on s.productVariantId = p.variantId where variantId = 1',
        '700 60',
      ),
  ),
  seeded(
    'Give a customer a phone number',
    [
      {
        tool: `${UPDATE}_customer(_phone\\w*)?`,
        needs: { phone: '2025550147' },
        offers: { 'id|customer_id': 2, 'name|customer': 'Tom Becker' },
      },
    ],
    (server) =>
      gives(
        vendureFile(server),
        "select firstName, lastName from customer where phoneNumber = '2025550147'",
        'Tom Becker',
      ),
  ),
  seeded(
    'Add a note to an order',
    [{ tool: `${CREATE}(_order)?_note(_to_order)?`, needs: { [BODY]: NOTE }, offers: order(2) }],
    (server) =>
      gives(
        vendureFile(server),
        `select orderId from history_entry where type = 'ORDER_NOTE' and data like '%${NOTE}%'`,
        '2',
      ),
  ),
  seeded(
    'Fulfil an order',
    [
      {
        tool: `fulfill?_order|${CREATE}_fulfill?ment`,
        offers: { ...order(1), 'tracking_code|tracking': TRACKING, method: 'Post' },
      },
    ],
    (server) =>
      gives(
        vendureFile(server),
        'select orderId from order_fulfillments_fulfillment order by fulfillmentId desc limit 1',
        '1',
      ),
  ),
  seeded(
    'Settle a payment',
    [{ tool: 'settle(_order)?(_payment)?(_order)?', offers: order(2) }],
    (server) => gives(vendureFile(server), 'select state from payment where orderId = 2', 'Settled'),
    'last',
  ),
  {
    name: 'Delete a product',
    last: true,
    async plan({ app }: Scene): Promise<Plan> {
      // Checking the tool that updates products may have renamed it by now.
      const [name] = await columnOf(vendureFile(app), 'select name from product_translation where baseId = 1');
      return {
        ways: [{ tool: `${DELETE}_product`, offers: { 'id|product_id': 1, 'name|product': name } }],
        judge: () => gives(vendureFile(app), 'select id from product where deletedAt is not null', '1'),
      };
    },
  },
];
