import { type Learner, type LearnOrder, learnApp } from '../../../shared/lifecycle/learn.ts';
import type { Progress } from '../../../shared/protocol/call.ts';
import { awaitsVerdict } from '../../../shared/protocol/held.ts';
import { type LearnProgress, OUT_OF_TIME } from '../../../shared/protocol/learning.ts';
import type { StoredApp } from '../../../shared/protocol/library.ts';
import type { Recipe } from '../../../shared/recipe/recipe.ts';
import { describeRecipe } from '../../../shared/recipe/wording.ts';
import type { Scope } from '../../../shared/validate/scope.ts';
import type { Background } from '../background.ts';
import type { DraftPreview, Job } from './api.ts';
import type { Work } from './jobs.ts';
import { personCall, personTab } from './person.ts';

export function learning(background: Background, order: LearnOrder): Work {
  const { service, library } = background;
  const learnerFor = async (url: string): Promise<Learner> => ({
    service,
    visible: true,
    profile: await background.profile(),
    sourceTab: await personTab(background, url),
  });
  return async (update, signal): Promise<Partial<Job>> => {
    function progress({ message, fraction, data }: Progress): void {
      const { phase, checkpoint } = (data ?? {}) as Partial<LearnProgress>;
      const drafts = checkpoint?.drafts.map(({ recipe }) => previewOf(recipe));
      update({ message, phase, ...(fraction !== undefined && { fraction }), ...(drafts && { drafts }) });
    }

    const { stored, unfinished, isOutOfTime } = await learnApp(
      { library, learnerFor },
      order,
      personCall({ signal, progress }),
    );
    const cutOff = unfinished && (signal.aborted ? 'You stopped it.' : unfinished);
    if (!stored) return { remark: `${cutOff} No tools had been found yet.` };
    if (isOutOfTime) return { app: stored.app.name, remark: remarkOn(stored) ?? OUT_OF_TIME, isOutOfTime };
    if (order.mode === 'repair' && !stored.drafts.some(({ change }) => change !== 'unchanged'))
      return {
        app: stored.app.name,
        remark: 'Repair found nothing to change. If a tool still fails, record it again.',
      };
    const remark = cutOff ? `${cutOff} These are the drafts so far.` : remarkOn(stored);
    return { app: stored.app.name, remark, unfinished: Boolean(cutOff) };
  };
}

export function validation(background: Background, stored: StoredApp, scope?: Scope): Work {
  const { service, library } = background;
  return async (update, signal): Promise<Partial<Job>> => {
    const call = personCall({ signal, progress: ({ message, fraction }): void => update({ message, fraction }) });
    const sourceTab = await personTab(background, stored.app.url);
    const report = await service.validateApp({ ...stored, sourceTab, scope }, call);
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

export function previewOf(recipe: Recipe): DraftPreview {
  const { id, name, description, risk, intent, parameters } = recipe;
  return { id, name, description, risk, intent, parameters, steps: describeRecipe(recipe) };
}
