import type { Page } from 'puppeteer-core';
import { queryMariadb } from './mariadb.ts';
import { LOGIN, READ_MARK, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';

const IS_MADE_BY_OPENING = "(post_status = 'auto-draft' or post_type = 'wp_global_styles')";
const SETTINGS =
  '^(blog|default_|comments?_|users_can|admin_email$|sticky_|posts_per|show_on|page_(on|for)|date_f|time(_f|zone)|start_of|permalink|WPLANG|stylesheet$|sidebars_|active_plugins)';
const PROFILE = "('wp_capabilities', 'first_name', 'last_name', 'nickname', 'description', 'locale', 'admin_color')";

const QUERIES: Record<string, string> = {
  post: `select ID, post_type, post_status, post_author, post_parent, post_name, post_title, post_content, post_excerpt,
    comment_status, ping_status, post_date, post_password, menu_order from wp_posts where not ${IS_MADE_BY_OPENING}`,
  'post field': `select post_id, meta_key, meta_value from wp_postmeta join wp_posts on ID = post_id
    where not ${IS_MADE_BY_OPENING} and meta_key not like '\\_edit\\_l%'`,
  term: "select term_id, taxonomy, name, slug, parent, description from wp_terms join wp_term_taxonomy using (term_id) where taxonomy != 'wp_theme'",
  filing: `select object_id, term_taxonomy_id from wp_term_relationships join wp_posts on ID = object_id where not ${IS_MADE_BY_OPENING}`,
  comment:
    'select comment_ID, comment_post_ID, comment_parent, comment_author, comment_approved, comment_content from wp_comments',
  user: 'select ID, user_login, user_pass, user_email, user_url, display_name from wp_users',
  profile: `select user_id, meta_key, meta_value from wp_usermeta where meta_key in ${PROFILE}`,
  setting: `select option_name, option_value from wp_options where option_name rlike '${SETTINGS}'`,
  [`${READ_MARK} empty draft`]: `select ID, post_type from wp_posts where ${IS_MADE_BY_OPENING}`,
  [`${READ_MARK} edit lock`]: "select post_id from wp_postmeta where meta_key = '_edit_lock'",
};

/** Their rows start with an id and a type. */
const TYPED_KINDS = ['post', 'term'];

export function wordpress(language?: string): RealApp {
  return {
    name: language ? `wordpress-${language}` : 'wordpress-en',
    launcher: 'wordpress',
    language,
    startPath: '/wp-admin/',
    ready: '#dashboard-widgets',
    privatePath: '/wp-admin/profile.php',
    storedAs: { media: 'attachment' },
    prepare: (page: Page, { origin }: Server): Promise<void> =>
      submitLogin(page, `${origin}/wp-login.php`, { '#user_login': LOGIN.user, '#user_pass': LOGIN.password }),
    async snapshot(server: Server): Promise<Snapshot> {
      const snapshot: Snapshot = {};
      for (const [kind, sql] of Object.entries(QUERIES))
        for (const row of await queryMariadb(server, sql)) {
          const [id, type, ...columns] = row.split('\t');
          if (TYPED_KINDS.includes(kind)) snapshot[`${kind} ${id}`] = { type, columns };
          else snapshot[`${kind} ${row}`] = 'present';
        }
      return snapshot;
    },
  };
}
