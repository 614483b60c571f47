interface ContentScript {
  js: string[];
  matches: string[];
  run_at: 'document_start';
  all_frames: boolean;
  match_origin_as_fallback: boolean;
  world: 'MAIN' | 'ISOLATED';
}

const inEveryFrame = {
  matches: ['http://*/*', 'https://*/*'],
  run_at: 'document_start' as const,
  all_frames: true,
  match_origin_as_fallback: true,
};

/** The manifest's content scripts, with paths from the project's root. One named `*.iife.ts` runs before the page. */
export const contentScripts: ContentScript[] = [
  { ...inEveryFrame, js: ['extension/content/relay.iife.ts'], world: 'ISOLATED' },
  { ...inEveryFrame, js: ['extension/content/interceptor.iife.ts'], world: 'MAIN' },
];
