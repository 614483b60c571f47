import { defineConfig } from 'vitest/config';

const LAYERS = 'tests/layers.test.ts';

export default defineConfig({
  test: {
    maxWorkers: 4,
    projects: [
      // Beside their code. They need no browser, and of the build only the page scripts.
      {
        test: {
          name: 'unit',
          isolate: false,
          include: ['{shared,host,extension,scripts}/**/*.test.ts', LAYERS],
          globalSetup: 'tests/support/unit-setup.ts',
          testTimeout: 20_000,
        },
      },
      {
        test: {
          name: 'browser',
          isolate: false,
          include: ['tests/**/*.test.ts'],
          exclude: [LAYERS],
          globalSetup: 'tests/support/browser-setup.ts',
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
    ],
  },
});
