import { djangoQuery } from '../apps/django-admin.ts';
import type { Server } from '../apps/real-app.ts';
import type { Values } from '../choose.ts';
import { CREATE, DELETE, EVERY_ROW, fresh, listsExactly, type Plan, QUERY, type Task, UPDATE } from './task.ts';

async function names(server: Server, from: string): Promise<string[]> {
  return (await djangoQuery<{ name: string }>(server, `select name from ${from}`)).map(({ name }) => name);
}

async function hasOne(server: Server, from: string): Promise<boolean> {
  return (await djangoQuery(server, `select 1 from ${from}`)).length === 1;
}

async function insert(
  server: Server,
  entity: string,
  columns: string,
  values: string,
): Promise<{ name: string; offers: Values }> {
  const name = fresh(`Spare ${entity} `);
  const sql = `insert into shop_${entity} (name, ${columns}) values ('${name}', ${values}) returning id`;
  const [row] = await djangoQuery<{ id: number }>(server, sql);
  return { name, offers: { [`id|${entity}_id|number|pk`]: row?.id, [`${entity}|name`]: name } };
}

function newProduct(server: Server): ReturnType<typeof insert> {
  return insert(server, 'product', 'supplier_id, price, status, featured', "1, 5, 'draft', 0");
}

function listing(name: string, where: string, needs?: Values): Task {
  return {
    name,
    plan: ({ app }) => ({
      ways: [{ tool: '(list|search|filter)_products', needs, offers: EVERY_ROW }],
      judge: async (result) =>
        listsExactly(result, await names(app, `shop_product where ${where}`), await names(app, 'shop_product')),
    }),
  };
}

function changing(column: string, value: string, stored: string): Task {
  return {
    name: `Change a ${column}`,
    async plan({ app }): Promise<Plan> {
      const { name, offers } = await newProduct(app);
      return {
        ways: [{ tool: `${UPDATE}_product(_${column})?`, needs: { [column]: value }, offers }],
        judge: () => hasOne(app, `shop_product where name = '${name}' and supplier_id = 1 and ${stored}`),
      };
    },
  };
}

export const djangoAdminTasks: Task[] = [
  listing('List products', 'true'),
  listing('Filter products', "status = 'draft'", { status: 'Draft' }),
  listing('Search', "name like '%tea%'", { [QUERY]: 'tea' }),
  {
    name: 'Add a product',
    plan({ app }): Plan {
      const name = fresh('Kettle ');
      const needs = { name, supplier: 'Kyoto Ceramics', price: '31.5' };
      return {
        ways: [{ tool: `${CREATE}_product`, needs, offers: { status: 'Draft' } }],
        judge: () => hasOne(app, `shop_product where name = '${name}' and supplier_id = 2 and price = 31.5`),
      };
    },
  },
  {
    name: 'Tag a product',
    async plan({ app }): Promise<Plan> {
      const { name, offers } = await newProduct(app);
      const created = fresh('Tagged ');
      const needs = { 'tags?': 'kitchen' };
      const tagged = 'shop_product_tags join shop_product p on p.id = product_id join shop_tag t on t.id = tag_id';
      return {
        ways: [
          { tool: `tag_product|${UPDATE}_product(_tags)?`, needs, offers },
          {
            tool: `${CREATE}_product`,
            needs,
            offers: { name: created, supplier: 'Nordic Home', price: '9', status: 'Draft' },
          },
        ],
        judge: () => hasOne(app, `${tagged} where p.name in ('${name}', '${created}') and t.name = 'kitchen'`),
      };
    },
  },
  changing('price', '77.25', "price = 77.25 and status = 'draft'"),
  changing('status', 'Live', "price = 5 and status = 'live'"),
  {
    name: 'Add a supplier',
    plan({ app }): Plan {
      const [name, email] = [fresh('Supplier '), `${fresh('sales')}@example.test`];
      return {
        ways: [{ tool: `${CREATE}_supplier`, needs: { name, email } }],
        judge: () => hasOne(app, `shop_supplier where name = '${name}' and email = '${email}'`),
      };
    },
  },
  {
    name: 'Add a user',
    plan({ app }): Plan {
      const [username, password] = [fresh('clerk'), fresh('Tr1cky-phrase-')];
      const offers = { 'password|password_?1': password, 'password_?2|\\w*confirm\\w*': password };
      return {
        ways: [{ tool: `${CREATE}_user`, needs: { 'username|name': username }, offers }],
        judge: () => hasOne(app, `auth_user where username = '${username}'`),
      };
    },
  },
  {
    name: 'Delete a supplier',
    async plan({ app }): Promise<Plan> {
      const others = await names(app, 'shop_supplier');
      const { offers } = await insert(app, 'supplier', 'email', "''");
      return {
        ways: [{ tool: `${DELETE}_supplier`, offers }],
        judge: async () => (await names(app, 'shop_supplier')).join() === others.join(),
      };
    },
  },
  {
    name: 'Log out',
    last: true,
    plan: ({ app, page }) => ({
      ways: [{ tool: '(log|sign)_?out' }],
      judge: async () => !(await app.isSignedIn(page)),
    }),
  },
];
