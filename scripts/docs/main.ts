import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../root.ts';
import { referencePages } from './reference.ts';

for (const [path, text] of Object.entries(referencePages())) await writeFile(join(ROOT, path), text);
