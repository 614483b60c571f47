const DELETE = `<button onclick="save(this.parentNode.firstChild.textContent).then(() => this.parentNode.remove())">Delete</button>`;

/** Rows that each have the same Delete button. */
export function rowsPage(titles: string[]) {
  return `<main><ul id=notes>${titles.map((title) => `<li><span class=title>${title}</span> ${DELETE}`).join('')}</ul></main>`;
}

export function pagedList(pages: string[][]) {
  return (query: URLSearchParams) => {
    const page = Number(query.get('page') ?? 0);
    return rowsPage(pages[page]) + (pages[page + 1] ? `<a href="?page=${page + 1}">Next</a>` : '');
  };
}

/** Draws only the rows in view, reusing its elements out of order. */
export function virtualList(titles: string[]) {
  return `<div id=box style="height:400px;overflow:auto"><div id=rows style="position:relative;height:${titles.length * 30}px">
    ${`<div class=row style="position:absolute;height:30px;width:90%"><span class=title></span> ${DELETE}</div>`.repeat(18)}</div></div><script>
    const titles = ${JSON.stringify(titles)}, pool = [...rows.children];
    (box.onscroll = () => {
      const first = Math.min(Math.floor(box.scrollTop / 30), titles.length - 18);
      for (let index = first; index < first + 18; index += 1) {
        pool[index % 18].style.top = index * 30 + 'px';
        pool[index % 18].firstChild.textContent = titles[index];
      }
    })()</script>`;
}

export function table(names: string[], note = 'x') {
  return `<table width=100%><thead><tr><th>Name<th>Note<tbody>${names.map((name) => `<tr><td>${name}<td>${note}`).join('')}</table>`;
}

export const names = (from: number, count: number) =>
  Array.from({ length: count }, (_, index) => `Item ${from + index}`);
