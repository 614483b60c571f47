// Starts Directus and seeds it through its REST API.
require('./seed-first.cjs')(Number(process.env.PORT), async (call) => {
  await call('/auth/login', { email: 'demo@example.com', password: 'demo-password-1', mode: 'session' });
  const field = (name, type, ui, meta) => ({ field: name, type, schema: {}, meta: { interface: ui, ...meta } });
  const id = {
    field: 'id',
    type: 'integer',
    meta: { hidden: true },
    schema: { is_primary_key: true, has_auto_increment: true },
  };
  await call('/collections', {
    collection: 'authors',
    schema: {},
    meta: { icon: 'person', display_template: '{{name}}' },
    fields: [id, field('name', 'string', 'input', { required: true }), field('email', 'string', 'input')],
  });
  await call('/collections', {
    collection: 'articles',
    schema: {},
    meta: {
      icon: 'article',
      display_template: '{{title}}',
      archive_field: 'status',
      archive_value: 'archived',
      unarchive_value: 'draft',
    },
    fields: [
      id,
      field('title', 'string', 'input', { required: true }),
      {
        ...field('status', 'string', 'select-dropdown', {
          options: { choices: ['Draft', 'Published', 'Archived'].map((text) => ({ text, value: text.toLowerCase() })) },
        }),
        schema: { default_value: 'draft' },
      },
      field('author', 'integer', 'select-dropdown-m2o', {
        special: ['m2o'],
        display: 'related-values',
        display_options: { template: '{{name}}' },
      }),
      field('publish_date', 'date', 'datetime'),
      field('tags', 'json', 'tags', { special: ['cast-json'] }),
      field('body', 'text', 'input-rich-text-html'),
    ],
  });
  await call('/relations', {
    collection: 'articles',
    field: 'author',
    related_collection: 'authors',
    schema: { on_delete: 'SET NULL' },
  });
  await call(
    '/items/authors',
    ['Priya Shah', 'Tom Becker', 'Ana Lima'].map((name) => ({
      name,
      email: `${name.split(' ')[0].toLowerCase()}@example.com`,
    })),
  );
  await call(
    '/items/articles',
    [
      [
        'Getting started with composting',
        'published',
        1,
        '2024-03-01',
        'garden',
        'Mix one part greens with two parts browns.',
      ],
      ['Repairing a bicycle puncture', 'published', 2, '2024-03-12', 'repair', 'Find the hole in a bowl of water.'],
      ['Winter garden checklist', 'draft', 1, null, 'garden', 'Mulch the beds and drain the hose.'],
      ['Sourdough for beginners', 'draft', 3, null, 'food', 'Feed the starter twice a day.'],
      ['Holiday sale 2023', 'published', 2, '2023-12-01', 'news', 'Everything is ten percent off.'],
    ].map(([title, status, author, publish_date, tag, text]) => ({
      title,
      status,
      author,
      publish_date,
      tags: [tag],
      body: `<p>${text}</p>`,
    })),
  );
  await call('/users/me', { first_name: 'Demo', last_name: 'User' }, 'PATCH');
  // Without an owner every login opens a dialog that asks for one.
  const sqlite = require(`${process.argv[2]}/node_modules/sqlite3`),
    db = new sqlite.Database(process.env.DB_FILENAME);
  await call('/settings', { project_name: 'Acme Magazine' }, 'PATCH');
  await new Promise((done, fail) =>
    db.run("update directus_settings set project_owner = 'demo@example.com'", (error) =>
      error ? fail(error) : db.close(done),
    ),
  );
});
import(`${process.argv[2]}/node_modules/@directus/api/dist/start.js`);
