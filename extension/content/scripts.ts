/** The manifest's content scripts, with paths from the project's root. One named `*.iife.ts` runs before the page. */
export const contentScripts: {
  js: string[];
  matches: string[];
  run_at: 'document_start' | 'document_end' | 'document_idle';
  all_frames?: boolean;
  match_about_blank?: boolean;
  match_origin_as_fallback?: boolean;
  world?: 'MAIN' | 'ISOLATED';
}[] = [];
