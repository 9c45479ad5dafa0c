// The gallery's list. Each layout's template is `templates/gallery/KEY.hbs`, which `adapt.ts` fits to a component's columns.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { PACKAGE_ROOT } from '../../source/package.ts';

export interface GalleryLayout {
  readonly key: string;
  readonly title: string;
  /** What a component made from it is called, where no spreadsheet names it. */
  readonly noun: string;
  /** Its keys in game.yaml. */
  readonly piece: {
    readonly kind: string;
    readonly size: string;
    readonly shape?: string;
    readonly folds?: string;
    readonly grid?: object;
  };
  /** Rows to start from, in `templates/gallery/rows`. A board has none. */
  readonly sample?: string;
  /** Stands in for a picture, and marks the back. */
  readonly emblem?: string;
  /** `seal` is the width of its emblem's badge, in millimetres. */
  readonly back?: { readonly style: 'ornate' | 'bold'; readonly color: string; readonly seal: number } | 'front';
  /** How many figures get a box of their own. The others are listed with the text. */
  readonly stats?: number;
  /** The words take height from the picture, within these bounds. In millimetres, but for the letters on a line. */
  readonly room?: { readonly letters: number; readonly least: number; readonly most: number; readonly spare: number };
}

const POKER = { kind: 'cards', size: 'poker' };

/** Its rows' pictures are the whole faces, so it has no template. */
export const FINISHED: GalleryLayout = { key: 'finished', title: 'Finished cards', noun: 'Cards', piece: POKER };

export const LAYOUTS: readonly GalleryLayout[] = [
  {
    ...{ key: 'creature', title: 'Creature', noun: 'Creatures', piece: POKER, sample: 'creatures', stats: 4 },
    emblem: 'dragon-head',
    back: { style: 'ornate', color: '#3a1f24', seal: 32 },
    room: { letters: 38, least: 20, most: 50, spare: 5 },
  },
  {
    ...{ key: 'portrait', title: 'Full picture', noun: 'Heroes', piece: POKER, sample: 'creatures', stats: 4 },
    emblem: 'crossed-swords',
    back: { style: 'bold', color: '#1c2233', seal: 28 },
    room: { letters: 41, least: 10, most: 48, spare: 1 },
  },
  {
    ...{ key: 'party', title: 'Party card', noun: 'Prompts', piece: POKER, sample: 'prompts' },
    emblem: 'conversation',
    back: { style: 'bold', color: '#8d2f48', seal: 28 },
  },
  {
    ...{ key: 'playing', title: 'Playing card', noun: 'Playing cards', piece: POKER, sample: 'pack' },
    emblem: 'fleur-de-lys',
    back: { style: 'ornate', color: '#7d1c24', seal: 32 },
  },
  {
    ...{ key: 'event', title: 'Landscape event', noun: 'Events', sample: 'events', stats: 3 },
    piece: { kind: 'cards', size: '88.9x63.5mm' },
    emblem: 'hourglass',
    back: { style: 'ornate', color: '#1f3d44', seal: 30 },
  },
  {
    ...{ key: 'figures', title: 'Table of figures', noun: 'Cards', piece: POKER, sample: 'animals' },
    emblem: 'laurels-trophy',
    back: { style: 'bold', color: '#17524f', seal: 28 },
    room: { letters: 40, least: 10, most: 52, spare: 2 },
  },
  {
    ...{ key: 'tarot', title: 'Tarot', noun: 'Omens', piece: { kind: 'cards', size: 'tarot' }, sample: 'omens' },
    emblem: 'all-seeing-eye',
    back: { style: 'ornate', color: '#241d42', seal: 38 },
    room: { letters: 35, least: 14, most: 48, spare: 4 },
  },
  {
    ...{ key: 'item', title: 'Small item', noun: 'Items', piece: { kind: 'cards', size: 'mini' }, sample: 'items' },
    emblem: 'open-treasure-chest',
    back: { style: 'ornate', color: '#4a3116', seal: 20 },
    room: { letters: 30, least: 6, most: 22, spare: -3 },
  },
  {
    ...{ key: 'hex', title: 'Hex tile', noun: 'Tiles', sample: 'lands' },
    piece: { kind: 'tiles', size: '52x60mm', shape: 'hex' },
    emblem: 'compass',
    back: { style: 'ornate', color: '#24402b', seal: 19 },
  },
  {
    ...{ key: 'token', title: 'Token', noun: 'Tokens', sample: 'counters', emblem: 'round-star', back: 'front' },
    piece: { kind: 'tokens', size: '25x25mm', shape: 'round' },
  },
  {
    ...{ key: 'die', title: 'Die', noun: 'Die', sample: 'sides', emblem: 'round-star' },
    piece: { kind: 'dice', size: '14x14mm', shape: 'rounded' },
  },
  FINISHED,
  { key: 'track-board', title: 'Track board', noun: 'Board', piece: { kind: 'board', size: '250x170mm' } },
  {
    ...{ key: 'grid-board', title: 'Grid board', noun: 'Board' },
    piece: { kind: 'board', size: '180x230mm', grid: { columns: 8, rows: 8, cell: '20mm', left: '10mm', top: '24mm' } },
  },
  {
    ...{ key: 'hex-board', title: 'Folding hex map', noun: 'Board' },
    piece: {
      kind: 'board',
      size: '360x270mm',
      folds: 'half',
      grid: { columns: 11, rows: 9, cell: '28mm', hex: 'pointy', top: '30mm' },
    },
  },
];

export function isBoard({ piece }: GalleryLayout): boolean {
  return piece.kind === 'board';
}

export function layoutNamed(key: string, problems: Problems): GalleryLayout | undefined {
  const keys = LAYOUTS.map((layout) => layout.key);
  return (
    LAYOUTS[keys.indexOf(key)] ??
    problems.error('option-invalid', undefined, `the gallery has no layout called \`${key}\``, {
      notes: [`it has ${keys.join(', ')}`],
      hint: didYouMean(key, keys),
    })
  );
}

export function galleryFile(name: string): string {
  return readFileSync(join(PACKAGE_ROOT, 'templates', 'gallery', name), 'utf8').replaceAll('\r\n', '\n');
}
