import { z } from 'zod';
import { identifierSchema } from '../recipe/target.ts';

const refSchema = z.coerce.number().int().positive();

export const pageStepSchema = z.strictObject({
  do: z.enum([
    'click',
    'double_click',
    'right_click',
    'hover',
    'fill',
    'append',
    'select',
    'set_checked',
    'press',
    'drag',
    'upload',
    'download',
    'scroll',
    'wait_for',
    'answer_dialog',
    'open',
    'read',
    'read_list',
    'read_record',
  ]),
  ref: refSchema.optional().describe('For read_list, anything in the list. read_record needs none'),
  value: z
    .union([z.string(), z.number(), z.boolean(), z.array(z.string()), z.record(z.string(), z.string())])
    .optional()
    .describe(
      'fill, wait_for: a text. append: a line to add. select: an option, or several; it opens the dropdown itself. set_checked: true or false. press: a key such as Enter or Mod+s. upload: {name, text}. open: a path. scroll: top or bottom. answer_dialog, right after the step that raises it: true, false or a text',
    ),
  param: identifierSchema
    .optional()
    .describe("Makes the value, or the option clicked, this parameter of the tool. For read, the result's field"),
  fixed: z.boolean().optional().describe('In a task: the value is no parameter'),
  row: identifierSchema.optional().describe('Makes the row that the ref sits in this parameter, given by its name'),
  to: refSchema.optional().describe('drag: the ref to drop on'),
});
export type PageStep = z.infer<typeof pageStepSchema>;

export function isReading({ do: kind }: PageStep): boolean {
  return kind.startsWith('read');
}
