import { OPTIONS } from './options.ts';

if (OPTIONS.only !== 'misbehaving') await import('./kills.ts');
if (OPTIONS.only !== 'kills') await import('./misbehaving.ts');
