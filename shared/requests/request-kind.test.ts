import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classifyRequest } from './request-kind.ts';
import { isWritingFrame } from './socket-frames.ts';

/** Each line is a method, a path and a body. */
const REQUESTS = {
  read: `
    GET /items/7
    GET /items/7/edit
    GET /blog/7/how-to-delete-your-account
    GET /mail?action=trash
    GET /items?action=confirm_delete&id=7
    GET /icons/7/close.svg
    HEAD /items
    PROPFIND /files
    POST /graphql {"query":"query Notes { notes(text: \\"} mutation {\\") { id } }"}
    POST /graphql [{"query":"{ a }"},{"operationName":"NotesQuery"}]
    POST /api/search {"query":"delete"}
    POST /notes/_search {"size":10}
    POST /api/getPost {"id":7}
    POST /api/notes.list {}
    POST /api/jobs/paginate {"job":{},"queue":{}}
    POST /notes/list {"page":1,"pageSize":20}
    POST /api/notes {"offset":0,"limit":20,"sort":"title"}
    POST /rpc {"jsonrpc":"2.0","method":"notes.list"}
    POST /rpc {"jsonrpc":"2.0","method":"call","params":{"method":"search_read"}}
    POST /api/tags depth=0&limit=1&select[name]=true&where[id][in][0]=3
    POST /ajax.php action=get_rows
    POST /backend.php op=feeds&method=view
    POST /backend.php op=rpc&method=sanityCheck
    POST /hub/negotiate
    POST /io/?EIO=4 40`,
  write: `
    GET /logout
    GET /items/7/delete/
    GET /users/sign_out/
    GET /index.php?logout=1
    GET /?action=delete&id=7
    GET /items/7?_method=DELETE
    GET /delete.php?id=7
    GET /todos/7/toggle
    GET /mark-all-read
    GET /graphql?query=mutation{wipe}
    PUT /api/search {}
    DELETE /items/7
    POST /items {"title":"search"}
    POST /api/lists {}
    POST /shopping/list title=Milk
    POST /search/save q=tea
    POST /search q=tea&save=1
    POST /api/search {"name":"Mine","query":"tea"}
    POST /api/getOrCreateUser {}
    POST /messages/7/read
    POST /orders/7/status {"status":"paid"}
    POST /query {"sql":"DELETE FROM notes"}
    POST /preferences {"page":1,"pageSize":50}
    POST /graphql {"query":"# note\\nmutation Add { addNote { id } }"}
    POST /graphql [{"query":"{ a }"},{"query":"mutation { b }"}]
    POST /graphql {"id":"persisted"}
    POST /rpc [{"jsonrpc":"2.0","method":"get"},{"jsonrpc":"2.0","method":"notes.remove"}]
    POST /rpc {"jsonrpc":"2.0","method":"addToList"}
    POST /backend.php op=search&method=save
    POST /backend.php action=delete&method=get
    POST /api/tags {"where":{"id":3},"limit":1,"data":{"name":"Tea"}}
    POST /api/tags/deleteMany {"where":{},"limit":1}
    POST /login user=a&password=b
    POST /auth/logout {"refresh_token":"a"}
    POST /api/tokens {"name":"new"}
    POST /settings/api-token/refresh
    POST /feeds/7/refresh
    POST /io/?EIO=4 42["add",{}]`,
  session: `
    GET /auth/refresh
    POST /oauth/token grant_type=refresh_token&refresh_token=a
    POST /api/token/refresh/ {"refresh":"a"}
    POST /saml/acs SAMLResponse=a
    POST /graphql {"query":"mutation { refreshToken { token } }"}`,
  telemetry: `
    POST /g/collect?v=2
    POST /api/analytics/events {"name":"click"}`,
};

const FRAMES = {
  passes: [
    '2',
    '40',
    'ping',
    '42["subscribe","notes"]',
    '{"type":"connection_init"}',
    '{"type":"subscribe","payload":{"query":"subscription { notes }"}}',
    '["1","1","room:7","phx_join",{}]',
    '{"protocol":"json","version":1}\x1e',
    '{"header":{"msg_type":"kernel_info_request"}}',
  ],
  holds: [
    'hello there',
    '42["joinTeam",7]',
    '{"type":"subscribe","payload":{"query":"mutation { wipe }"}}',
    '{"msg":"method","method":"notes.insert"}',
    '{"header":{"msg_type":"execute_request"}}',
    '{"text":"no name"}',
    '{"type":6}\x1e{"type":1,"target":"Save"}\x1e',
  ],
};

test.each(Object.entries(REQUESTS))('knows each kind of %s', (kind, lines) => {
  const mistaken = lines
    .trim()
    .split(/\n\s*/)
    .filter((line) => {
      const [method = '', path, ...body] = line.split(' ');
      return classifyRequest({ method, url: `https://app.test${path}`, body: body.join(' ') }) !== kind;
    });
  expect(mistaken).toEqual([]);
});

test('passes the frames that keep a socket going, and holds the rest', () => {
  expect(FRAMES.passes.filter((frame) => isWritingFrame(frame))).toEqual([]);
  expect(FRAMES.holds.filter((frame) => !isWritingFrame(frame))).toEqual([]);
});

test('holds any body that is posted to a collection, and never throws on a frame', () => {
  const holds = fc.property(fc.oneof(fc.string(), fc.json()), (body) => {
    isWritingFrame(body);
    return classifyRequest({ method: 'POST', url: 'https://app.test/notes', body }) === 'write';
  });
  fc.assert(holds, { seed: 4, numRuns: 500 });
});

test.each([
  ['/links/visibility?token=0123925e&newVisibility=public&id=2+1', 'write'],
  ['/links/2/pin?token=0123925e', 'write'],
  ['/api/item?id=5&token=0123925e&fields=name', 'read'],
  ['/index.php?route=product&product_id=5&token=0123925e', 'read'],
  ['/settings?token=0123925e', 'read'],
])('a GET of %s, with its token, is a %s', (path, kind) => {
  expect(classifyRequest({ method: 'GET', url: `https://app.test${path}`, body: '' })).toBe(kind);
});
