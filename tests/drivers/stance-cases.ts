import { expect, test } from 'vitest';
import { clickAt } from '../../shared/tab/input.ts';
import { navigate } from '../../shared/tab/waiting.ts';
import { type Bench, eventually, rehearse } from './bench.ts';

/** Every way in which a page sends a GET, with the address `to(way)`. */
const SEND_GETS = `
  const to = (way) => '/zaken/4/' + way;
  fetch(to('fetch'));
  const xhr = new XMLHttpRequest(); xhr.open('GET', to('xhr')); xhr.send();
  await new Promise((done) => Object.assign(new Image(), { onload: done, onerror: done, src: to('image') }));
  await new Promise((done) => document.body.append(Object.assign(document.createElement('script'), { onload: done, onerror: done, src: to('script') })));
  await new Promise((done) => { worker.onmessage = done; worker.postMessage(location.origin + to('worker')); });
  frames[0].location.href = to('frame');
  location.href = to('page');`;
const PAGE = `<iframe></iframe><script>
  const source = 'onmessage = ({ data }) => fetch(data).finally(() => postMessage(1)); postMessage(0)';
  const worker = new Worker(URL.createObjectURL(new Blob([source])));
  const started = new Promise((done) => { worker.onmessage = done; });
</script>`;

export function stanceCases(bench: Bench) {
  const arrived = () => bench.site.requests.flatMap(({ path }) => (path.startsWith('/zaken/') ? path : []));

  async function openPage() {
    const rehearsal = await rehearse(bench, bench.site.page(PAGE));
    await rehearsal.run('await started');
    return rehearsal;
  }

  test.each(['probing', 'acting'] as const)(
    'while %s, an unexplained GET is held however it is sent',
    async (stance) => {
      const { tab, run, summary } = await openPage();
      await tab.guard.assume({ stance, control: 'Afronden' });
      await run(SEND_GETS);
      await eventually(summary).toEqual(expect.arrayContaining(['GET /zaken/4/frame', 'GET /zaken/4/page']));
      expect(arrived()).toEqual([]);
    },
  );

  test('an image that an input put off is held as its page is left, and as its tab closes', async () => {
    const { rehearsal, tab, run, load } = await openPage();
    for (const end of [load, () => rehearsal.close()]) {
      await tab.guard.assume({ stance: 'acting', control: 'Afronden' });
      await run(`let count = 0;
        await new Promise((done) => setInterval(() => { new Image().src = '/zaken/4/blik' + count++; if (count > 9) done(); }, 4));`);
      await end();
    }
    expect(arrived()).toEqual([]);
  });

  test('while viewing, the same GETs are sent', async () => {
    await (await openPage()).run(SEND_GETS.replace(/frames\[0\].*/, ''));
    await eventually(() => arrived().length).toBe(6);
  });

  test('what follows an accepted confirmation is held, though its control seemed to show something', async () => {
    const { tab, run, summary } = await openPage();
    tab.on('Page.javascriptDialogOpening', () =>
      tab.send('Page.handleJavaScriptDialog', { accept: true }).catch(() => {}),
    );
    await tab.guard.assume({ stance: 'viewing', control: 'Details' });
    await run(`if (confirm('Sure?')) { fetch('/zaken/4/view'); location.href = '/zaken/4'; }`);
    await eventually(summary).toEqual(['GET /zaken/4/view', 'GET /zaken/4']);
    expect(arrived()).toEqual([]);
  });

  test('a page that reloads after a faked save does not keep the next one from opening', async () => {
    const { site } = bench;
    const { tab } = await rehearse(
      bench,
      site.page('<body style="height: 100vh" onclick="fetch(`/saved`).then(() => location.reload())">'),
    );
    let answer = (_content: object) => {};
    const saved = new Promise((resolve) => {
      answer = resolve;
    });
    site.routes['/saved'] = () => saved;
    // The first request for /next gets no answer, and lets the save finish, so that the old page reloads.
    site.routes['/next'] = () => {
      site.routes['/next'] = '<title>Next</title>';
      answer({});
    };
    await clickAt(tab, { x: 50, y: 50 });
    await navigate(tab, site.url('/next'));
    expect(tab.url).toBe(site.url('/next'));
  });

  test('what was typed is held under a reading name, while a list is read again', async () => {
    bench.site.routes['/rows'] = { rows: ['real'] };
    const { tab, run, summary } = await rehearse(bench, bench.site.page(''));
    await run("await fetch('/rows')");
    await tab.guard.assume({ stance: 'filling', control: 'Title', typed: 'Oil the gate' });
    await tab.guard.assume({ stance: 'acting', control: 'Save' });
    const rows = await run(`await fetch('/zaken/search', { method: 'POST', body: '{"q":"Oil the gate"}' });
      return (await fetch('/rows')).json();`);
    expect([rows, summary(), arrived()]).toEqual([{ rows: ['real'] }, ['POST /zaken/search'], []]);
  });
}
