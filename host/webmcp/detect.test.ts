import fc from 'fast-check';
import { expect, it } from 'vitest';
import { detectWebMcp } from './detect.ts';
import { readScript } from './script-tools.ts';

const REGISTER = `<script>navigator.modelContext?.registerTool?.({ inputSchema: { name: 'inner' }, name: "add", description: 'It\\'s' })</script>`;

it.each([
  ['<FORM ToolDescription="a &amp; b > c" TOOLNAME=find>', 'webmcp_declarative', [['find', 'a & b > c']]],
  [
    `<form tool-name='old' tool-description='Old'></form>${REGISTER}`,
    'webmcp_declarative',
    [
      ['old', 'Old'],
      ['add', "It's"],
    ],
  ],
  [REGISTER, 'webmcp_imperative', [['add', "It's"]]],
  [
    `<script type=module>s.replace(/"/g, ''); const t = { name: 'x', async execute() {} }; c.registerTool(t)</script>`,
    'webmcp_imperative',
    [['x', '']],
  ],
  ['<script>if (navigator.modelContext) load() // then registerTool()</script>', 'webmcp_generic', []],
  ['<form toolname="lonely"></form><div toolname=a tooldescription=b>', 'none', []],
  [
    `<!-- ${REGISTER} --><pre>modelContext.registerTool(</pre><textarea><form toolname=a tooldescription=b></textarea>`,
    'none',
    [],
  ],
  ['<script type="application/ld+json">{"about": "modelContext.registerTool()"}</script>', 'none', []],
])('reads %s', async (html, provider, tools) => {
  const expected = tools.map(([name, description]) => ({ name, description }));
  expect(await detectWebMcp(html)).toEqual({ provider, tools: expected });
});

it('reads back any literal name and description', () => {
  const text = fc.string({ minLength: 1 });
  const property = fc.property(text, text, (name, description) => {
    expect(readScript(`registerTool(${JSON.stringify({ name, description })})`).tools).toEqual([{ name, description }]);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

it('gives up on markup that takes too long', async () => {
  await expect(detectWebMcp('<div>'.repeat(2e6), AbortSignal.timeout(50))).rejects.toThrow(/timeout/);
});
