import { z } from 'zod';
import type { StepOf } from '../../recipe/step.ts';
import { RoteError } from '../../result/result.ts';
import { inPage, type Run, resolveValue } from '../context.ts';
import { onTarget } from './on-target.ts';

const fileSchema = z.object({
  name: z.string().min(1),
  mime_type: z.string().optional(),
  text: z.string().optional(),
  // Encoders wrap their lines, and browsers put a `data:` prefix first.
  base64: z
    .string()
    .transform((text) => text.replace(/^data:[^,]*,|\s/g, ''))
    .refine((text) => !/[^A-Za-z\d+/=]|=[^=]/.test(text))
    .optional(),
});

export async function upload(run: Run, step: StepOf<'upload'>): Promise<void> {
  const file = fileSchema.safeParse(resolveValue(run, step.value)).data;
  const content = file?.base64 ?? file?.text;
  if (!file || content === undefined)
    throw new RoteError(
      'invalid_input',
      'The file has no name, no content, or content that is not base64.',
      'Give {name, text} or {name, base64}, and optionally mime_type.',
    );
  await onTarget(
    run,
    step,
    async (handle, description) => {
      const { frame, ref } = handle;
      await run.runner.beforeInput?.();
      const encoding = file.base64 === undefined ? 'text' : 'base64';
      const attached = await inPage(frame).attachFile(ref, {
        name: file.name,
        mimeType: file.mime_type ?? '',
        content,
        encoding,
      });
      run.touched = handle;
      if (attached !== file.name)
        throw new RoteError(
          'readback_mismatch',
          `${description} did not take the file.`,
          'Learn the app again in repair mode.',
        );
    },
    { hidden: true },
  );
}
