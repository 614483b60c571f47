// Strings, not files, so that the demo needs nothing beside the bundle that holds it.

export const STYLES = `
:root { color-scheme: light dark; --page: #faf7f2; --card: #fff; --ink: #29231d; --soft: #6b6157; --line: #e7dfd3;
  --accent: #9a3412; --on-accent: #fff; --danger: #b42318; }
@media (prefers-color-scheme: dark) {
  :root { --page: #1b1815; --card: #26221e; --ink: #f3ede4; --soft: #b5aa9c; --line: #3d362f;
    --accent: #fdba74; --on-accent: #29231d; --danger: #fda29b; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.5 Inter, system-ui, sans-serif; }
header { background: var(--card); border-bottom: 1px solid var(--line); }
header > div, main, footer { max-width: 52rem; margin: auto; padding: 1rem 1.25rem; }
header > div, nav, .heading, .search, .actions { display: flex; align-items: center; gap: 1rem; }
header > div, .heading { justify-content: space-between; }
h1, .brand { font-family: Georgia, serif; }
h1 { font-size: 2rem; margin: 1rem 0; overflow-wrap: anywhere; }
.brand { font-size: 1.3rem; font-weight: 700; color: var(--accent); }
footer, dt, th, .empty { color: var(--soft); font-size: .875rem; }
a { color: var(--accent); text-decoration: none; font-weight: 600; }
a:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
input, select, textarea, button, .button { font: inherit; border-radius: .5rem; padding: .5rem .85rem; }
input, select, textarea { width: 100%; border: 1px solid var(--soft); background: var(--card); color: inherit; }
input[type=checkbox] { width: 1.25rem; height: 1.25rem; accent-color: var(--accent); vertical-align: middle; }
button, .button { border: 1px solid var(--line); background: var(--card); color: inherit; font-weight: 600; cursor: pointer; }
.primary { background: var(--accent); border-color: var(--accent); color: var(--on-accent); }
.danger { color: var(--danger); padding: .25rem .6rem; font-size: .875rem; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: .75rem; margin: 1.25rem 0; overflow-x: auto; }
form.card, dl.card, .empty { padding: 1.25rem; }
form.card label { display: block; font-weight: 600; margin-bottom: .25rem; }
form.card p { margin: 0 0 1rem; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .7rem 1rem; text-align: left; }
tbody tr { border-top: 1px solid var(--line); }
dd { margin: 0 0 .75rem; white-space: pre-wrap; }
[role=alert] { color: var(--danger); font-weight: 600; }
`;

export const SCRIPT = `
document.addEventListener('change', async ({ target }) => {
  if (!target.dataset.book) return;
  const body = new URLSearchParams({ finished: target.checked });
  const response = await fetch('/books/' + target.dataset.book + '/finished', { method: 'POST', body }).catch(() => {});
  if (!response?.ok) target.checked = !target.checked;
});
document.addEventListener('submit', (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
`;
