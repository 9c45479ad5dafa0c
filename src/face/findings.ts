import { describeSpan, type Span } from '../diagnostics/diagnostic.ts';
import { reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Row } from '../game/game.ts';
import type { Source } from './style/styled.ts';
import { nameOfOrigin, type Origin, spanOfOrigin } from './template/output.ts';
import { POINTS_PER_MM, type Trim } from './trim.ts';

/** Text that does not fit. `node` holds the text and `container` is the box that it leaves. */
export interface Overflow {
  readonly kind: 'tall' | 'wide' | 'off-piece';
  readonly node: number;
  readonly container: number;
  readonly amount: number;
  /** The line that reaches furthest. */
  readonly line: string;
}

/** Text that cannot be read. `other` is what prints over it. */
export interface Hidden {
  readonly kind: 'overprinted' | 'covered' | 'clipped' | 'masked' | 'colourless';
  readonly node: number;
  readonly other?: number;
  readonly line: string;
}

/** Pictures, or plain shapes, of which nothing shows. `node` is the first. */
interface Lost {
  readonly kind: 'lost';
  readonly node: number;
  readonly count: number;
  readonly isPicture: boolean;
}

/** What layout found, in points, with elements named by their ids. Rows that print alike share it, and so does the cache. */
export type Finding =
  | Overflow
  | Hidden
  | Lost
  | { readonly kind: 'near-cut'; readonly node: number; readonly distance: number }
  | { readonly kind: 'small'; readonly node: number; readonly size: number }
  | { readonly kind: 'crowded'; readonly node: number }
  | { readonly kind: 'refused'; readonly node: number; readonly property: string };

export function isError(finding: Finding): boolean {
  return finding.kind === 'lost' ? finding.isPicture : !['near-cut', 'small', 'colourless'].includes(finding.kind);
}

/** What is needed to say where a face's findings come from. */
interface Provenance {
  readonly sources: readonly Source[];
  readonly trim: Trim;
  readonly row?: Row;
  /** The face is cutsheet's own, so the designer has no template to mend. */
  readonly isBuiltIn: boolean;
}

const LONGEST_QUOTE = 40;

function millimetres(length: number): string {
  return `${Math.max(0.1, Math.round((length / POINTS_PER_MM) * 10) / 10)} mm`;
}

function points(length: number): string {
  return `${Math.floor(length * 100 + 0.5) / 100} pt`;
}

function within(sources: readonly Source[], id: number): readonly Source[] {
  return sources.slice(id, (sources[id]?.lastId ?? id) + 1);
}

/** The field that gives the most text in a node. */
function chiefField(sources: readonly Source[], id: number): Origin | undefined {
  const fields = within(sources, id).filter(({ origin }) => origin);
  return fields.sort((a, b) => b.weight - a.weight)[0]?.origin;
}

/** The line of the longest translated text in a node. */
function translatedIn(sources: readonly Source[], id: number): Span | undefined {
  const translated = within(sources, id).filter(({ span }) => /\.po$/i.test(span.file));
  return translated.sort((a, b) => b.weight - a.weight)[0]?.span;
}

export function reportFinding(finding: Finding, from: Provenance, problems: Problems): void {
  const { sources, row, isBuiltIn } = from;
  const element = sources[finding.node]?.span as Span;
  const origin = chiefField(sources, finding.node);
  const usual = isBuiltIn && row ? (origin ? spanOfOrigin(origin) : row.span) : element;
  const place = (finding.kind !== 'refused' && translatedIn(sources, finding.node)) || usual;
  const first = row && !isBuiltIn ? [`first seen on \`${row.name}\``] : [];
  if (finding.kind === 'refused') {
    problems.error('css-value-invalid', place, `this element’s \`${finding.property}\` cannot be used`, {
      notes: first,
      hint: 'check the kind, order and number of its values',
    });
  } else if (finding.kind === 'crowded') {
    const hint = 'draw the shapes before the text, so that they lie under it, or add `data-decor` to the text';
    reportLimit(problems, 'overlaps', place, 'this face', hint);
  } else if (finding.kind === 'near-cut') {
    const margin = millimetres(from.trim.safeMargin);
    problems.warning('text-near-cut', place, `text here is within ${margin} of the cut`, {
      notes: [`it is ${millimetres(finding.distance)} from the cut${row ? ` on \`${row.name}\`` : ''}`],
      hint: `keep text ${margin} from the edge, with \`padding\` or \`margin\`, so that a crooked cut cannot touch it`,
    });
  } else if (finding.kind === 'small') {
    problems.warning(
      'text-small',
      place,
      `text here prints at ${points(finding.size)}, and is hard to read under 6 pt`,
      {
        notes: first,
        hint: isBuiltIn
          ? 'shorten it, or use a larger `size`'
          : 'raise its `font-size`, or its `data-fit`, to 6pt or more',
      },
    );
  } else if (finding.kind === 'lost') reportLost(finding, from, problems);
  else if ('container' in finding) reportOverflow(finding, from, problems);
  else reportHidden(finding, from, problems);
}

function quoted(line: string): string {
  return `“${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}”`;
}

function rowOr(element: Span, origin: Origin | undefined, row: Row | undefined): Span {
  return origin ? spanOfOrigin(origin) : (row?.span ?? element);
}

