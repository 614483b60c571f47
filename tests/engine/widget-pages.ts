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
