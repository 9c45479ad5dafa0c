/** What a screen needs and paper does not. How each part looks comes from the book's design, in part-styles.ts. */
import { alphaOf } from '../../drawing/color.ts';
import type { Writer } from './text.ts';

/** How much further apart lines lie on a screen than on paper, in ems. */
const SCREEN_LEADING = 0.14;

/** A browser's own styles, which no part has on paper. */
export const RESET = `*,::before,::after{box-sizing:border-box}
:where(main *:not(svg,svg *,input)){margin:0;padding:0;border:0 solid}
:where(main a){color:inherit}
:where(main :is(th,caption)){text-align:inherit}
`;

const RULES = `
html{font-size:106.25%;-webkit-text-size-adjust:100%;scroll-padding-top:4rem}
body{margin:0;hyphens:manual;text-align:start;text-indent:0}
body::before{content:"";position:fixed;inset:0;z-index:-1}
main{position:relative;isolation:isolate;display:flow-root;max-width:calc(33rem + 2*var(--side));margin:0 auto;padding:1rem var(--side) 2rem;hyphens:var(--hyphens)}
main a{text-decoration-thickness:1px;text-underline-offset:.15em}
main pre{white-space:pre-wrap}
main :is(h2,h3:not(.title),.box,.entry,.table,.gallery,.columns,nav,pre,.footnotes){clear:both}
main>:is(h2,.summary,h3:not(h2+*)){margin-top:2.2rem}
body>footer{padding:1.5rem 1rem 3rem;font-size:.85rem;text-align:center}
body>header{display:flex;flex-wrap:wrap;gap:1.5rem 3rem;align-items:center;justify-content:center;padding:2.2rem 1rem;background:var(--heading);color:var(--on-heading);border-bottom:.45rem solid var(--accent);text-align:center}
body>header>div{min-width:0}
body>header p{margin:.4rem 0 0}
body>header .subtitle{font-size:1.3rem}
body>header svg{display:block;width:min(100%,21rem);height:auto}
body>header .cover{width:13rem;overflow:hidden;border-radius:.3rem;box-shadow:0 0 0 1px #fff4,0 .4rem 1.2rem #0006}
h1{margin:0;font-size:clamp(2rem,9vw,3.2rem);line-height:1.2}
h2.opener{margin-bottom:1.2rem}
:is(h2.opener,main>.back) svg{display:block;width:100%;height:auto}
main>.back{clear:both;margin-top:2.5rem}
h2>.unseen{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}
span.glyphs svg{display:inline;width:auto;height:1.3em;margin:-.2em 0;vertical-align:-.1em;overflow:visible}
span.glyphs span{font-size:0}
span.icon{white-space:nowrap}
span.icon svg{width:auto;height:1.05em;margin:0 .05em;vertical-align:-.19em}
span.in-line{display:inline-block;max-width:100%;vertical-align:middle}
span.colored *{color:inherit}
span.picture{display:block;flex:none;max-width:100%}
span:is(.picture,.in-line) svg{display:block;width:100%;height:auto}
sup{line-height:0}
sup a{padding:.6em .15em;text-decoration:none}
div.vertical{writing-mode:vertical-rl;width:100%;height:20rem;margin:1.2rem 0;overflow-x:auto;line-height:1.85}
div.vertical span.icon svg{vertical-align:middle}
span.across,div.vertical li::marker{text-combine-upright:all}
main ol:not(.legend){padding-inline-start:max(1.6em,1.6rem)}
li:has(>input){padding-inline-start:.2em;list-style:none}
li:has(>input)::marker{content:none}
li>input{float:inline-start;width:.85em;height:.85em;margin:.35em 0 0;margin-inline-start:-1.3em;accent-color:var(--accent)}
.box>:first-child,.footnote>a+*{margin-top:0}
.box>:last-child{margin-bottom:0}
main [data-float]{clear:both;max-width:48%;margin-block:.4rem .5rem}
main [data-float=left]{float:left;margin-right:1rem}
main [data-float=right]{float:right;margin-left:1rem}
main [data-float=end]{float:inline-end;margin-inline-start:1rem}
[data-float]~:is(ul,ol){display:flow-root}
div.columns{column-width:10rem}
div.columns :is(figure,.table,li){break-inside:avoid}
div.columns>:first-child{margin-top:0}
div.columns :is(h2,h3,h4){break-after:avoid}
div.columns>.span,div.columns>h2{column-span:all}
.column-break{break-before:column}
figure>.shown{display:flex;flex-wrap:wrap;gap:.5rem 1.2rem;align-items:center;justify-content:center}
ol.legend{flex:1 1 13rem;list-style:none;counter-reset:mark}
li.key{position:relative;padding-inline-start:1.8rem;counter-increment:mark}
li.key::before{content:counter(mark);position:absolute;inset-inline-start:0;top:0;width:1.2rem;border-radius:50%;background:var(--accent);color:var(--on-accent);font-size:.8rem;font-weight:700;line-height:1.2rem;text-align:center}
ul.items{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(max(var(--item),5.5rem),46%),1fr));gap:.3rem .8rem;list-style:none}
li.item{display:grid;grid-row:span 2;grid-template:subgrid/minmax(0,1fr);margin-bottom:.7rem;hyphens:manual}
li.item>.picture{align-self:end;justify-self:center}
section.entry{display:flex;align-items:flex-start}
section.entry>div{flex:1;min-width:0}
section.entry>.picture{max-width:45%}
.divider+section.entry{margin-top:.95rem}
dl.glossary :is(dt,dd){display:inline}
div.table{overflow-x:auto;container-type:inline-size}
main table{width:100%;border-collapse:collapse;hyphens:manual;overflow-wrap:normal}
main :is(th,td){vertical-align:top}
main td.pictured{width:0;padding:.3rem .35rem}
td.pictured .picture,td>.in-line:not([style$="%"]){max-width:none}
[data-align=left]{text-align:left}[data-align=center]{text-align:center}[data-align=right]{text-align:right}[data-long]{min-width:7rem}
ul.lines{padding:0;list-style:none}
ul.lines li{break-inside:avoid}
ul.lines a{display:block;padding:.25rem 0;color:inherit;text-decoration:none}
ul.lines a:hover{text-decoration:underline}
nav.contents ul{columns:2 9rem}
nav.contents li{margin-block:0}
nav.index{columns:2 13rem}
nav.index .letter{break-after:avoid}
section.footnotes{margin-top:2.5rem}
div.footnote>a{float:inline-start;min-width:1.25em;margin-inline-start:-1.25em}
body>.bar{position:sticky;top:0;z-index:2;display:flex;gap:.8rem;align-items:center;justify-content:center;height:2.8rem;padding:0 1rem;background:var(--heading);color:var(--on-heading);box-shadow:0 1px .3rem #0004;font-size:.95rem}
.bar>a{padding:.5rem 0;color:inherit;font-weight:700;text-decoration:none;white-space:nowrap}
.bar>form{position:relative;flex:0 1 33rem;min-width:0;color:#1d2127;font:1rem/1.3 system-ui,sans-serif}
.bar input{width:100%;padding:.3rem .8rem;padding-inline-end:2.6rem;border:1px solid #0005;border-radius:1rem;background:#fff;color:inherit;font:inherit;appearance:none}
.bar output{position:absolute;top:.45rem;inset-inline-end:.8rem;color:#555;font-size:.85rem}
.bar ul{position:absolute;top:2.3rem;inset-inline-end:0;width:min(33rem,100vw - 2rem);max-height:70vh;margin:0;padding:0;overflow:auto;border-radius:.4rem;background:#fff;box-shadow:0 .3rem 1.2rem #0007;list-style:none}
.bar button{width:100%;padding:.55rem .8rem;border:0;border-bottom:1px solid #ddd;background:none;color:inherit;font:inherit;font-size:.88rem;text-align:start;cursor:pointer}
.bar button:is(:hover,:focus){background:#eee;outline-offset:-2px}
.bar b{display:block}
nav.rail{display:none}
main :is([data-found],:is(.entry,p,tr,li,dl>div,.footnote):target,p:has(span:target,sup:target)){outline:2px solid var(--accent);outline-offset:3px}
main tr:is([data-found],:target):not(#_){outline-offset:-2px}
@media (max-width:30rem){section.entry{display:flow-root}section.entry>.picture{float:inline-start;max-width:38%;margin-bottom:.4rem;margin-inline-end:.9rem}section.entry ul{clear:both}main aside[data-float]{float:none;width:auto!important;max-width:none;margin:1rem 0}div.columns{column-count:1!important}.column-break{display:none}}
@media (min-width:76rem){html{font-size:112.5%}body>.page{display:grid;grid-template-columns:1fr calc(33rem + 2*var(--side)) 1fr;align-items:start}main{grid-column:2;width:100%}nav.rail{display:block;position:sticky;top:2.8rem;justify-self:end;width:13rem;max-width:100%;max-height:calc(100vh - 2.8rem);padding:1rem 1.5rem 1rem .5rem;overflow:auto;font-size:.85rem;line-height:1.25}.rail .level-1{font-weight:700}.rail .level-2{padding-inline-start:1rem}main nav.contents,.bar>a{display:none}}
@media print{nav.rail,body>.bar{display:none}figure,aside,.entry,tr{break-inside:avoid}h2,h3,h4{break-after:avoid}}
`;

