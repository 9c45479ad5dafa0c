/** The page's search. It reads the page itself, so the book's words are stored once and none of them is in the script. */
import { createHash } from 'node:crypto';

export const SEARCH_SCRIPT = String.raw`{
const form = document.querySelector('form[role=search]');
const [input, count, list] = form.children;
const UNITS = 'h2,h3,h4,h5,h6,p,pre,caption,figcaption,tr,dl>div,li.key,li.item';
const MOST_RESULTS = 60;
let units;

const textOf = (node) => {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.localName === 'rt' || node.localName === 'sup') return '';
  if (node.localName === 'svg') return node.parentNode.matches('.icon') ? node.getAttribute('aria-label') || '' : '';
  const text = [...node.childNodes].map(textOf).join('');
  return node.matches('td,th,br,div') ? text + ' ' : text;
};
// Case, accents, width and the two kinds of kana do not count.
const folded = (text) => text.normalize('NFKD').toLowerCase()
  .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, '').replace(/[‘’]/g, "'").replace(/[“”]/g, '"')
  .replace(/[−–‑]/g, '-').replace(/ß/g, 'ss').replace(/ς/g, 'σ')
  .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

const readPage = () => {
  let [heading, entry] = ['', ''];
  return [...document.querySelectorAll('main :is(' + UNITS + ')')].filter((node) => !node.closest('nav')).map((node) => {
    const text = textOf(node).replace(/[\u00ad\u2060]/g, '').replace(/\s+/g, ' ').trim();
    const [isTitle, isInEntry] = [node.matches('h2,h3,h4,h5,h6'), node.closest('.entry')];
    if (isTitle && isInEntry) entry = text;
    else if (isTitle) heading = text;
    const title = node.closest('.footnotes') ? '' : isInEntry ? entry : heading;
    return { node, text, isTitle, title, key: folded(text), titleKey: folded(title) };
  });
};

const add = (parent, tag, text) => parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));

const addExcerpt = (parent, { text, key }, words) => {
  const word = words.find((each) => key.includes(each));
  const letters = [...text];
  const [from, to] = [key.indexOf(word), key.indexOf(word) + word.length];
  let [start, end, length] = [0, 0, 0];
  while (end < letters.length && length < to) {
    length += folded(letters[end++]).length;
    if (length <= from) start = end;
  }
  const before = letters.slice(Math.max(0, start - 40), start).join('');
  parent.append(start > 40 ? '…' + before.replace(/^\S{0,15} /, '') : before);
  add(parent, 'mark', letters.slice(start, end).join(''));
  const after = letters.slice(end, end + 80).join('');
  parent.append(end + 80 < letters.length ? after.replace(/ \S{0,15}$/, '') + '…' : after);
};

const go = (node) => {
  list.hidden = true;
  for (const old of document.querySelectorAll('[data-found]')) old.removeAttribute('data-found');
  node.toggleAttribute('data-found');
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: node.offsetHeight > innerHeight / 2 ? 'start' : 'center' });
};

const search = () => {
  units ??= readPage();
  const words = folded(input.value).split(/\s+/).filter(Boolean);
  const found = units.filter(({ key, titleKey }) =>
    words.some((word) => key.includes(word)) && words.every((word) => key.includes(word) || titleKey.includes(word)));
  const rank = ({ key, isTitle }) => 2 * isTitle + key.includes(words.join(' '));
  list.replaceChildren();
  for (const unit of found.sort((a, b) => rank(b) - rank(a)).slice(0, MOST_RESULTS)) {
    const button = Object.assign(add(add(list, 'li', ''), 'button', ''), { type: 'button', dir: 'auto', onclick: () => go(unit.node) });
    if (!unit.isTitle) add(button, 'b', unit.title);
    addExcerpt(unit.isTitle ? add(button, 'b', '') : button, unit, words);
  }
  count.value = words.length > 0 ? found.length : '';
  list.hidden = found.length === 0;
};

form.hidden = false;
input.oninput = input.onfocus = search;
form.onsubmit = (event) => {
  event.preventDefault();
  list.querySelector('button')?.click();
};
form.onkeydown = (event) => {
  const stops = [input, ...list.querySelectorAll('button')];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === 'Escape') {
    input.focus();
    list.hidden = true;
  }
  if (!step || event.isComposing) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
};
addEventListener('pointerdown', ({ target }) => {
  if (!form.contains(target)) list.hidden = true;
});
}`;

/** For the page's policy, which lets this script run and no other. */
export const SEARCH_HASH = `sha256-${createHash('sha256').update(SEARCH_SCRIPT).digest('base64')}`;

/** It stays hidden where scripts do not run. */
export function searchForm(label: string): string {
  const input = `<input type="search" aria-label="${label}" placeholder="${label}" autocomplete="off" dir="auto">`;
  return `<form role="search" hidden>${input}<output></output><ul hidden></ul></form>`;
}
