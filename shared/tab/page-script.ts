/** A bundled `*.inject.ts`. `source` is an expression whose value is the entry's exports. */
export interface PageScript<Api> {
  name: string;
  source: string;
  /** Never set; it carries the type. */
  api?: Api;
}

/** A page script's exports, called from outside the page. Arguments and results are JSON. */
export type Remote<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};
