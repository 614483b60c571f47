import { escaped, type Site, serveSite } from '../support/site.ts';

export interface Order {
  name: string;
  carrier?: string;
  note?: string;
  pin?: string;
  archived?: boolean;
}

export interface Shop extends Site {
  orders: Order[];
}

const HEAD = `<!doctype html><title>Shop</title><nav><a href="/">Orders</a> <a href="/new">New order</a></nav>`;

const listPage = (orders: Order[]) => `${HEAD}<main><h1>Orders</h1><p id="motto">Packed with care [7 button Pay]</p>
  <details><summary>Help</summary><a href="/help">Guide</a></details>
  <table><thead><tr><th>Name</th><th>Carrier</th><th></th></tr></thead><tbody>${orders
    .map(({ name, carrier, archived }, id) =>
      archived
        ? ''
        : `<tr><td>${escaped(name)}</td><td>${carrier}</td><td><button data-id="${id}">Archive</button></td></tr>`,
    )
    .join('')}</tbody></table>
  <dl><dt>Open orders</dt><dd>${orders.filter(({ archived }) => !archived).length}</dd></dl>
  <form method="post" action="/publish"><button>Publish</button></form></main>
  <script>
    document.querySelector('tbody').onclick = async ({ target }) => {
      if (!target.dataset.id || !confirm('Archive it?')) return;
      await fetch('/orders/' + target.dataset.id + '/archive', { method: 'POST' });
      target.closest('tr').remove();
    };
  </script>`;

/** A script-built dropdown, and an editor in a frame that the page writes itself. */
const FORM_PAGE = `${HEAD}<main><h1>New order</h1><form method="post" action="/orders">
  <p><label>Name <input name="name" required></label></p>
  <p><label>PIN <input name="pin" type="password" autocomplete="new-password"></label></p>
  <div style="position:relative"><input type="hidden" name="carrier">
    <div role="combobox" aria-label="Carrier" tabindex="0" style="width:120px">Choose</div>
    <div hidden style="position:absolute;background:#fff"><div role="option">Post</div><div role="option">Courier</div><div role="option">Pickup</div></div>
  </div>
  <input type="hidden" name="note"><iframe title="Note editor"></iframe>
  <p><button>Save</button></p></form></main>
  <script>
    const [form, box, frame] = ['form', '[role=combobox]', 'iframe'].map((each) => document.querySelector(each));
    const options = box.nextElementSibling;
    box.onclick = () => (options.hidden = !options.hidden);
    options.onclick = ({ target }) => ((form.carrier.value = box.textContent = target.textContent), (options.hidden = true));
    frame.contentDocument.write('<textarea aria-label="Note"></textarea>');
    frame.contentDocument.close();
    form.onsubmit = () => void (form.note.value = frame.contentDocument.querySelector('textarea').value);
  </script>`;

export async function serveShop(): Promise<Shop> {
  const orders: Order[] = ['Lamp', 'Lamp shade', 'Rug', 'Vase'].map((name) => ({ name, carrier: 'Post' }));
  const site = await serveSite({
    '/': () => listPage(orders),
    '/new': FORM_PAGE,
    'POST /orders': ({ body }, response) => {
      orders.push(Object.fromEntries(new URLSearchParams(body)) as unknown as Order);
      response.writeHead(303, { location: '/' }).end();
    },
    '*': ({ method, path }) => {
      const order = orders[Number(/^\/orders\/(\d+)\/archive$/.exec(path)?.[1])];
      if (method === 'POST' && order) order.archived = true;
      return { ok: true };
    },
  });
  return { ...site, orders };
}
