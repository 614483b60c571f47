import { expect, onTestFinished, test } from 'vitest';
import { approvalOf } from '../../host/lifecycle/approve.ts';
import { openStore } from '../../host/store/store.ts';
import { launchExtension } from '../support/extension.ts';
import { press } from '../support/panel.ts';
import { serveSite } from '../support/site.ts';
import { startRecording, stopRecording } from '../support/teaching.ts';

/** A list whose button deletes the ticked rows, and takes a request that names none without complaint. */
async function openMembers() {
  const members = new Set(['ada', 'bob', 'cy', 'dee']);
  const row = (name) => `<tr><td><input type=checkbox name="drop[${name}]"><td>${name}<td>${name}@example.com`;
  const site = await serveSite({
    '/': () => `<!doctype html><title>Club</title><h1>Members</h1><form method=post action=/members>
      <table><thead><tr><th><th>Member<th>Mail<tbody>${[...members].map(row).join('')}</table>
      <button>Delete selected</button></form>`,
    'POST /members': ({ body }, response) => {
      for (const key of new URLSearchParams(body).keys()) members.delete(key.slice('drop['.length, -1));
      response.writeHead(303, { location: '/' }).end();
    },
  });
  const rote = await launchExtension();
  onTestFinished(() => Promise.all([rote.close(), site.close()]));
  const page = await rote.openPage(site.url());
  const deleteTicked = () => Promise.all([page.waitForNavigation(), page.click('button')]);
  return { members, site, rote, page, panel: await rote.openSidePanel(), deleteTicked };
}

test('a row that was ticked before the recording began is still the parameter', async () => {
  const { members, site, rote, page, panel, deleteTicked } = await openMembers();
  await page.click('[name="drop[bob]"]');
  await startRecording(panel);
  await panel.type('#recording-name', 'delete_member');
  await deleteTicked();
  await stopRecording(panel);

  const { app, drafts } = await openStore(rote.home).findApp(site.url());
  await openStore(rote.home).approve(app.name, drafts.map(approvalOf));
  const mcp = await rote.connect({ elicit: () => ({ action: 'accept', content: { _yes: true } }) });
  expect(await mcp.call(`${app.name}__delete_member`, { member: 'cy' })).toMatchObject({ success: true });
  expect([...members]).toEqual(['ada', 'dee']);
});

test('a press with no row ticked makes no tool, and the recording goes on', async () => {
  const { site, rote, page, panel, deleteTicked } = await openMembers();
  await startRecording(panel);
  await deleteTicked();
  expect((await stopRecording(panel)).recording.problem.error).toBe(
    'No row was ticked when the "Delete selected" button was pressed, so it acted on nothing.',
  );

  await press(panel, 'Remove');
  await page.click('[name="drop[bob]"]');
  await deleteTicked();
  await stopRecording(panel);
  const { drafts } = await openStore(rote.home).findApp(site.url());
  expect(drafts.map(({ recipe }) => recipe.parameters.required)).toEqual([['member']]);
});
