// The benchmark's deck, in one design for each tool: a coloured header, a cost badge, and 45 words that hold two
// icons and a bold phrase. Nine poker cards to an A4 page.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const require = createRequire(import.meta.url);
const ICONS = { coin: 'two-coins', star: 'round-star' };
const COLORS = ['#1d6a73', '#8a2f3c', '#3d6b35', '#5b4a8a', '#a8481f'];
const WORDS =
  `draw discard gain lose each player card turn round deck hand may must then until your rival choose one two
  three place move return top bottom reveal pay after before when office project meeting memo report budget team
  manager review target any other this that from with into instead also next first last same different`.split(/\s+/);

export const PLAIN = `
  .card { display: flex; flex-direction: column; background: #fbf7ee; color: #222; font-family: "Source Sans 3"; }
  .head { display: flex; align-items: center; justify-content: space-between; height: 16mm; padding: 2mm 4mm 0; color: white; }
  .name { font-size: 12pt; font-weight: 700; }
  .cost { display: flex; align-items: center; justify-content: center; width: 8mm; height: 8mm; border-radius: 50%;
          background: #f2c14e; color: #222; font-size: 12pt; font-weight: 700; }
  .art { height: 24mm; width: 63.5mm; }
  .text { padding: 4mm; font-size: 9pt; line-height: 1.3; }`;

/** The stylesheets that cutsheet and Chromium share. Typst sets only the plain one. */
export const STYLES = {
  plain: PLAIN,
  rich: `${PLAIN}
  .card { display: grid; grid-template-rows: 16mm 1fr; }
  .head { display: grid; grid-template-columns: 1fr 8mm; }
  .name { -webkit-text-stroke: 0.2pt #222; }
  .cost { position: relative; z-index: 1; }
  .text b { text-decoration: underline; }`,
};

/** The same numbers on every machine. */
export function seededRandom(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export function someWords(random, count) {
  return Array.from({ length: count }, () => WORDS[random(WORDS.length)]).join(' ');
}

export function cardsOf(count) {
  const random = seededRandom(1);
  const words = (length) => someWords(random, length);
  return Array.from({ length: count }, (_, index) => ({
    name: `${words(1).replace(/^./, (letter) => letter.toUpperCase())} ${index + 1}`,
    cost: random(10),
    color: COLORS[random(COLORS.length)],
    text: `${words(8)} {coin} ${words(10)} **${words(3)}** ${words(12)} {star} ${words(12)}.`,
  }));
}

export function cardsYaml(cards) {
  const row = ({ name, cost, color, text, art }) =>
    `- name: ${name}\n  cost: ${cost}\n  color: "${color}"\n  text: ${text}\n${art ? `  art: ${art}\n` : ''}`;
  return cards.map(row).join('');
}

export function writeFiles(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** `picture` is `{ name, bytes }`: art that every card shares. Or each card has the path of its own `art`. */
export function writeGame(folder, cards, picture, css = PLAIN) {
  const hasOwnArt = 'art' in cards[0];
  return writeFiles(folder, {
    'game.yaml': `format: 1
name: Benchmark
icons: { coin: "game-icons:${ICONS.coin}", star: "game-icons:${ICONS.star}" }
components:
  cards:
    size: poker
    front: card.hbs
    fields: { cost: integer, color: color, text: text${hasOwnArt ? ', art: image' : ''} }
    items: cards.yaml
checks:
  - { each: cards, rule: cost <= 9 }
`,
    'cards.yaml': cardsYaml(cards),
    'card.hbs': `<style>${css}</style>
<div class="card">
  <div class="head" style="background: {{color}}"><div class="name">{{name}}</div><div class="cost">{{cost}}</div></div>
  ${picture ? `<img class="art" src="${picture.name}">` : ''}${hasOwnArt ? '<img class="art" src="{{art}}">' : ''}
  <div class="text">{{rich text}}</div>
</div>`,
    ...(picture && { [picture.name]: picture.bytes }),
  });
}

/** The same cards as `cards.html` for Chromium and `cards.typ` for Typst, with the same fonts and icons. */
export function writePeerSources(folder, cards, css) {
  const set = require('@iconify-json/game-icons/icons.json');
  const svg = (name) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">${set.icons[name].body}</svg>`;
  const pages = Array.from({ length: Math.ceil(cards.length / 9) }, (_, page) => cards.slice(page * 9, page * 9 + 9));
  writeFiles(folder, {
    'coin.svg': svg(ICONS.coin),
    'star.svg': svg(ICONS.star),
    'cards.html': htmlOf(pages, css),
    'cards.typ': typstOf(pages),
  });
  for (const style of ['400Regular', '700Bold']) {
    const file = require.resolve(`@expo-google-fonts/source-sans-3/${style}/SourceSans3_${style}.ttf`);
    copyFileSync(file, join(folder, `${style}.ttf`));
  }
}

function htmlOf(pages, css) {
  const rich = (text) => text.replace(/\*\*(.+?)\*\*/, '<b>$1</b>').replace(/\{(\w+)\}/g, '<img src="$1.svg">');
  const card = ({ name, cost, color, text, art }) =>
    `<div class="card"><div class="head" style="background: ${color}"><div class="name">${name}</div>` +
    `<div class="cost">${cost}</div></div>${art ? `<img class="art" src="${art}">` : ''}<div class="text">${rich(text)}</div></div>`;
  return `<!doctype html><meta charset="utf-8"><style>
    @font-face { font-family: "Source Sans 3"; src: url(400Regular.ttf); }
    @font-face { font-family: "Source Sans 3"; font-weight: 700; src: url(700Bold.ttf); }
    @page { size: A4; margin: 15mm 9mm; }
    * { box-sizing: border-box; margin: 0; print-color-adjust: exact; }
    .page { display: grid; grid-template-columns: repeat(3, 63.5mm); grid-auto-rows: 88.9mm; break-inside: avoid; }
    img { width: 1em; height: 1em; vertical-align: -0.15em; } ${css}</style>
    ${pages.map((page) => `<div class="page">${page.map(card).join('')}</div>`).join('\n')}`;
}

function typstOf(pages) {
  const rich = (text) => text.replaceAll('**', '*').replace(/\{(\w+)\}/g, '#$1');
  const card = ({ name, cost, color, text }) => `card("${name}", "${cost}", rgb("${color}"))[${rich(text)}]`;
  return `#set page(paper: "a4", margin: (x: 9mm, y: 15mm))
#set text(font: "Source Sans 3", size: 9pt, fill: rgb("#222"))
#let icon(file) = box(image(file, height: 1em), baseline: 0.15em)
#let coin = icon("coin.svg")
#let star = icon("star.svg")
#let card(name, cost, color, body) = block(width: 63.5mm, height: 88.9mm, fill: rgb("#fbf7ee"), stack(
  block(width: 100%, height: 16mm, fill: color, inset: (x: 4mm, top: 2mm), grid(columns: (1fr, 8mm), rows: 14mm, align: horizon,
    text(12pt, white, weight: 700, name),
    box(width: 8mm, height: 8mm, radius: 4mm, fill: rgb("#f2c14e"), align(center + horizon, text(12pt, weight: 700, cost))))),
  block(inset: 4mm, body)))
${pages.map((page) => `#grid(columns: 3, ${page.map(card).join(',\n')})`).join('\n#pagebreak()\n')}`;
}
