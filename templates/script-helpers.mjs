// These run in the app's page, where `run_script` sends them as text, so they can use only each other, the DOM and
// `rote`, which gives them accessible names and trusted input. `selectors` is one CSS selector or a list, tried in order.

/** The first element that matches, or null. */
function querySelector(selectors) {
  return querySelectorWithin(document, selectors);
}

/** All matches of the first selector that has any. */
function querySelectorAll(selectors) {
  for (const selector of [selectors].flat()) {
    const matches = rote.queryAll(document, selector);
    if (matches.length > 0) return matches;
  }
  return [];
}

/** The first visible element that matches, or null. */
function queryVisibleSelector(selectors) {
  return [selectors].flat().flatMap(querySelectorAll).find(rote.isVisible) ?? null;
}

/** The first element below `root` that matches, or null. */
function querySelectorWithin(root, selectors) {
  return [selectors].flat().flatMap((selector) => rote.queryAll(rote.element(root), selector))[0] ?? null;
}

/** The visible button with this text or name, or null. A whole match wins over a part. */
function findButtonByText(text) {
  return findElementByText('button', text);
}

/** The visible element with this role or tag and this text, or null. `opts` takes `exact` and `root`. */
function findElementByText(role, text, opts) {
  return rote.findByText([role], text, opts)[0] ?? null;
}

/** The card or row of each match of `anchor`: its nearest ancestor, up to `levels` above, that contains `verify`. */
function getRepeatingContainers(anchor, levels = 5, verify) {
  const anchors = querySelectorAll(anchor);
  const containerOf = (start) => {
    let highest = null;
    for (let level = 0, box = start.parentElement; box && level < levels; level += 1, box = box.parentElement) {
      // An ancestor that holds another anchor is the list, not one of its rows.
      if (anchors.some((other) => other !== start && box.contains(other))) break;
      if (verify && querySelectorWithin(box, verify)) return box;
      highest = box;
    }
    return verify ? null : highest;
  };
  return anchors.map(containerOf).filter(Boolean);
}

/** Resolves with the first element that matches, once there is one. Rejects after `timeout` ms. */
function waitForElement(selectors, timeout) {
  return rote.waitFor(() => querySelector(selectors), `${selectors} to appear`, timeout);
}

/** Resolves once nothing visible matches. Rejects after `timeout` ms. */
function waitForRemoval(selector, timeout) {
  return rote.waitFor(() => !queryVisibleSelector(selector), `${selector} to go away`, timeout);
}

/** Resolves after `ms` milliseconds. */
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Sets an input, textarea or select so that the page's framework notices, and checks that the value stayed. */
function setInputValue(el, value) {
  const field = rote.element(el);
  field.focus();
  field.value = value;
  field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText' }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
  return rote.checkValue(field.value, value);
}

/** Replaces the text of a rich-text editor as typing would, and checks that it stayed. */
function setContentEditableValue(el, value) {
  const editor = rote.element(el);
  editor.focus();
  getSelection().selectAllChildren(editor);
  document.execCommand(value === '' ? 'delete' : 'insertText', false, value);
  return rote.checkValue(rote.textOf(editor), value);
}

/** Clicks the radio button at `index`, counted from 0. `group` is an element, a selector or the radios' name. */
async function selectRadioByIndex(group, index) {
  const radios = rote.radiosOf(group);
  const radio = radios[index];
  if (!radio) throw rote.notFound(`radio button ${index} among ${radios.length}`);
  await rote.click(rote.isVisible(radio) ? radio : (radio.labels?.[0] ?? radio));
  return rote.waitFor(() => radio.checked || radio.ariaChecked === 'true', `radio button ${index} to be chosen`);
}

/** Clicks the one visible element with this aria-label. */
async function clickByAriaLabel(label) {
  const matches = querySelectorAll('[aria-label]').filter((each) => each.ariaLabel === label && rote.isVisible(each));
  return rote.click(rote.only(matches, `element labelled "${label}"`));
}

/** Clicks the menu item or option with this text, once it shows. */
async function clickMenuItem(text) {
  return rote.click(await rote.menuItem(text));
}

/** Clicks the one match of `clickSel`, then resolves with the visible match of `waitSel`. */
async function clickAndWait(clickSel, waitSel, timeout) {
  await rote.click(rote.element(clickSel));
  return rote.waitFor(() => queryVisibleSelector(waitSel), `${waitSel} to show`, timeout);
}

/** Runs `clickAndWait` for each step, given as `{ click, wait, timeout }` or as `[click, wait, timeout]`. */
async function multiStep(steps) {
  for (const step of steps) {
    const [click, wait, timeout] = Array.isArray(step) ? step : [step.click, step.wait, step.timeout];
    await (wait ? clickAndWait(click, wait, timeout) : rote.click(rote.element(click)));
  }
  return true;
}

/** Opens nested menus by their texts and clicks the last. It waits for each, and `delay` ms more if given. */
async function menuCascade(texts, delay = 0) {
  for (const [index, text] of texts.entries()) {
    const item = await rote.menuItem(text);
    const next = texts[index + 1];
    await rote.hover(item);
    // Where pointing has opened the submenu, a click might close it again.
    if (next === undefined || !rote.isMenuItemShown(next)) await rote.click(item);
    await sleep(delay);
  }
  return true;
}

/** Opens, closes or toggles a panel, clicking `trigger` only if its state must change. Resolves with whether it is open. */
async function togglePanel(trigger, panel, action = 'toggle') {
  const isOpen = () => queryVisibleSelector(panel) !== null;
  const wanted = { open: true, close: false, toggle: !isOpen() }[action];
  if (typeof wanted !== 'boolean') throw new TypeError(`The action must be open, close or toggle, not "${action}".`);
  if (isOpen() !== wanted) await rote.click(rote.element(trigger));
  await rote.waitFor(() => isOpen() === wanted, `${panel} to ${wanted ? 'open' : 'close'}`);
  return wanted;
}

/** The page's URL, title, focused element, open dialogs and open menus. */
function getPageState() {
  return rote.pageState();
}

/** The signal that loads `url`. Return it from the script. */
function navigateTo(url) {
  return { __navigate: new URL(url, location.href).href };
}

export const scriptHelpers = {
  querySelector,
  querySelectorAll,
  queryVisibleSelector,
  querySelectorWithin,
  findButtonByText,
  findElementByText,
  getRepeatingContainers,
  waitForElement,
  waitForRemoval,
  sleep,
  setInputValue,
  setContentEditableValue,
  selectRadioByIndex,
  clickByAriaLabel,
  clickMenuItem,
  clickAndWait,
  multiStep,
  menuCascade,
  togglePanel,
  getPageState,
  navigateTo,
};
