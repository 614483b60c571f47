import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ContactLost, callMethod, Peer } from '../../shared/bridge/peer.ts';
import { RoteError } from '../../shared/result/result.ts';
import { makeHome } from '../../tests/support/mcp.ts';
import { announceEndpoint, listEndpoints, makeAddress } from './endpoints.ts';
import { streamChannel } from './frames.ts';
import { Links } from './links.ts';
import { offerBrowser } from './socket-server.ts';

let home;
let stops;
beforeEach(() => {
  home = makeHome();
  stops = [];
});
afterEach(() => {
  for (const stop of stops) stop();
  home.remove();
});

async function linkTo(handler, folder = home.path) {
  const { close: withdraw } = await offerBrowser(folder, { profile: 'work', kind: 'extension' }, handler);
  const links = new Links(folder);
  stops.push(withdraw, () => links.close());
  const [link] = await links.list();
  return { ...link, links, withdraw };
}

const callWith = (fields = {}) => ({
  client: 'c1',
  by: 'agent',
  signal: new AbortController().signal,
  progress() {},
  ask: async () => undefined,
  ...fields,
});

test('the caller, progress and questions cross with a request', async () => {
  const { peer } = await linkTo(async (method, request, call) => {
    call.progress({ message: 'half', fraction: 0.5 });
    const answers = [];
    for (const text of ['yes', 'no', 'cannot']) answers.push(String(await call.ask({ text }, call.signal)));
    return { method, request, client: call.client, by: call.by, answers };
  });
  const progress = vi.fn();
  const ask = async ({ text }) => ({ yes: true, no: false })[text];
  expect(await peer.request('service.work', { n: 1 }, callWith({ progress, ask }))).toEqual({
    method: 'service.work',
    request: { n: 1 },
    client: 'c1',
    by: 'agent',
    answers: ['true', 'false', 'undefined'],
  });
  expect(progress.mock.calls).toEqual([[{ message: 'half', fraction: 0.5 }]]);
});

test('a RoteError keeps its category, hint and details', async () => {
  const { peer } = await linkTo(async () => {
    throw new RoteError('auth_required', 'Signed out.', 'Sign in.', { writes: ['POST /a'] });
  });
  const error = await peer.request('service.work', null).catch((caught) => caught);
  expect(error).toBeInstanceOf(RoteError);
  expect(error).toMatchObject({ category: 'auth_required', hint: 'Sign in.', details: { writes: ['POST /a'] } });
});

test('a cancelled request still gives what was done so far', async () => {
  const { peer } = await linkTo((_method, _request, { signal }) => once(signal, 'abort').then(() => 'so far'));
  const controller = new AbortController();
  const reply = peer.request('service.work', null, callWith({ signal: controller.signal }));
  controller.abort();
  expect(await reply).toBe('so far');
});

test('when the link breaks, the request rejects and its work is cancelled', async () => {
  let signal;
  const { peer, withdraw } = await linkTo((_method, _request, call) => {
    signal = call.signal;
    withdraw();
    return new Promise(() => {});
  });
  await expect(peer.request('service.work', null)).rejects.toBeInstanceOf(ContactLost);
  await expect.poll(() => signal.aborted).toBe(true);
  expect(readdirSync(join(home.path, 'run'))).toEqual([]);
});

test('the socket does not offer the store', async () => {
  const handler = vi.fn();
  const { peer } = await linkTo(handler);
  for (const method of ['library.approve', 'approve', 'hello']) {
    await expect(peer.request(method, {})).rejects.toMatchObject({ category: 'not_approved' });
  }
  expect(handler).not.toHaveBeenCalled();
});

test('inherited methods cannot be named', async () => {
  for (const method of ['constructor', '__proto__', 'toString', 'absent']) {
    await expect(callMethod({}, method, [])).rejects.toMatchObject({ category: 'invalid_input' });
  }
});

test('a client without the token is not served', async () => {
  const handler = vi.fn();
  const { endpoint } = await linkTo(handler);
  const socket = connect(endpoint.address);
  const stranger = new Peer(streamChannel(socket, socket), async () => {});
  await expect(stranger.request('join', 'wrong')).rejects.toMatchObject({ category: 'not_approved' });
  await expect(stranger.request('service.work', null)).rejects.toMatchObject({ category: 'not_approved' });
  socket.destroy();
  expect(handler).not.toHaveBeenCalled();
});

test('a client that sends something else is dropped, and the others go on', async () => {
  const { endpoint, peer } = await linkTo(async () => 'served');
  for (const bytes of [Buffer.from('GET / HTTP/1.1\r\n\r\n'), Buffer.from('\x04\0\0\0null')]) {
    const socket = connect(endpoint.address).resume();
    socket.write(bytes);
    await once(socket, 'close');
  }
  expect(await peer.request('service.work', null)).toBe('served');
});

test.each([
  ['short', 'a'],
  ['too long for a socket', 'é'.repeat(80)],
])('only the owner can reach the socket of a home that is %s', async (_kind, name) => {
  const folder = join(home.path, name);
  mkdirSync(join(folder, 'run'), { recursive: true, mode: 0o755 });
  const { endpoint, peer, withdraw } = await linkTo(async () => 'served', folder);
  expect(await peer.request('service.work', null)).toBe('served');
  for (const path of [endpoint.address, dirname(endpoint.address), join(folder, 'run')]) {
    expect(statSync(path).mode & 0o077).toBe(0);
  }
  withdraw();
  expect(existsSync(endpoint.address)).toBe(false);
});

test('stale and damaged records are passed over and cleared', async () => {
  const { endpoint, links } = await linkTo(async () => 'served');
  const address = makeAddress(home.path, 'dead');
  writeFileSync(address, '');
  // Its process id belongs to a living process, as after a restart of the computer.
  announceEndpoint(home.path, { ...endpoint, id: 'dead', address });
  announceEndpoint(home.path, { ...endpoint, id: 'beef', pid: 2 ** 30 });
  writeFileSync(join(home.path, 'run', 'cut.endpoint.json'), '{"formatVers');
  expect((await links.list()).map((link) => link.endpoint.id)).toEqual([endpoint.id]);
  expect(listEndpoints(home.path)).toEqual([endpoint]);
  expect(existsSync(address)).toBe(false);
});

test('Windows gets a named pipe', () => {
  expect(makeAddress(home.path, 'abc', 'win32')).toBe('\\\\.\\pipe\\rote-abc');
});
