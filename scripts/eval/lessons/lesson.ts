import type { PageStep } from '../../../shared/teach/requests.ts';
import type { RunningApp } from '../apps/launch.ts';

/** One thing that is done on a page, said so that both an agent and a person can do it. */
export interface Move extends Pick<PageStep, 'do' | 'value'> {
  /** The agent's element: the words after its ref in a snapshot. Without them and with `at`, only a person does this. */
  on?: string | RegExp;
  /** A text has a ref only in a snapshot that asks for it. */
  seeking?: string;
  /** The person's element: a selector, after those of the frames that hold it. */
  at?: string | string[];
}

/** A task that learning misses, done once on another record and with other values than the task's own. */
export interface Lesson {
  task: string;
  /** What the tool is to be called. */
  tool: string;
  /** Where it begins. */
  path: string;
  /** Makes the record that it acts on. */
  prepare?(app: RunningApp): Promise<unknown>;
  moves: Move[];
  /** Its page loads only once the person has marked what the guard holds back as reads. */
  marksReads?: boolean;
  /** It ends the login or the server, so an agent rehearses it, and a person signs in again. */
  endsSession?: boolean;
}

/** A person's ordinary work: each of these tasks once, from the app's start page. */
export interface Shift {
  prepare?(app: RunningApp): Promise<unknown>;
  tasks: Record<string, Move[]>;
}

export function click(at: Move['at'], on?: Move['on']): Move {
  return { do: 'click', at, on };
}

export function fill(at: Move['at'], value: string, on?: Move['on']): Move {
  return { do: 'fill', at, value, on };
}

export function press(key: string): Move {
  return { do: 'press', value: key };
}
