import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Gate, type RequestRules, STANCES, type Stance } from './gate.ts';
import { requestSignature } from './signature.ts';

const ORIGIN = 'https://app.test';
const MARKER = 'roteabcdef';

/** A line is a method, a path and a body. */
function request(line: string) {
  const [method = '', path = '', ...body] = line.split(' ');
  return { method, url: ORIGIN + path, body: body.join(' ') };
}

function gateAt(stance: Stance, rules: Partial<RequestRules> = {}): Gate {
  const gate = new Gate({ reads: [], barred: [], ...rules }, `${ORIGIN}/tasks`);
  gate.stance = stance;
  return gate;
}

const passes = (gate: Gate, line: string) => gate.judge(request(line)).verdict === 'read';

test.each([
  ['GET /tasks', 'viewing filling probing acting'],
  ['GET /assets/app.js', 'viewing filling probing acting'],
  ['POST /graphql {"query":"{ tasks { id } }"}', 'viewing filling probing acting'],
  ['GET /tasks/4', 'viewing filling probing'],
  ['GET /tasks?page=2', 'viewing filling probing'],
  ['GET /api/tasks/4/comments', 'viewing filling probing'],
  ['GET /tasks/4/afronden', 'viewing filling'],
  ['GET /tasks/4/toggle.js', 'viewing filling'],
  ['GET /tasks/4?status=2', 'viewing filling'],
  ['GET /tasks/4/2', 'viewing filling'],
  ['GET /s.php?id=4&s=2', 'viewing filling'],
  ['POST /tasks/search {"q":"tea"}', 'viewing filling'],
  ['POST /gateway fn=haalOp', ''],
  ['GET /tasks/4/delete', ''],
  ['POST /graphql {"query":"mutation { search }"}', ''],
])('%s passes while: %s', (line, stances) => {
  expect(STANCES.filter((stance) => passes(gateAt(stance), line)).join(' ')).toBe(stances);
});

test('what a page has read may be read again after an act, but not for another record', () => {
  const gate = gateAt('viewing');
  expect(passes(gate, 'GET /zaken/4/stand')).toBe(true);
  gate.stance = 'acting';
  expect([passes(gate, 'GET /zaken/4/stand'), passes(gate, 'GET /zaken/5/stand')]).toEqual([true, false]);
});

test('a read that nothing proves is doubted once', () => {
  const gate = gateAt('viewing');
  const doubts = ['GET /tasks/4', 'GET /tasks/5', 'GET /app.css'].map((line) => gate.judge(request(line)));
  expect(doubts).toEqual([
    { verdict: 'read', doubt: `GET ${ORIGIN}/tasks/*` },
    { verdict: 'read' },
    { verdict: 'read' },
  ]);
});

test('while a form is filled, only a look-up may carry what was typed', () => {
  const gate = gateAt('filling');
  gate.typed.push('Oil the gate');
  const lines = ['GET /tasks/check?title=Oil+the+gate', 'GET /tasks/bewaar?title=Oil%20the%20gate'];
  expect(lines.map((line) => passes(gate, line))).toEqual([true, false]);
});

test('a marked read passes for other pages and tokens, but for no other operation of its address', () => {
  const reads = [requestSignature(request('POST /gateway fn=haalOp&page=1&csrf=abc'))];
  const gate = gateAt('viewing', { reads });
  const lines = ['POST /gateway fn=haalOp&page=2&csrf=xyz', 'POST /gateway fn=wis&page=1&csrf=abc'];
  expect(lines.map((line) => passes(gate, line))).toEqual([true, false]);
  expect(passes(gateAt('acting', { reads }), lines[0] as string)).toBe(false);
});

test.each(['POST /reports/run {}', 'POST /api/order {}'])('%s, sent as a page loads, can be marked', (line) => {
  expect(gateAt('viewing').judge(request(line))).toMatchObject({ verdict: 'held', markable: expect.any(String) });
});

