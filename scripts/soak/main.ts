import { OPTIONS, PARTS } from './options.ts';

for (const part of OPTIONS.only ? [OPTIONS.only] : PARTS) await import(`./${part}.ts`);
