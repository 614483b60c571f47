import { crx } from '@crxjs/vite-plugin';
import { defineConfig } from 'vite';
import manifest from './manifest.config.ts';

export default defineConfig({
  plugins: [crx({ manifest })],
  logLevel: 'error',
  build: { outDir: 'dist/extension', emptyOutDir: true, target: 'chrome125', modulePreload: false },
});
