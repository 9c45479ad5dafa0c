// What each kind of new thing starts as: one element with a class of its own, free on the face.
import type { Box } from '../drawing/drawing.ts';
import { POINTS_PER_MM } from '../face/trim.ts';
import { formatValue } from '../formula/format.ts';
import { columnsOf, valueIn } from './columns.ts';
import { htmlOf, pathTo, tagFor } from './content.ts';
import { type Draft, FLAG, Refusal, templateString } from './draft.ts';
import { cssMillimetres } from './frames.ts';
import { place } from './placing.ts';
import { withRules } from './restyle.ts';
import { freshClass } from './rules.ts';
import type { LayoutEdit, Operand } from './sketch.ts';
import { inserted } from './structure.ts';
import type { Sitter } from './study.ts';

type Addition = Extract<LayoutEdit, { action: 'add' }>;

interface Start {
  readonly stem: string;
  /** In millimetres, on a poker card. */
  readonly size: readonly [width: number, height: number];
  readonly lines: readonly string[];
  html(name: string): string;
}

const STAR = 'game-icons:round-star';
/** A field with a longer value than this gets room for several lines. */
const ONE_LINE = 28;

function spelt(operand: Operand): string {
  return 'field' in operand ? pathTo(operand.field) : templateString(operand.value);
}

function textStart(sitter: Sitter, shows: Operand, scale: number): Start {
  const { game, component } = sitter;
  const field = 'field' in shows ? shows.field : undefined;
  const isNumber = columnsOf(game, component).some(({ key, type }) => key === field && type === 'number');
  const isLong =
    field && component.rows.some((row) => !row.broken && formatValue(valueIn(row, field)).length > ONE_LINE);
  const points = Math.max(7, Math.round((isLong ? 9 : isNumber ? 16 : field === 'name' ? 14 : 10) * scale));
  const look = isLong
    ? []
    : [
        ...(isNumber || field === 'name' ? ['font-weight: 700'] : []),
        'text-align: center',
        'align-content: center',
        'white-space: nowrap',
      ];
  return {
    stem: field ?? 'label',
    size: isLong ? [53, 24] : isNumber ? [10, 10] : [field ? 40 : 30, field === 'name' ? 8 : 6],
    lines: [`font-size: ${points}pt`, ...look],
    html: (name) =>
      `<div class="${name}" data-fit="6pt">${'field' in shows ? tagFor(sitter, shows.field) : htmlOf(sitter, shows.value)}</div>`,
  };
}

function startOf(sitter: Sitter, { kind, shows }: Addition, scale: number): Start {
  const stem = shows && 'field' in shows ? shows.field : undefined;
  if (kind === 'text') return textStart(sitter, shows ?? { value: 'Text' }, scale);
  if (kind === 'shape')
    return {
      stem: 'shape',
      size: [24, 14],
      lines: ['background: #c9cfdd'],
      html: (name) => `<div class="${name}"></div>`,
    };
  if (kind === 'icon') {
    const icon = spelt(shows ?? { value: STAR });
    return { stem: stem ?? 'emblem', size: [12, 12], lines: [], html: (name) => `{{icon ${icon} class="${name}"}}` };
  }
  if (kind === 'pips') {
    const count = shows && 'field' in shows ? pathTo(shows.field) : Number(shows?.value ?? 3) || 3;
    return {
      stem: stem ? `${stem}-pips` : 'pips',
      size: [36, 6],
      lines: [
        'display: flex',
        'flex-wrap: wrap',
        'justify-content: center',
        'align-content: center',
        'gap: 0.5mm',
        `font-size: ${Math.round(13 * scale)}pt`,
      ],
      html: (name) => `<div class="${name}">{{#repeat ${count}}}{{icon "${STAR}"}}{{/repeat}}</div>`,
    };
  }
  if (!shows) throw new Refusal('a picture needs a field or a file to show');
  return {
    stem: stem ?? 'picture',
    size: [40, 30],
    lines: ['object-fit: cover'],
    html: (name) => `{{image ${spelt(shows)} class="${name}"}}`,
  };
}

export function add(draft: Draft, addition: Addition): string[] {
  const { study } = draft;
  const { trim } = study.job;
  const [across = 0, down = 0, margin = 0] = [trim.width, trim.height, trim.safeMargin].map(
    (length) => length / POINTS_PER_MM,
  );
  const scale = Math.min(2, Math.max(0.5, Math.min(across, down) / 63.5));
  const { stem, size, lines, html } = startOf(study.sitter, addition, scale);
  const [x, y] = addition.at ?? [across / 2, down / 2];
  // It starts inside the safe zone, on whole or half millimetres.
  const fitted = (centre: number, wanted: number, room: number): [number, number] => {
    const [least, length] = [
      Math.ceil(margin * 2) / 2,
      Math.min(Math.round(wanted * scale), Math.floor(room - 2 * margin - 0.5)),
    ];
    return [Math.max(least, Math.floor(Math.min(centre - length / 2 + 0.25, room - margin - length) * 2) / 2), length];
  };
  const [[left, width], [top, height]] = [fitted(x, size[0], across), fitted(y, size[1], down)];
  const box: Box = { x: left, y: top, width, height };
  const placing = Object.entries({ left, top, width, height }).map(
    ([key, length]) => `${key}: ${cssMillimetres(length)}`,
  );
  const name = freshClass(study, stem);
  const { node } = study.root;
  const [made = ''] = draft.change([
    ...withRules(node.outline, [[`.${name}`, ['position: absolute', ...placing, ...lines]]]),
    ...inserted(node, undefined, () => FLAG + html(name)),
  ]);
  if (draft.study.parts.has(draft.node(made))) place(draft, made, box);
  return [made];
}
