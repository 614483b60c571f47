// Runs in the page's own world, in every frame, before the page does. A test keeps it under 10 kB.
import { send } from './page/channel.ts';
import { provideContexts } from './page/contexts.ts';
import { reportChanges, serve } from './page/gateway.ts';

// The extension and a driver may both bring it to one document.
if (!send('ping', {})) {
  provideContexts();
  serve();
  reportChanges();
}
