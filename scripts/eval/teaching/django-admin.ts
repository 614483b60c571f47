import { djangoQuery } from '../apps/django-admin.ts';
import { fresh } from '../tasks/task.ts';
import { follow, type Teaching, typeInto, type Use } from './scenario.ts';

export const taggedProduct: Teaching = {
  app: 'django-admin',
  name: 'A product with an autocompleted supplier and tags',

  async teach(agent, app): Promise<void> {
    await agent.look({ url: app.startUrl });
    await agent.act({ do: 'click', on: 'link Products' });
    await agent.act({ do: 'click', on: /link Add product/ });
    await agent.act(
      { do: 'fill', on: 'field Name', value: 'Taught teapot', param: 'name' },
      { do: 'select', on: /dropdown Supplier/, value: 'Nordic Home', param: 'supplier' },
      { do: 'fill', on: /spinbutton Price/, value: 12, param: 'price' },
      { do: 'select', on: /listbox [^\]]*\(gift/, value: ['gift'], param: 'tags' },
      { do: 'click', on: /link Choose\]/ },
      { do: 'click', on: /button Save\]/ },
    );
  },

  async show(page): Promise<void> {
    await follow(page, '#content-main .model-product a.addlink');
    await typeInto(page, '#id_name', 'Shown teapot');
    await page.locator('#content h1').click();
    await page.locator('.select2-selection').click();
    await page.type('.select2-search__field', 'Nor');
    await page.waitForNetworkIdle();
    await page.locator('.select2-results__option::-p-text(Nordic Home)').click();
    await typeInto(page, '#id_price', '12');
    await page.locator('#id_tags_from option[title=gift]').click();
    await page.locator('#id_tags_add_link').click();
    await follow(page, '[name=_save]');
  },

  use(app): Use {
    const name = fresh('Kettle ');
    const tags = `select t.name from shop_product p join shop_product_tags on p.id = product_id join shop_tag t on t.id = tag_id
      where p.name = '${name}' and supplier_id = 2 and price = 31.5 order by t.name`;
    return {
      needs: { name, supplier: 'Kyoto Ceramics', price: 31.5, 'tags?': ['kitchen', 'sale'] },
      judge: async () => (await djangoQuery(app, tags)).map((tag) => tag.name).join() === 'kitchen,sale',
    };
  },
};
