export { buildAll as setup } from '../../scripts/build/build.ts';
