import { SCRIPT, STYLES } from './assets.ts';
import { type Book, GENRES } from './books.ts';

export function listPage(books: Book[], query: string): string {
  const table = `<table aria-label="Books">
    <thead><tr><th>Title</th><th>Author</th><th>Genre</th><th>Finished</th><th>Actions</th></tr></thead>
    <tbody>${books.map(row).join('')}</tbody>
  </table>`;
  return layout(
    'Books',
    `<div class="heading"><h1>Books</h1><a class="button primary" href="/books/new">New book</a></div>
    <form class="search" role="search" action="/books">
      <input type="search" name="q" aria-label="Search books" placeholder="Title or author" value="${text(query)}">
      <button>Search</button>
    </form>
    <div class="card">${table}${books.length === 0 ? '<p class="empty">No books found.</p>' : ''}</div>`,
  );
}

export function formPage(typed: Record<string, string> = {}, error?: string): string {
  const options = GENRES.map((genre) => `<option${genre === typed.genre ? ' selected' : ''}>${genre}</option>`);
  return layout(
    'New book',
    `<h1>New book</h1>
    <form class="card" method="post" action="/books">
      ${error ? `<p role="alert">${text(error)}</p>` : ''}
      <p><label for="title">Title</label><input id="title" name="title" required value="${text(typed.title)}"></p>
      <p><label for="author">Author</label><input id="author" name="author" value="${text(typed.author)}"></p>
      <p><label for="genre">Genre</label><select id="genre" name="genre">${options.join('')}</select></p>
      <p><label for="notes">Notes</label><textarea id="notes" name="notes" rows="4">${text(typed.notes)}</textarea></p>
      <div class="actions"><button class="primary">Add book</button><a href="/books">Cancel</a></div>
    </form>`,
  );
}

export function bookPage(book: Book): string {
  const facts = { Author: book.author, Genre: book.genre, Finished: book.finished ? 'Yes' : 'No', Notes: book.notes };
  const items = Object.entries(facts).map(([name, value]) => `<dt>${name}</dt><dd>${text(value)}</dd>`);
  return layout(book.title, `<h1>${text(book.title)}</h1><dl class="card">${items.join('')}</dl>`);
}

export function errorPage(message: string): string {
  return layout(message, `<h1>${text(message)}</h1>`);
}

function row(book: Book): string {
  return `<tr>
    <td><a href="/books/${book.id}">${text(book.title)}</a></td>
    <td>${text(book.author)}</td>
    <td>${book.genre}</td>
    <td><input type="checkbox" aria-label="Finished" data-book="${book.id}"${book.finished ? ' checked' : ''}></td>
    <td><form method="post" action="/books/${book.id}/delete" data-confirm="Delete this book?"><button class="danger">Delete</button></form></td>
  </tr>`;
}

function layout(title: string, main: string): string {
  return `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="application-name" content="Bookshelf"><link rel="icon" href="data:,">
  <title>${text(title)} · Bookshelf</title><style>${STYLES}</style>
</head>
<body>
  <header><div><span class="brand">Bookshelf</span><nav aria-label="Main"><a href="/books">All books</a></nav></div></header>
  <main>${main}</main>
  <footer>A demo app. Open Rote from the toolbar and choose “Learn this app”.</footer>
  <script>${SCRIPT}</script>
</body>
</html>`;
}

function text(value = ''): string {
  return value.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
