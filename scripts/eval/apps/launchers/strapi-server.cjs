// Seeds Strapi through its own services, and only then opens its port.
const folder = process.argv[2];
const { createStrapi } = require(`${folder}/node_modules/@strapi/strapi`);

const ARTICLES = [
  ['Getting started with composting', 'published', 'Garden', 'Mix one part greens with two parts browns.'],
  ['Repairing a bicycle puncture', 'published', 'Workshop', 'Find the hole in a bowl of water.'],
  ['Winter garden checklist', 'draft', 'Garden', 'Mulch the beds and drain the hose.'],
  ['Sourdough for beginners', 'draft', 'Kitchen', 'Feed the starter twice a day.'],
  ['Holiday sale', 'published', 'Workshop', 'Everything is ten percent off.'],
];

async function start() {
  const strapi = await createStrapi({ appDir: folder, distDir: folder }).load();
  const { id: role } = await strapi.service('admin::role').getSuperAdmin();
  const person = { email: 'demo@example.com', password: 'demo-password-1', firstname: 'Demo', lastname: 'User' };
  await strapi.service('admin::user').create({ ...person, isActive: true, registrationToken: null, roles: [role] });
  const categories = {};
  for (const name of ['Garden', 'Workshop', 'Kitchen'])
    categories[name] = (await strapi.documents('api::category.category').create({ data: { name } })).documentId;
  for (const [index, [title, status, category, text]] of ARTICLES.entries()) {
    const body = [{ type: 'paragraph', children: [{ type: 'text', text }] }];
    const data = { title, summary: `A read of ${index + 2} minutes.`, body, category: categories[category] };
    await strapi.documents('api::article.article').create({ data, status });
  }
  await strapi.listen();
}
start();
