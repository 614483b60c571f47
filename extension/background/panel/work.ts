import type { Progress } from '../../../shared/protocol/call.ts';
import { awaitsVerdict } from '../../../shared/protocol/held.ts';
import type { Learned, LearnProgress } from '../../../shared/protocol/learning.ts';
import type { StoredApp } from '../../../shared/protocol/library.ts';
import type { Background } from '../background.ts';
import type { Job, LearnOrder } from './api.ts';
import type { Work } from './jobs.ts';
import { personCall, personTab } from './person.ts';

export function learning(background: Background, order: LearnOrder): Work {
  const { service, library } = background;
  return async (update, signal): Promise<Partial<Job>> => {
    let checkpointSaved: Promise<unknown> | undefined;
    function progress({ message, fraction, data }: Progress): void {
      const { phase, checkpoint } = (data ?? {}) as Partial<LearnProgress>;
      update({ message, phase, ...(fraction !== undefined && { fraction }) });
      if (!checkpoint) return;
      const recipes = checkpoint.drafts.map(({ recipe }) => recipe);
      update({ drafts: recipes.map(({ id, name, description, risk }) => ({ id, name, description, risk })) });
      // A checkpoint only saves time, so learning goes on without one.
      checkpointSaved = library.saveCheckpoint(checkpoint).catch(() => undefined);
    }

    const { url, mode, app, allow } = order;
    const call = personCall({ signal, progress });
    const sourceTab = await personTab(background, url);
    const resume = order.resume ? await library.findCheckpoint(url) : undefined;
    const learned: Learned =
      mode === 'repair' && app
        ? await service.repairApp({ ...(await library.getApp(app)), sourceTab }, call)
        : await service.learn({ url: resume?.app.url ?? url, sourceTab, allow, resume, waitForLogin: true }, call);
    await checkpointSaved;

    const cutOff = learned.unfinished && (signal.aborted ? 'You stopped it.' : learned.unfinished.reason);
    // Saving nothing would replace the drafts that are waiting.
    if (cutOff && learned.drafts.length === 0) return { remark: `${cutOff} No tools had been found yet.` };
    const stored = await library.saveLearned(learned, { mode, app, profile: await background.profile() });
    const remark = cutOff ? `${cutOff} These are the drafts so far.` : remarkOn(stored);
    return { app: stored.app.name, remark, unfinished: Boolean(cutOff) };
  };
}

export function validation(background: Background, stored: StoredApp): Work {
  const { service, library } = background;
  return async (update, signal): Promise<Partial<Job>> => {
    const call = personCall({ signal, progress: ({ message, fraction }): void => update({ message, fraction }) });
    const sourceTab = await personTab(background, stored.app.url);
    const report = await service.validateApp({ ...stored, sourceTab }, call);
    signal.throwIfAborted();
    await library.saveValidation(stored.app.name, report);
    return { remark: stored.notices.join(' ') || undefined };
  };
}

function remarkOn({ drafts, tools, held }: StoredApp): string | undefined {
  if (drafts.length > 0) return undefined;
  if (tools.length === 0 && held.some(awaitsVerdict))
    return 'Rote found no tools. The app may need a request that was held back.';
  return `Rote found no ${tools.length > 0 ? 'new ' : ''}tools. Start from a page with a list or a form, or record a tool.`;
}
