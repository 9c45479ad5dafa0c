import { describeSpan, type Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { Row } from '../game/game.ts';
import { type Finding, type Overflow, type Trim, UNITS_PER_MM, UNITS_PER_POINT } from './layout/job.ts';
import type { NodeSource } from './style/finish.ts';
import { nameOfOrigin, type Origin, spanOfOrigin } from './template/output.ts';

/** What is needed to say where a face's findings come from. */
export interface Provenance {
  readonly sources: readonly NodeSource[];
  readonly trim: Trim;
  readonly row?: Row;
  /** The face is cutsheet's own, so the designer has no template to mend. */
  readonly isBuiltIn: boolean;
}

const LONGEST_QUOTE = 40;

function millimetres(units: number): string {
  return `${Math.max(0.1, Math.round((units / UNITS_PER_MM) * 10) / 10)} mm`;
}

function points(units: number): string {
  return `${Math.floor((units / UNITS_PER_POINT) * 100 + 0.5) / 100} pt`;
}

function within(sources: readonly NodeSource[], id: number): readonly NodeSource[] {
  return sources.slice(id, (sources[id]?.lastId ?? id) + 1);
}

/** The field that gives the most text in a node. */
function chiefField(sources: readonly NodeSource[], id: number): Origin | undefined {
  const fields = within(sources, id).flatMap(({ field }) => field ?? []);
  return fields.sort((a, b) => b.weight - a.weight)[0]?.origin;
}

export function reportFinding(finding: Finding, from: Provenance, problems: Problems): void {
  const { sources, row, isBuiltIn } = from;
  const element = sources[finding.node]?.span as Span;
  const origin = chiefField(sources, finding.node);
  const place = isBuiltIn && row ? (origin ? spanOfOrigin(origin) : row.span) : element;
  const first = row && !isBuiltIn ? [`first seen on \`${row.name}\``] : [];
  if (finding.kind === 'failed' && finding.property) {
    problems.error('css-value-invalid', place, `this element’s \`${finding.property}\` cannot be used`, {
      notes: first,
      hint: 'check the kind, order and number of its values',
    });
  } else if (finding.kind === 'failed') {
    problems.error('layout-failed', place, 'this face cannot be laid out', {
      notes: [finding.reason, ...first],
      hint: 'take out its CSS a rule at a time, to find the one at fault',
    });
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
  } else reportOverflow(finding, from, problems);
}

function fieldToBlame({ kind, node, container }: Overflow, sources: readonly NodeSource[]): Origin | undefined {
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
  if (line !== '')
    notes.push(`the overflow is at “${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}”`);
  if (fitted !== undefined) notes.push(`it has already been shrunk to ${points(fitted)}`);
  if (origin && !isBuiltIn) notes.push(`its box is at ${describeSpan(box)}`);
  if (origin && row && origin.row !== row) notes.push(`it is printed on \`${row.name}\``);
  const shrink = fitted === undefined ? 'add `data-fit="6pt"` to its element to shrink it' : 'lower its `data-fit`';
  const mend = kind === 'off-piece' ? 'move it further in' : `give it more room, or ${shrink}`;
  const span = origin ? spanOfOrigin(origin) : isBuiltIn && row ? row.span : box;
  problems.error('text-overflow', span, `${subject} ${fault}`, {
    notes,
    hint: isBuiltIn ? 'shorten it, or use a larger `size` or a template of your own' : `shorten it, ${mend}`,
  });
}
