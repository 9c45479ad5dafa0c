// Turns a layout of the gallery into a template for one component's own columns.
//
// In the gallery's files, `$cost`, `$kind`, `$text`, `$flavour` and `$picture` stand for the column in that part, and
// `{{$text}}` prints it. A line whose part has no column is left out, unless it gives another name, as `$cost|@number`
// does. A line with `$stat` or `$detail` is written once for each such column, with its `$label`. `$room` is the height
// that the words need, and `71-$room` is a length. Whatever is then empty or unused is dropped.
import { ICON_SET_PREFIX } from '../../assets/icon-set.ts';
import type { Field } from '../../game/game.ts';
import { readable } from '../../game/names.ts';
import { clamp, sum } from '../../units/numbers.ts';
import { type GalleryLayout, galleryFile } from './layouts.ts';
import { cssString, looksOf } from './palette.ts';
import { longestIn, type Part, type PlacedColumn } from './parts.ts';

export interface Adapted {
  readonly front: string;
  /** Absent where the piece has no back, or its front serves. */
  readonly back?: string;
  /** The keys of the columns that the front shows. */
  readonly shown: ReadonlySet<string>;
}

const PART =
  /\{\{\$(cost|kind|text|flavour|stat|detail)(?:\|([@\w.]+))?\}\}|\$(cost|kind|text|flavour|picture|stat|detail|label)\b(?:\|([@\w.]+))?/g;
const LONGEST_CAPTION = 11;
const STATS_HEIGHT = 9.5;
const LINE_HEIGHT = 3.2;

export function adapt(layout: GalleryLayout, placed: readonly PlacedColumn[]): Adapted {
  const source = galleryFile(`${layout.key}.hbs`);
  const columns = withStatsFitted(layout, placed);
  const shown = new Set<string>();
  const use = (part: Part): PlacedColumn | undefined => {
    const column = columns.find((other) => other.part === part);
    if (column) shown.add(column.key);
    return column;
  };
  const root = /^<div class="(\w+)"/m.exec(source)?.[1];
  const room = roomFor(layout, columns, source);
  const lines = withLengths(source, { room, half_room: room / 2 }).split('\n');
  const written = lines.flatMap((line): string[] => {
    if (/\$(?:palette|signs)/.test(line)) {
      return looksOf(use('kind')?.texts ?? []).map(({ kind, color, sign }) => {
        const signed = line.includes('$signs') ? ` --sign: "${sign}";` : '';
        return `  .${root}[data-kind=${cssString(kind)}] { --accent: ${color};${signed} }`;
      });
    }
    if (line.includes('$colouring')) return [line.replace('$colouring', () => colouring(use('kind'), use('color')))];
    if (/\$(?:bleeding_)?art\b/.test(line))
      return [line.replace(/\$(bleeding_)?art/, (_, bleeds) => art(layout, use('picture'), use('icon'), !!bleeds))];
    const [first] = line.matchAll(PART);
    if (!first) return [line];
    const [part, otherwise] = [first[1] ?? first[3], first[2] ?? first[4]];
    const own = columns.filter((column) => column.part === part);
    for (const { key } of own) shown.add(key);
    if (own.length > 0) return own.map((column) => filled(line, column));
    return otherwise ? [line.replace(PART, (tag) => (tag.startsWith('{{') ? `{{${otherwise}}}` : otherwise))] : [];
  });
  return { front: spread(tidied(written.join('\n'))), back: backOf(layout), shown };
}

function backOf({ back, emblem }: GalleryLayout): string | undefined {
  if (typeof back !== 'object') return undefined;
  return spread(withLengths(galleryFile(`back-${back.style}.hbs`), { seal: back.seal }))
    .replaceAll('$back_color', back.color)
    .replace('$emblem', ICON_SET_PREFIX + emblem);
}

/** A figure is listed with the text where the layout has no box left for it, or its label is too long for one. */
function withStatsFitted({ stats = 0 }: GalleryLayout, columns: readonly PlacedColumn[]): PlacedColumn[] {
  const boxed = columns.filter(({ part, label }) => part === 'stat' && label.length <= LONGEST_CAPTION).slice(0, stats);
  return columns.map((column) =>
    column.part === 'stat' && !boxed.includes(column) ? { ...column, part: 'detail' } : column,
  );
}