function reportHidden(
  { kind, node, other, line }: Hidden,
  { sources, row, isBuiltIn }: Provenance,
  problems: Problems,
): void {
  const [own, above] = [chiefField(sources, node), other === undefined ? undefined : chiefField(sources, other)];
  const nameOf = (origin: Origin): string => `\`${nameOfOrigin(origin)}\` of \`${origin.row.name}\``;
  const subject = own ? nameOf(own) : `${quoted(line)}${row ? ` on \`${row.name}\`` : ''}`;
  const [element, cover] = [sources[node]?.span as Span, sources[other ?? -1]?.span];
  const faults = {
    overprinted: `and ${above ? nameOf(above) : 'other text'} print over each other`,
    covered: 'lies under something that hides it',
    clipped: 'is cut off by a box or a `clip-path` around it',
    masked: 'is faded away by a `mask`',
    colourless: 'will not show: its colour is transparent',
  };
  const notes = own ? [`it happens at ${quoted(line)}`] : [];
  if (!isBuiltIn)
    notes.push(
      `its element is at ${describeSpan(element)}${cover ? `, and the one above it at ${describeSpan(cover)}` : ''}`,
    );
  if (kind === 'colourless') {
    problems.warning('text-hidden', rowOr(element, own, row), `${subject} ${faults[kind]}`, {
      notes,
      hint: 'give it a `color`, or a background with `background-clip: text`; to hide it on purpose, use `visibility: hidden`',
    });
    return;
  }
  const mend = kind === 'clipped' || kind === 'masked' ? 'give it more room' : 'move them apart';
  problems.error(
    'text-hidden',
    translatedIn(sources, node) ?? rowOr(element, own ?? above, row),
    `${subject} ${faults[kind]}`,
    {
      notes,
      hint: isBuiltIn
        ? 'shorten it, or use a larger `size` or a template of your own'
        : `shorten it, or ${mend}; if it is meant as decoration, add \`data-decor\` to its element`,
    },
  );
}

function reportLost({ node, count, isPicture }: Lost, { sources, row }: Provenance, problems: Problems): void {
  const { span, origin } = sources[node] as Source;
  const thing = isPicture ? 'picture or icon' : 'shape';
  const subject = count === 1 ? `a ${thing}` : `${count} ${isPicture ? 'pictures or icons' : 'shapes'}`;
  const message = `${subject}${row ? ` on \`${row.name}\`` : ''} will not print: ${count === 1 ? 'it is' : 'they are'} clipped away, or off the piece`;
  problems[isPicture ? 'error' : 'warning']('art-hidden', rowOr(span, origin, row), message, {
    notes: [`the ${count === 1 ? '' : 'first '}element is at ${describeSpan(span)}`],
    hint: 'make them smaller, or let them wrap with `flex-wrap: wrap`; if they are decoration, add `data-decor` to an element around them',
  });
}

function fieldToBlame({ kind, node, container }: Overflow, sources: readonly Source[]): Origin | undefined {
  // The line that sticks out at the bottom may only have been pushed there by a longer text above it.
  if (kind === 'tall') return chiefField(sources, container);
  const own = chiefField(sources, node);
  return own ?? (kind === 'wide' && container > 0 ? chiefField(sources, container) : undefined);
}

function reportOverflow(overflow: Overflow, { sources, row, isBuiltIn }: Provenance, problems: Problems): void {
  const { kind, node, container, amount, line } = overflow;
  const origin = fieldToBlame(overflow, sources);
  const box = sources[kind === 'off-piece' ? node : container]?.span as Span;
  const subject = origin ? `\`${nameOfOrigin(origin)}\` of \`${origin.row.name}\`` : 'this text';
  const by = millimetres(amount);
  const fault = kind === 'off-piece' ? `runs ${by} off the piece` : `does not fit: it is ${by} too ${kind} for its box`;
  const around = sources.filter(({ lastId }, id) => id <= node && node <= lastId).reverse();
  const fitted = [...around, ...(kind === 'tall' ? within(sources, container) : [])].find(({ fit }) => fit)?.fit;

  const notes: string[] = [];
  if (line !== '') notes.push(`the overflow is at ${quoted(line)}`);
  if (fitted !== undefined) notes.push(`it has already been shrunk to ${points(fitted)}`);
  if ((origin || translatedIn(sources, node)) && !isBuiltIn) notes.push(`its box is at ${describeSpan(box)}`);
  if (origin && row && origin.row !== row) notes.push(`it is printed on \`${row.name}\``);
  const shrink = fitted === undefined ? 'add `data-fit="6pt"` to its element to shrink it' : 'lower its `data-fit`';
  const mend = kind === 'off-piece' ? 'move it further in' : `give it more room, or ${shrink}`;
  const translated = origin?.translatedAt ?? translatedIn(sources, node) ?? translatedIn(sources, container);
  const span = translated ?? (origin ? spanOfOrigin(origin) : isBuiltIn && row ? row.span : box);
  problems.error('text-overflow', span, `${subject} ${fault}`, {
    notes,
    hint: isBuiltIn ? 'shorten it, or use a larger `size` or a template of your own' : `shorten it, ${mend}`,
  });
}
