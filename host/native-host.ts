import { runNativeHost } from './bridge/native-host.ts';

await runNativeHost();