/** A table with too little room for its columns. Each row is a block, whose cells flow after their own headings. */
function stackedTable(width: number): string {
  const table = `table[data-needs="${width}"]`;
  return `@container (width<${width}rem){${table},${table}>:is(caption,tbody){display:block}${table}>thead{display:none}${table}>tbody{border-top:1px solid}
${table} tr{display:flow-root;padding:.3rem 0}
${table} :is(td,th){display:inline-block;min-width:0;max-width:100%;padding-block:.1rem;text-align:start;overflow-wrap:anywhere}
${table} td:empty{display:none}${table} td.pictured{float:inline-start;width:auto}${table} [data-long]{display:flow-root;clear:both}
${table} tr>:is(:first-child,.pictured+*):not([data-long]){display:flow-root;font-weight:700}
${table} [data-label]::before{content:attr(data-label);margin-inline-end:.45em;font-size:.85em;font-weight:400;opacity:.8}}\n`;
}

/** The rules for the page round the parts. Call it before `PartStyles.rules`, which holds the pictures that it names. */
export function screenRules({ theme, styles, part: root, tableWidths }: Writer): string {
  const { colors, leading, size, body } = theme;
  const page = root.child('div.page.right');
  const paper = page.style.backgroundColor;
  const title = root.child('div.cover').child('div.title');
  const ornaments = styles.addedTo(page).filter(([, css]) => css.includes('position:absolute'));
  const variables = {
    hyphens: root.style.hyphens,
    side: '1rem',
    heading: colors.heading,
    accent: colors.accent,
    'on-heading': colors.onHeading,
    'on-accent': colors.onAccent,
  };
  const ownLeading = Number(root.styled.declared.values.lineHeight);
  const margin = (points: number): string => `${Math.min(5, points / size).toFixed(2)}rem`;
  // A phone has no room for the margins that a page's ornaments stand in.
  const sheet =
    ornaments.length > 0
      ? `@media screen and (min-width:44rem){:root{--side:${margin(Math.max(body.x, theme.page.width - body.x - body.width))}}main{padding-block:${margin(body.y)}}${ornaments.map(([which, css]) => `main${which}{z-index:-1;${css}}`).join('')}}\n`
      : '';
  return [
    `:root{${Object.entries(variables)
      .map(([name, value]) => `--${name}:${value}`)
      .join(';')}}`,
    `body{${styles.declarations(root, /^(?!margin|padding|background|border)/)}}`,
    `body{line-height:${((ownLeading || leading) + SCREEN_LEADING).toFixed(2)}}`,
    `body::before{${styles.declarations(page, /^background/)}}main{${styles.declarations(root, /^text-(align|indent)/)}}`,
    `main{${styles.declarations(page, /^(border|outline)/)}}`,
    // It shows where the fixed ground does not reach: in print, and when a phone scrolls past the end.
    `html{background:${alphaOf(paper) === 1 ? paper : colors.ground}}`,
    `h1{font-family:${styles.family(title.style.text.family)};font-weight:${title.style.text.weight};${styles.declarations(title, /^(text-transform|font-(style|variant))/)}}`,
    RULES,
    sheet,
    // Short lines cannot be justified evenly.
    '@media (max-width:30rem){:root{--justify:start}}\n',
    ...[...tableWidths].map(stackedTable),
  ].join('');
}
