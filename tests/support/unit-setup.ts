export { buildPageScripts as setup } from '../../scripts/build/page-scripts.ts';
