import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mcpToolName } from './tool-name.ts';

test('a name that fits is left as it is', () => {
  expect(mcpToolName('a'.repeat(20), 'b'.repeat(31))).toBe(`${'a'.repeat(20)}__${'b'.repeat(31)}`);
});

test('a long app gives way to the tool', () => {
  expect(mcpToolName('a'.repeat(48), 'create_issue')).toMatch(/^a{32}__create_issue_[0-9a-f]{6}$/);
});

test('names stay within 53 characters, and apart when only their ends differ', () => {
  const apps = fc.stringMatching(/^[a-z][a-z0-9-]{0,46}$/, { size: 'max' });
  const tools = fc.stringMatching(/^[a-z][a-z0-9_]{0,62}$/, { size: 'max' });
  fc.assert(
    fc.property(apps, tools, (app, tool) => {
      const names = [
        mcpToolName(`${app}a`, `${tool}a`),
        mcpToolName(`${app}b`, `${tool}a`),
        mcpToolName(`${app}a`, `${tool}b`),
      ];
      for (const name of names) expect(name).toMatch(/^[\w-]{1,53}$/);
      expect(new Set(names).size).toBe(3);
    }),
    { seed: 1 },
  );
});
