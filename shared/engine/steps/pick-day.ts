import { type Day, monthsBetween } from '../../language/dates.ts';
import type { Calendar } from '../../page/calendar.ts';
import type { StepOf } from '../../recipe/step.ts';
import { RoteError } from '../../result/result.ts';
import { until } from '../../tab/waiting.ts';
import { braceFor } from '../brace.ts';
import { type Handle, inPage, type Run, withoutCommit } from '../context.ts';
import { click } from '../pointer.ts';

const CALENDAR = {
  /** Long enough for one to fade in, or to slide to the next month. */
  drawingMs: 1000,
  /** Some way past a lifetime in years, with the months of one more. */
  mostTurns: 150,
};

/** Sets a field that takes no keys through its calendar. False where it opens none. */
export async function pickDay(
  run: Run,
  step: StepOf<'fill'>,
  field: Handle,
  day: Day,
  description: string,
): Promise<boolean> {
  const page = inPage(field.frame);
  if ((await page.compareDay(field.ref, day)) === true) return true;
  const opened = await open(run, field, description);
  if (!opened) return false;
  const { days, confirm } = await turnTo(run, field, opened, day, description);
  const cell = days[day.day - 1];
  if (!cell) throw notOffered(description);
  await braceFor(run, step, field);
  await click(run, { ...field, ref: cell }, `a day in the calendar of ${description}`);
  if (confirm && (await page.openCalendar())) await click(run, { ...field, ref: confirm }, "the calendar's button");
  if (await until(run.tab, async () => (await page.compareDay(field.ref, day)) === true, CALENDAR.drawingMs))
    return true;
  throw new RoteError(
    'readback_mismatch',
    `After the day was picked, ${description} holds "${await page.compareDay(field.ref, day)}".`,
    'The app may not allow this date here.',
  );
}

function notOffered(description: string): RoteError {
  return new RoteError(
    'invalid_input',
    `The calendar of ${description} does not offer that day.`,
    'Give another date.',
  );
}

async function open(run: Run, field: Handle, description: string): Promise<Calendar | undefined> {
  const page = inPage(field.frame);
  await page.markShown();
  await run.tab.guard?.assume({ stance: 'filling', control: description });
  for (const ref of [field.ref, await page.calendarOpener(field.ref)]) {
    if (!ref) continue;
    await click(withoutCommit(run), { ...field, ref }, description);
    const calendar = await until(run.tab, () => page.openCalendar(), CALENDAR.drawingMs);
    if (calendar) return calendar;
  }
  return undefined;
}

/** Each turn is read back from the calendar's own heading. */
async function turnTo(run: Run, field: Handle, from: Calendar, day: Day, description: string): Promise<Calendar> {
  const page = inPage(field.frame);
  const afterTurn = (before: Calendar): Promise<Calendar | undefined> =>
    until(
      run.tab,
      async () => {
        const now = await page.openCalendar();
        return now && monthsBetween(before, now) !== 0 && now;
      },
      CALENDAR.drawingMs,
    );
  const anyDay = from.days.find(Boolean);
  const hasSetYear = anyDay && from.year !== day.year && (await page.setCalendarYear(anyDay, from.year, day.year));
  let calendar = (hasSetYear && (await afterTurn(from))) || from;
  for (let turns = 0; turns < CALENDAR.mostTurns; turns += 1) {
    const months = monthsBetween(calendar, day);
    if (months === 0) return calendar;
    const [byYear, byMonth] =
      months > 0 ? [calendar.yearForward, calendar.forward] : [calendar.yearBack, calendar.back];
    const ref = (Math.abs(months) >= 12 && byYear) || byMonth;
    if (ref) await click(withoutCommit(run), { ...field, ref }, `the calendar of ${description}`);
    const turned = ref && (await afterTurn(calendar));
    if (!turned) break;
    calendar = turned;
  }
  throw notOffered(description);
}
