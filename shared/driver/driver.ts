import type { Protocol } from 'devtools-protocol';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';

export type Command = keyof ProtocolMapping.Commands;
export type CommandParams<Name extends Command> = ProtocolMapping.Commands[Name]['paramsType'][0];
export type CommandResult<Name extends Command> = ProtocolMapping.Commands[Name]['returnType'];
export type EventName = keyof ProtocolMapping.Events;
export type EventParams<Name extends EventName> = ProtocolMapping.Events[Name][0];

export type Entries = Record<string, string>;

export interface TabInfo {
  id: string;
  url: string;
  title: string;
  active: boolean;
  /** Opened by Rote, not by the person. */
  own: boolean;
  /** What Rote opened it for, as given to `openTab`. */
  key?: string;
  opener?: string;
}

export interface ConnectionListener {
  /** `sessionId` is absent for the tab itself, and names an auto-attached frame or worker otherwise. */
  event(name: string, params: unknown, sessionId?: string): void;
  closed(reason: string): void;
  /** Whether it is worth removing another extension's frame from the person's tab, to stay attached. */
  isAtWork?(): boolean;
  /** The connection broke for a moment, whose events are lost. False gives it up, before any command goes on. */
  resumed?(page: PageNow): boolean;
}

export interface PageNow {
  frameTree: Protocol.Page.FrameTree;
  isLoading: boolean;
}

/** The connection broke for a moment and works again. The command may or may not have run. */
export class Interrupted extends Error {
  constructor() {
    super("Another extension's frame interrupted a command.");
  }
}

/** CDP on one tab. Once it is closed, pending and later commands reject. */
export interface Connection {
  send<Name extends Command>(
    name: Name,
    params?: CommandParams<Name>,
    sessionId?: string,
  ): Promise<CommandResult<Name>>;
  detach(): Promise<void>;
}

/** All that the engine and the learner know of a browser. */
export interface Driver {
  listTabs(): Promise<TabInfo[]>;
  /** Opens a blank tab in the background. */
  openTab(key?: string): Promise<string>;
  /** Opens a blank tab for a rehearsal. It sends no write, and is closed, once Rote loses hold of it in any way. */
  openGuardedTab(): Promise<string>;
  closeTab(id: string): Promise<void>;
  /** Brings a tab to the front. Only for something the person asked to see or must do, such as signing in. */
  showTab(id: string): Promise<void>;
  attach(id: string, listener: ConnectionListener): Promise<Connection>;
  /** Sets `changes` in a tab's `sessionStorage` and gives all of it, or undefined if the tab is not on `origin`. */
  sessionStorage(id: string, origin: string, changes?: Entries): Promise<Entries | undefined>;
}
