import { createBrowserHandler } from '../../shared/bridge/browser-handler.ts';
import { TabPool } from '../../shared/runtime/pool.ts';
import type { Runtime } from '../../shared/runtime/runtime.ts';
import { TaskGrants } from '../../shared/runtime/task-grants.ts';
import { createBrowserService } from '../../shared/service/browser-service.ts';
import type { Background } from './background.ts';
import { createDebuggerDriver } from './debugger-driver.ts';
import { HostPort } from './host-port.ts';
import { startPanel } from './panel/index.ts';
import { publish } from './panel/publish.ts';
import { startWebMcp } from './webmcp/index.ts';

// All of this runs in the worker's first turn, because only listeners added then can wake it.
const driver = createDebuggerDriver();
const host: HostPort = new HostPort((method, request, call) => answerHost(method, request, call));
const runtime: Runtime = {
  driver,
  tabs: new TabPool(driver),
  authority: host.library,
  browser: 'personal',
  tasks: new TaskGrants((tasks) => void publish({ tasks })),
  askPerson: (question, signal) => askInPanel(question, signal),
};
const service = createBrowserService(runtime);
const answerHost = createBrowserHandler(service, driver);
const background: Background = { service, runtime, library: host.library, host, profile: () => host.profile() };
const askInPanel = startPanel(background);
startWebMcp(background);