/** Enough for the wordiest row, so that every card of the deck has the same window for its picture. */
function roomFor({ room }: GalleryLayout, columns: readonly PlacedColumn[], source: string): number {
  if (!room) return 0;
  const inPart = (...parts: Part[]): PlacedColumn[] =>
    columns.filter((column) => parts.includes(column.part) && source.includes(`$${column.part}`));
  const [paragraphs, details] = [inPart('text', 'flavour'), inPart('detail')];
  const stats = inPart('stat').length > 0 ? STATS_HEIGHT : 0;
  if (paragraphs.length + details.length === 0) return stats;
  const linesOf = (text: string): number => sum(text.split('\n').map(({ length }) => Math.ceil(length / room.letters)));
  const isTable = source.includes('class="value"');
  const most = (columns[0]?.texts ?? []).reduce((most, _, row) => {
    const listed = details.flatMap(({ label, texts }) => (texts[row] ? `${label} ${texts[row]}   ` : []));
    const ofDetails = isTable ? 1.25 * sum(listed.map(linesOf)) : linesOf(listed.join(''));
    return Math.max(most, ofDetails + sum(paragraphs.map(({ texts }) => linesOf(texts[row] ?? '') + 0.3)));
  }, 0);
  return Math.round(clamp(Math.max(most * LINE_HEIGHT + room.spare, room.least) + stats, 0, room.most));
}

function withLengths(source: string, lengths: Readonly<Record<string, number>>): string {
  return source.replace(/(?:([\d.]+)([+-]))?\$(room|half_room|seal)\b/g, (_, start = 0, sign, name) => {
    const length = Number(start) + (sign === '-' ? -1 : 1) * (lengths[name] ?? 0);
    return `${Number(length.toFixed(2))}mm`;
  });
}

function pathOf(key: string): string {
  const isPlain =
    /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(key) && !/^(?:true|false|null|undefined|else|this|as)$/.test(key);
  return isPlain ? key : `[${key}]`;
}

function escaped(text: string): string {
  return text.replace(/[&<>{}\\]/g, (letter) => (letter === '&' ? '&amp;' : `&#${letter.charCodeAt(0)};`));
}

function printed(path: string, field: Field): string {
  switch (field.type) {
    case 'text':
      return `{{rich ${path}}}`;
    case 'icon':
      return `{{icon ${path}}}`;
    case 'image':
      return `{{image ${path} style="height: 2em"}}`;
    case 'boolean':
      return '✓';
    case 'list':
      return `{{#each ${path}}}${printed('this', field.of)}{{#unless @last}}${field.of.type === 'record' ? '<br>' : ', '}{{/unless}}{{/each}}`;
    case 'record':
      return [...field.fields]
        .map(([key, inner]) => {
          const own = `${path}.${pathOf(key)}`;
          const label = key === 'text' ? '' : `${escaped(readable(key))} `;
          return `{{#if ${own}}}${label}${printed(own, inner)} {{/if}}`;
        })
        .join('');
    default:
      return `{{${path}}}`;
  }
}

function filled(line: string, column: PlacedColumn): string {
  const path = pathOf(column.key);
  // A figure or a word needs no markup, unless some row has used it.
  const isPlain =
    column.field.type === 'text' && ['cost', 'kind', 'stat'].includes(column.part) && longestIn(column) > 0;
  const value = isPlain && !/[`{[*]/.test(column.texts.join()) ? `{{${path}}}` : printed(path, column.field);
  return line.replace(PART, (tag) => (tag.startsWith('{{') ? value : tag === '$label' ? escaped(column.label) : path));
}

function colouring(kind: PlacedColumn | undefined, color: PlacedColumn | undefined): string {
  const ofKind = kind && looksOf(kind.texts).length > 0 ? ` data-kind="{{${pathOf(kind.key)}}}"` : '';
  return ofKind + (color ? ` style="--accent: {{${pathOf(color.key)}}}"` : '');
}

function art(
  { emblem }: GalleryLayout,
  picture: PlacedColumn | undefined,
  icon: PlacedColumn | undefined,
  bleeds: boolean,
): string {
  const standIn = `"${ICON_SET_PREFIX}${emblem}"`;
  const drawn = `{{icon ${icon ? `(default ${pathOf(icon.key)} ${standIn})` : standIn} class="emblem"}}`;
  if (!picture) return drawn;
  const path = pathOf(picture.key);
  return `{{#if ${path}}}<img class="picture" src="{{${path}}}"${bleeds ? ' data-bleed' : ''}>{{else}}${drawn}{{/if}}`;
}

/** Without the boxes that have nothing left in them, and the rules for classes that no element has. */
function tidied(template: string): string {
  const emptied = template.replace(/^( +)<div [^\n]*[^v]>\n\1<\/div>\n/gm, '');
  if (emptied !== template) return tidied(emptied);
  const body = template.slice(template.indexOf('</style>'));
  const used = new Set([...body.matchAll(/class="([^>]*)/g)].flatMap(([, rest = '']) => rest.match(/[\w-]+/g) ?? []));
  return template.replace(/^ {2}\.([\w-]+)[^\n]*\}\n/gm, (rule, name) => (used.has(name) ? rule : ''));
}

/** A long rule gets a line for each declaration, so that a small change makes a small diff. */
function spread(template: string): string {
  return template.replace(/^( {2}\.[^\n"]+ \{) ((?:[^;\n]+; ){3,})\}$/gm, (_, start, declarations: string) => {
    return `${start}\n${declarations.replace(/([^;]+;) /g, '    $1\n')}  }`;
  });
}
