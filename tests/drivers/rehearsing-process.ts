import puppeteer from 'puppeteer-core';
import { createPuppeteerDriver } from '../../host/browser/puppeteer-driver.ts';
import { openRehearsal } from '../../shared/guard/rehearsal.ts';
import { navigate } from '../../shared/tab/waiting.ts';

// Loads a page in rehearsal over and over, as the learner does, until the test kills it.
const [browserWSEndpoint, url = ''] = process.argv.slice(2);
const { tab } = await openRehearsal(createPuppeteerDriver(await puppeteer.connect({ browserWSEndpoint })), { url });
for (;;) await navigate(tab, url, 30_000);
