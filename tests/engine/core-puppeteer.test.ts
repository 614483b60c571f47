import { coreTests } from './core.ts';
import { Bench } from './harness.ts';

coreTests(new Bench());