test('a barred request never passes, and a plain write cannot be marked', () => {
  expect(passes(gateAt('viewing', { barred: [`GET ${ORIGIN}/tasks/*/view`] }), 'GET /tasks/9/view')).toBe(false);
  for (const line of ['DELETE /tasks/4', 'POST /tasks/4/delete', 'POST /graphql {"query":"mutation { x }"}']) {
    const gate = gateAt('viewing', { reads: [requestSignature(request(line))] });
    expect(gate.judge(request(line))).toEqual({ verdict: 'held', presumed: false });
  }
});

test('after the committing step, nothing passes that carries what was typed', () => {
  const word = fc.constantFrom('search', 'count', 'list', 'view', 'tasks', 'api', 'graphql', 'check', 'app.js', '4');
  const carriers = [
    (path: string) => `GET /${path}?q=${MARKER}`,
    (path: string) => `GET /${path}/${MARKER}`,
    (path: string) => `HEAD /${path}?text=${MARKER}`,
    (path: string) => `POST /${path} {"page":1,"limit":20,"q":"${MARKER}"}`,
    (path: string) => `POST /${path} {"query":"{ a }","variables":{"text":"${MARKER}"}}`,
    (path: string) => `SOCKET /${path} {"type":"subscribe","to":"${MARKER}"}`,
  ];
  const property = fc.property(
    fc.array(word, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(...carriers),
    fc.constantFrom<Stance>('probing', 'acting'),
    (words, carry, stance) => {
      const gate = gateAt(stance);
      gate.typed.push(MARKER);
      expect(passes(gate, carry(words.join('/')))).toBe(false);
    },
  );
  fc.assert(property, { seed: 11, numRuns: 500 });
});

test('a signature holds no secret and no free text, whatever the request', () => {
  const text = fc.string({ unit: 'grapheme' }).map((start) => `${start} said the private note`);
  const property = fc.property(text, fc.stringMatching(/^[a-z]{12}$/), fc.boolean(), (note, secret, isJson) => {
    const fields = { op: 'list', note, access_token: secret, csrf: secret };
    const body = isJson ? JSON.stringify(fields) : String(new URLSearchParams(fields));
    const url = `${ORIGIN}/rpc?${new URLSearchParams({ api_key: secret, note })}`;
    expect(requestSignature({ method: 'POST', url, body })).toBe(
      `POST ${ORIGIN}/rpc?api_key=*&note=* {access_token=*, csrf=*, note=*, op=list}`,
    );
  });
  fc.assert(property, { seed: 11, numRuns: 200 });
});

test('any request gets a verdict', () => {
  const method = fc.constantFrom('GET', 'POST', 'PUT', 'SOCKET');
  const url = fc.oneof(fc.webUrl({ withQueryParameters: true, withFragments: true }), fc.string());
  const any = fc.record({ method, url, body: fc.oneof(fc.string(), fc.json()) });
  const property = fc.property(any, fc.constantFrom(...STANCES), (sent, stance) => {
    const gate = gateAt(stance);
    gate.typed.push(MARKER);
    expect(gate.judge(sent).verdict).toMatch(sent.method === 'PUT' ? /^held$/ : /^(held|read|session|telemetry)$/);
  });
  fc.assert(property, { seed: 11, numRuns: 500 });
});

test('polls that differ only by the time in their address have one signature', () => {
  const [first, second] = [1798761600000, 1798761605000].map((time) => requestSignature(request(`GET /files?${time}`)));
  expect(first).toBe(second);
});

test('a message is the same by a poll and by a socket, whichever record it is about', () => {
  const frame = (id) => `42["message",{"type":"READY","boardId":"${id}"}]`;
  const polled = { method: 'POST', url: 'http://app.test/io/?EIO=3&sid=x', body: `48:${frame('plans')}` };
  const framed = { method: 'SOCKET', url: 'ws://app.test/io/?EIO=3&sid=y', body: frame('chores') };
  expect(requestSignature(polled)).toBe(requestSignature(framed));
  const verdictOn = (type) => gateAt('viewing').judge({ ...framed, body: framed.body.replace('READY', type) }).verdict;
  expect(['GET_LINES', 'GET_OR_CREATE', 'list'].map(verdictOn)).toEqual(['read', 'held', 'held']);
});
