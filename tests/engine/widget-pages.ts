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

/** A title over blocks that are each an editor. Select-all takes the paragraph, and then every block. `saved()` gives both. */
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
