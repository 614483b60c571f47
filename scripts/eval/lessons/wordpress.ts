import { queryMariadb } from '../apps/mariadb.ts';
import { click, fill, type Move, press, type Shift } from './lesson.ts';

const TO_POSTS = click('#menu-posts > a');
const LEAVE_EDITOR = click('.edit-post-fullscreen-mode-close');

function inRow(row: string, action: string): Move[] {
  return [{ do: 'hover', at: row }, click(`${row} ${action}`)];
}

export const wordpressShift: Shift = {
  prepare: (app) =>
    queryMariadb(
      app,
      `update wp_posts set post_status = 'draft' where ID = 2;
      insert into wp_comments (comment_ID, comment_post_ID, comment_author, comment_content, comment_approved, comment_date, comment_date_gmt)
      values (4, 1, 'Ida', 'Open on Sundays?', '0', now(), now())`,
    ),
  tasks: {
    'Search posts': [TO_POSTS, fill('#post-search-input', 'soup'), press('Enter')],
    'Write and publish a post': [
      click('.page-title-action'),
      click('.components-modal__header button'),
      fill('.editor-post-title__input', 'Winter menu'),
      click('.block-editor-default-block-appender__content'),
      fill('p[data-type="core/paragraph"]', 'Stew.'),
      click('.editor-post-publish-panel__toggle'),
      click('.editor-post-publish-panel .editor-post-publish-button'),
      LEAVE_EDITOR,
    ],
    "Edit a post's text": [
      click('#post-4 .row-title'),
      fill('p[data-type="core/paragraph"]', 'Steep it overnight.'),
      click('.editor-post-publish-button'),
      LEAVE_EDITOR,
    ],
    'Publish a draft': [
      ...inRow('#post-2', '.editinline'),
      { do: 'select', at: '#edit-2 [name=_status]', value: 'Published' },
      click('#edit-2 .save'),
    ],
    'List pending comments': [click('#menu-comments > a'), click('.subsubsub .moderated a')],
    'Reply to a comment': [
      click('.subsubsub .all a'),
      ...inRow('#comment-1', '.reply button'),
      fill('#replycontent', 'It keeps well.'),
      click('#replysubmit .save'),
    ],
    'Approve a comment': inRow('#comment-4', '.approve a'),
    'Add a category': [
      TO_POSTS,
      click('#menu-posts a[href*="taxonomy=category"]'),
      fill('#tag-name', 'Offers'),
      click('#submit'),
    ],
  },
};
