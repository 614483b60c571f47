import { runNativeHost } from './native-host.ts';

await runNativeHost();
