import { CODE_FAMILY, type Theme } from '../../rulebook/theme.ts';
import type { Writer } from './text.ts';

/** How much further apart lines lie on a screen than on paper, in ems. */
const SCREEN_LEADING = 0.14;

const RULES = `
*{box-sizing:border-box}
html{font-size:106.25%;-webkit-text-size-adjust:100%;scroll-padding-top:1rem}
body{margin:0;background:#fff;color:var(--text);font:1rem/var(--leading) var(--body);overflow-wrap:break-word;line-break:strict}
main{hyphens:var(--hyphens)}
h2,h3,h4,h5,h6,.title,caption,figcaption,table,.gallery,nav,code,a[rel]{hyphens:manual}
main,footer{max-width:35rem;margin:0 auto;padding:0 1rem}
main{padding-top:1rem}
footer{padding-block:2.5rem 4.5rem;color:var(--muted);font-size:.85rem}
header{display:flex;flex-wrap:wrap;gap:1.5rem 3rem;align-items:center;justify-content:center;padding:2.2rem 1rem;background:var(--heading);color:var(--on-heading);border-bottom:.45rem solid var(--accent);text-align:center}
header>div{min-width:0}
header p{margin:.4rem 0 0}
header .subtitle{font-size:1.3rem}
header svg{display:block;width:min(100%,21rem);height:auto}
header .cover{width:13rem;overflow:hidden;border-radius:.3rem;box-shadow:0 0 0 1px #fff4,0 .4rem 1.2rem #0006}
h1,h2,h3,h4,h5,h6,.title,caption{font-family:var(--display);font-weight:700;line-height:1.2;color:var(--heading-text)}
h1{margin:0;font-size:clamp(2rem,9vw,3.2rem);color:inherit}
h2{margin:2.6rem 0 1rem;padding:.4rem .8rem;border-inline-start:.6rem solid var(--accent);border-radius:.25rem;background:var(--heading);color:var(--on-heading);font-size:1.55rem}
h3{margin:1.7rem 0 .5rem;padding-bottom:.15rem;border-bottom:1px solid var(--rule);font-size:1.3rem}
h4{margin:1.3rem 0 .3rem;font-size:1.1rem;color:var(--accent-text)}
h5,h6{margin:1rem 0 .2rem;font-size:1rem}
h2:has(ruby){padding-top:1.1rem}
h2 a{color:inherit}
p,ul,ol{margin-block:.65rem}
ul,ol{padding-inline-start:1.5rem}
li>p,li>ul,li>ol{margin-block:.3rem}
li::marker{color:var(--accent-text);font-weight:700}
strong,th{font-weight:700}
a{color:var(--accent-text);text-decoration-thickness:1px;text-underline-offset:.15em}
code{font:.92em var(--code);font-weight:inherit;font-style:inherit}
pre{padding:.6rem .8rem;border-radius:.3rem;background:var(--tint);white-space:pre-wrap}
hr{margin:1.5rem 0;border:0;border-top:1px solid var(--rule)}
.small{font-size:.88rem}
.glyphs svg{display:inline;width:auto;height:1.3em;margin:-.2em 0;vertical-align:-.1em;overflow:visible}
.glyphs span{font-size:0}
.icon{white-space:nowrap}
.icon svg{width:auto;height:1.05em;margin:0 .05em;vertical-align:-.19em}
.colored a{color:inherit}
.vertical{writing-mode:vertical-rl;width:100%;height:20rem;margin:1.2rem 0;overflow-x:auto;line-height:1.85}
.vertical :is(h3,h4,h5,h6){margin:0 .8rem;padding:0;border:0}
.vertical .icon svg{vertical-align:middle}
.across,.vertical li::marker{text-combine-upright:all}
.picture{display:block;flex:none;max-width:100%}
.picture svg{display:block;width:100%;height:auto}
aside{margin:1.2rem 0;padding:.3rem 1rem;border-radius:.35rem}
.title{margin:.65rem 0 -.2rem;font-size:1.1rem}
.example{border-inline-start:.3rem solid var(--accent);background:var(--tint)}
.example>.title{color:var(--accent-text)}
.note{border:1px solid var(--heading);background:var(--pale)}
blockquote{margin:1rem 0;padding-inline-start:1rem;border-inline-start:.25rem solid var(--rule)}
figure{margin:1.4rem 0}
figcaption{margin-top:.5rem;color:var(--muted);font-size:.9rem;font-style:italic;text-align:center}
.shown{display:flex;flex-wrap:wrap;gap:.5rem 1.2rem;align-items:center;justify-content:center}
.legend{flex:1 1 13rem;margin:0;padding:0;list-style:none;counter-reset:mark;font-size:.94rem}
.legend li{position:relative;margin:.45rem 0;padding-inline-start:1.8rem;counter-increment:mark}
.legend li::before{content:counter(mark);position:absolute;inset-inline-start:0;top:.05rem;width:1.3rem;border-radius:50%;background:var(--accent);color:var(--on-accent);font-size:.85rem;font-weight:700;line-height:1.3rem;text-align:center}
.gallery{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(max(var(--item),5.5rem),46%),1fr));gap:.3rem .8rem;margin:0;padding:0;list-style:none;font-size:.88rem;line-height:1.25;text-align:center}
.gallery li{display:grid;grid-row:span 2;grid-template:subgrid/minmax(0,1fr);margin-bottom:.7rem}
.gallery .picture{align-self:end;justify-self:center}
.gallery small{display:block;color:var(--muted);font-size:.92em}
.entry{display:flex;gap:1.1rem;align-items:flex-start;padding:1rem 0 .6rem;border-top:1px solid var(--rule)}
h2+.entry,h3+.entry{border-top:0}
.entry>div{flex:1;min-width:0}
.entry>.picture{max-width:45%}
.entry h3{margin:0;padding:0;border:0;font-size:1.2rem}
.entry p,.entry ul{margin:.35rem 0}
.table{margin:1.2rem 0;overflow-x:auto}
table{width:100%;border-collapse:collapse;border-bottom:1px solid var(--heading);font-size:.92rem;line-height:1.3}
caption{padding-bottom:.35rem;font-size:1rem;text-align:start}
th,td{padding:.35rem .5rem;text-align:start;vertical-align:top}
td .picture{max-width:none}
thead{border-bottom:1.5px solid var(--heading);background:var(--header);color:var(--heading-text)}
tbody tr{border-top:1px solid var(--rule)}
tbody tr:nth-child(even){background:var(--stripe)}
.left{text-align:left}.center{text-align:center}.right{text-align:right}.long{min-width:9rem}
nav ul{padding:0;list-style:none}
nav a{display:block;padding:.2rem 0;color:inherit;text-decoration:none}
nav a:hover{text-decoration:underline}
nav li{break-inside:avoid;padding-inline-start:2rem}
nav .level-1{padding:0;color:var(--heading-text);font-weight:700}
nav .level-2{padding-inline-start:1rem}
.contents ul{columns:2 9rem}
.contents .title{font-size:1.5rem}
.rail{display:none}
.top{position:fixed;right:.7rem;bottom:.7rem;padding:.45rem .8rem;border-radius:2rem;background:var(--heading);color:var(--on-heading);box-shadow:0 0 0 1px #fff;font-size:.85rem;text-decoration:none}
:is(.entry,p,tr,li):target{outline:2px solid var(--accent);outline-offset:3px}
@media (max-width:30rem){.entry{display:flow-root}.entry>.picture{float:inline-start;max-width:38%;margin-bottom:.4rem;margin-inline-end:.9rem}.entry ul{clear:both}th,td{padding-inline:.35rem}}
@media (min-width:70rem){html{font-size:112.5%}.page{display:grid;grid-template-columns:1fr 35rem 1fr}main{grid-column:2;width:100%}.rail{display:block;position:sticky;top:0;justify-self:end;width:13rem;max-height:100vh;padding:1rem 1.5rem 1rem .5rem;overflow:auto;font-size:.85rem;line-height:1.25}.rail~main .contents,.top{display:none}}
@media print{.rail,.top{display:none}figure,aside,.entry,tr{break-inside:avoid}h2,h3,h4{break-after:avoid}}
`;

/** Call it last: it names the fonts of the text written so far. */
export function styleSheet({ colors, families, fonts }: Writer, { language, leading }: Theme): string {
  const variables = {
    body: fonts.stack(families.body, 'sans-serif'),
    display: fonts.stack(families.heading, 'sans-serif'),
    code: fonts.stack(CODE_FAMILY, 'monospace'),
    hyphens: language ? 'auto' : 'manual',
    leading: (leading + SCREEN_LEADING).toFixed(2),
    text: colors.text,
    muted: colors.muted,
    heading: colors.heading,
    accent: colors.accent,
    tint: colors.tint,
    rule: colors.rule,
    stripe: colors.stripe,
    header: colors.tableHeader,
    pale: colors.note,
    'heading-text': colors.headingText,
    'accent-text': colors.accentText,
    'on-heading': colors.onHeading,
    'on-accent': colors.onAccent,
  };
  const declarations = Object.entries(variables).map(([name, value]) => `--${name}:${value}`);
  return `:root{${declarations.join(';')}}${RULES}`;
}
