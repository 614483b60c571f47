export interface Question {
  /** One sentence that a person can answer with yes or no. */
  text: string;
  detail?: string;
}

export interface Progress {
  message: string;
  /** From 0 to 1, where it is known. */
  fraction?: number;
  /** JSON that the method documents, such as the drafts so far. */
  data?: unknown;
}

/** The caller's side of one request. The bridge carries all of it across processes. */
export interface Call {
  /** Stable for one MCP client, CLI run or side panel. */
  client: string;
  /** What the activity log calls it. */
  clientName?: string;
  /** A person's own click or command, or an agent's request. Only an agent needs an allowed origin. */
  by: 'person' | 'agent';
  signal: AbortSignal;
  progress(progress: Progress): void;
  /**
   * Puts a question to the person through the caller, until `withdrawn` ends it. Resolves undefined when the caller has
   * no way to, or gave an answer that a person need not have given.
   */
  ask(question: Question, withdrawn: AbortSignal): Promise<boolean | undefined>;
}
