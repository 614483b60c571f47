/** A read-only date field whose calendar opens on January 2030. Sundays cannot be chosen. */
export function calendarField(language = 'en') {
  return `<label>Due date <input name=due id=due readonly></label><div id=calendar hidden></div>
    <script>
      document.documentElement.lang = '${language}';
      let shown = new Date(2030, 0, 1);
      const turn = (months) => draw(shown.setMonth(shown.getMonth() + months));
      function draw() {
        const cells = Array.from({ length: 42 }, (_, index) => {
          const day = new Date(shown.getFullYear(), shown.getMonth(), index + 1 - shown.getDay());
          const choice = day.getDay() ? 'onclick="due.value = this.dataset.day; calendar.hidden = true"' : 'class=disabled';
          return (index % 7 ? '' : '<tr>') + '<td data-day="' + day.toLocaleDateString('${language}') + '" ' + choice + '>' + day.getDate();
        });
        calendar.innerHTML = '<div><button type=button onclick=turn(-1)>‹</button>' +
          shown.toLocaleDateString('${language}', { year: 'numeric', month: 'long' }) +
          '<button type=button onclick=turn(1)>›</button></div><table>' + cells.join('') + '</table>';
      }
      due.onclick = () => draw((calendar.hidden = false));
    </script>`;
}

/** A phone field that adds a country code and brackets. With `keydown`, it drops whatever does not come as a key. */
export function maskedField(event: 'input' | 'keydown') {
  return `<label>Mobile <input name=mobile id=mobile></label>
    <script>
      let digits = '';
      const show = () => (mobile.value = digits && '+1 (' + digits.slice(0, 3) + ') ' + digits.slice(3, 6) + '-' + digits.slice(6, 10));
      mobile.oninput = () => show(${event === 'input'} && (digits = mobile.value.replace(/^\\+1 \\(/, '').replace(/\\D/g, '')));
      mobile.onkeydown = ({ key }) => ${event === 'input'} || !show((digits = key === 'Backspace' ? '' : digits + key.replace(/\\D/g, '')));
    </script>`;
}

export const GROUPED_FIELD = `<label>Category <select name=category><option value=none>None
  <optgroup label=Food><option value=bread>Bread<option value=food>Other</optgroup>
  <optgroup label=Drinks><option value=tea>Tea<option value=drinks>Other</optgroup></select></label>`;

/**
 * A title over blocks that are each an editor. Select-all takes one block, and all of them when pressed again. In the
 * page, `saved()` gives the title and the blocks.
 */
export function blockEditor(title: string, paragraphs: string[]) {
  return `<section><h1 id=heading contenteditable aria-label=Title>${title}</h1><div id=blocks></div></section>
    <script>
      let selections = 0;
      const block = (text) => '<p data-block contenteditable style="min-height: 1em">' + text + '</p>';
      const draw = (texts) => (blocks.innerHTML = texts.map(block).join('') ||
        '<div data-block><p class=block-appender role=button onclick="draw([\\'\\']); blocks.firstChild.focus()">Write here</div>');
      const saved = () => ({ title: heading.textContent, blocks: [...blocks.querySelectorAll('[contenteditable]')].map((each) => each.textContent) });
      blocks.onkeydown = (event) => {
        if (event.key === 'Backspace' && selections > 1) event.preventDefault(draw([]));
        selections = event.key === 'a' && event.ctrlKey ? selections + 1 : 0;
        if (event.key !== 'Enter') return;
        event.preventDefault();
        setTimeout(() => (event.target.insertAdjacentHTML('afterend', block('')), event.target.nextSibling.focus()), 30);
      };
      draw(${JSON.stringify(paragraphs)});
    </script>`;
}

/** A date that a button shows and opens the calendar for. */
export function calendarButton() {
  return calendarField()
    .replace(
      '<label>Due date <input name=due id=due readonly></label>',
      '<label for=opener1>Due date</label><button type=button id=opener1>Pick a day</button><input type=hidden name=due id=due>',
    )
    .replace('due.value =', 'opener1.textContent = due.value =')
    .replace('due.onclick', 'opener1.onclick');
}

/** A record picked in a drawer, which shows three rows and finds the rest by a search. Each row can also be deleted. */
export function drawerField(chosen = '') {
  return `<div style="width: 400px"><div class=field-label>Owner</div><div><input type=hidden name=owner id=owner>
    <button type=button id=shown1 style="width: 100%">${chosen || '<span class=placeholder>Select one</span>'}</button></div></div>
    <script>
      const PEOPLE = ['Ada Park', 'Bo Lind', 'Cy Moss', 'Di Roy', 'Bo Lind'].map((name, id) => ({ id, name, mail: 'p' + id + '@example.org' }));
      const rows = (query) => PEOPLE.filter(({ name, mail }) => (name + mail).includes(query)).slice(0, 3).map(({ id, name, mail }) =>
        '<tr><td><input type=radio name=pick value=' + id + ' onchange="take.disabled = false"><td>' + mail +
        '<td><button onclick="fetch(\\'/people\\', { method: \\'DELETE\\' })">Delete</button><td>' + name).join('');
      shown1.onclick = () => {
        document.body.insertAdjacentHTML('beforeend', '<div id=drawer style="position: fixed; inset: 0; background: white">' +
          '<button onclick="drawer.remove()">×</button><input type=search oninput="people.innerHTML = rows(value)">' +
          '<button id=take disabled><i data-icon=check>&nbsp;</i></button>' +
          '<table><thead><tr><th><th>Email<th><th>Name<tbody id=people>' + rows('') + '</table></div>');
        take.onclick = () => {
          owner.value = drawer.querySelector(':checked').value;
          shown1.textContent = PEOPLE[owner.value].name;
          drawer.remove();
        };
      };
    </script>`;
}
