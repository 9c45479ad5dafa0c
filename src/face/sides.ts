import type { Diagnostic, Located } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import { listOf, NUMBER, type RecordType, TEXT, type Type } from '../formula/value.ts';
import { lineageOf, setOf } from '../game/expansion/lineage.ts';
import type { Component, Game, Row } from '../game/game.ts';
import type { Series } from '../source/cache.ts';
import { hashOf } from '../source/hash.ts';
import { PICTURE_FILE } from '../source/picture-names.ts';
import { MM, type Size } from '../units/length.ts';
import { builtInTemplate, DIGEST_TYPE, Digest } from './built-in/digest.ts';
import { CELL_TYPE, cellRecords } from './cells.ts';
import { Design } from './design.ts';
import type { Numbering } from './face.ts';
import type { Datum } from './template/datum.ts';
import { findTemplate, pictureAt } from './template/find.ts';
import type { Templates } from './templates.ts';
import { type Trim, trimOf } from './trim.ts';

export type SideName = 'front' | 'back' | 'side' | 'end';

/** How one side of a component's pieces is drawn. With no design, picture or field, it has a reported fault. */
export interface Side {
  readonly trim: Trim;
  readonly design?: Design;
  readonly picture?: Located<Drawing>;
  /** The image field that holds each row's picture for this side. */
  readonly field?: string;
  /** Which faces the cache keeps together. */
  readonly series: Series;
  readonly isBuiltIn: boolean;
  /** It carries the mark of a stand-in or a home-made card. A back never does, or the card could be told from behind. */
  readonly isMarked: boolean;
  /** Nothing on it matters in play, so low-ink printing may leave it nearly bare. */
  readonly isDecorative: boolean;
}

const SIZE_FACTS: [string, Type][] = [
  ['@width', NUMBER],
  ['@height', NUMBER],
  ['@side', TEXT],
];
const ROW_FACTS: [string, Type][] = [
  ...SIZE_FACTS,
  ['@number', NUMBER],
  ['@total', NUMBER],
  ['@component', TEXT],
  ['@set', TEXT],
  ['@cells', listOf(CELL_TYPE)],
];

export function sizeFacts({ width, height }: Size, side: SideName): [string, Datum][] {
  return [
    ['@width', { value: width / MM }],
    ['@height', { value: height / MM }],
    ['@side', { value: side }],
  ];
}

function artwork(
  source: Located,
  record: RecordType,
  facts: [string, Type][],
  trim: Trim,
  templates: Templates,
): Pick<Side, 'design' | 'picture'> {
  if (PICTURE_FILE.test(source.value) || /\.pdf$/i.test(source.value)) {
    const drawing = pictureAt(source.value, source.span, undefined, templates);
    return { picture: drawing && { value: drawing, span: source.span } };
  }
  const before = templates.faults;
  const name =
    templates.game.files.has(source.value) && source.value.startsWith('cutsheet:')
      ? source.value
      : findTemplate(templates.game, source, 'template', templates.problems);
  const file = name === undefined ? undefined : templates.read(name, source.span);
  return { design: file && new Design(file, { record, facts: new Map(facts) }, trim, templates, before) };
}

function mirrorImage(drawing: Drawing): Drawing {
  const { key, width, height } = drawing;
  return {
    key: hashOf(key, 'mirrored'),
    width,
    height,
    nodes: [{ kind: 'stamp', drawing, transform: [-1, 0, 0, 1, width, 0] }],
  };
}

/** A face that is not cut out, such as a cover. */
export function looseSide(source: Located, size: Size, record: RecordType, templates: Templates): Side {
  const trim = { ...trimOf(size, { shape: 'rectangle', cornerRadius: 0 }), safeMargin: 0 };
  return {
    trim,
    ...artwork(source, record, SIZE_FACTS, trim, templates),
    series: { name: `${templates.game.name}/${source.value}`, count: 1 },
    isBuiltIn: false,
    isMarked: false,
    isDecorative: false,
  };
}

/** The sides of one component, with their templates found and checked. */
export class ComponentSides {
  readonly byName = new Map<SideName, Side>();
  /** Of the sides that are one picture, which all the pieces share. */
  readonly errors: Diagnostic[] = [];
  readonly #component: Component;
  readonly #templates: Templates;
  readonly #sizes = new Map<SideName, Size>();
  readonly #game: Game;
  readonly #cells: Datum;
  readonly #numbers = new Map<string, number>();
  /** For each game of the lineage, the component as far as that game goes: what comes later changes none of its faces. */
  readonly #sets = new Map<Game, { readonly soFar: Component; readonly total: number; digest?: Digest }>();

  /** `game` differs from that of `templates` only in its title. */
  constructor(component: Component, templates: Templates, game = templates.game) {
    this.#component = component;
    this.#templates = templates;
    this.#game = game;
    this.#cells = cellRecords(component.grid);
    let rows: Row[] = [];
    for (const set of lineageOf(game)) {
      const own = component.rows.filter((row) => setOf(game, row) === set);
      for (const { id, copies, isHomeMade } of own)
        if (copies > 0 && !isHomeMade) this.#numbers.set(id, this.#numbers.size + 1);
      rows = [...rows, ...own];
      this.#sets.set(set, { soFar: { ...component, rows }, total: this.#numbers.size });
    }
    const { size, front, back, box } = component;
    this.#add('front', front, size);
    if (back) this.#add('back', back, size);
    if (!box) return;
    this.#add('side', box.side, { width: size.height, height: box.depth });
    this.#add('end', box.side, { width: size.width, height: box.depth });
  }

  numberingOf(row: Row): Numbering | undefined {
    const [number, set] = [this.#numbers.get(row.id), this.#sets.get(setOf(this.#game, row))];
    return number && set ? `${number}/${set.total}` : undefined;
  }

  /** `background` is the front's, which a box's built-in panels match. */
  factsOf(name: SideName, row: Row, background?: string, numbering?: Numbering): Map<string, Datum> {
    const [number, total] = numbering?.split('/').map(Number) ?? [];
    const origin = setOf(this.#game, row);
    const set = this.#sets.get(origin);
    const facts = new Map(sizeFacts(this.#sizes.get(name) ?? this.#component.size, name))
      .set('@number', { value: number ?? this.#numbers.get(row.id) ?? null })
      .set('@total', { value: total ?? set?.total ?? null })
      .set('@cells', this.#cells)
      .set('@set', { value: origin.record.get('name') ?? null })
      .set('@component', { value: this.#component.sourceName ?? this.#component.name });
    if (!set || !this.byName.get(name)?.isBuiltIn) return facts;
    set.digest ??= new Digest(set.soFar, this.#templates.game);
    return facts.set('@digest', { value: set.digest.of(row, background) });
  }

  /** The side as one row has it. `undefined` for a back whose field is blank. */
  of(name: SideName, side: Side, row: Row): Side | undefined {
    const { field } = side;
    if (field === undefined) return side;
    const [file, span] = [row.get(field), row.spanOf([field])];
    if (typeof file === 'string' && file !== '') {
      const drawing = pictureAt(file, span, { row, path: [field] }, this.#templates);
      return { ...side, picture: drawing && { value: drawing, span } };
    }
    if (name === 'back') return undefined;
    this.#templates.problems.error('key-missing', span, `\`${row.name}\` has no \`${field}\`, which is its ${name}`, {
      hint: 'give it the path of a picture',
    });
    return side;
  }

  /** A template of the same name comes first. */
  #namesField(typed: Located): boolean {
    const isImage = this.#component.fields.get(typed.value)?.type === 'image';
    return isImage && findTemplate(this.#templates.game, typed, 'template', new Problems()) === undefined;
  }

  #add(name: SideName, typed: Located | undefined, size: Size): void {
    const component = this.#component;
    const isPanel = name === 'side' || name === 'end';
    const trim = trimOf(size, isPanel ? { shape: 'rectangle', cornerRadius: 0 } : component, name === 'back');
    const source = typed ?? { value: builtInTemplate(component, isPanel), span: component.span };
    const facts: [string, Type][] = typed ? ROW_FACTS : [...ROW_FACTS, ['@digest', DIGEST_TYPE]];
    this.#sizes.set(name, size);
    const { problems } = this.#templates;
    const before = problems.errorCount;
    const art =
      typed && this.#namesField(typed)
        ? { field: typed.value }
        : artwork(source, component.rowType, facts, trim, this.#templates);
    // The front's own picture fills the back of an outline only as its mirror image.
    const isMirrored = name === 'back' && component.outline !== undefined && typed?.value === component.front?.value;
    this.byName.set(name, {
      trim,
      ...art,
      ...(isMirrored &&
        'picture' in art &&
        art.picture && { picture: { ...art.picture, value: mirrorImage(art.picture.value) } }),
      series: { name: `${this.#templates.game.name}/${component.key}/${name}`, count: component.rows.length },
      isBuiltIn: !typed,
      isMarked: name === 'front',
      isDecorative: name === 'back' && !component.twoSided && component.kind !== 'standees',
    });
    if (this.byName.get(name)?.picture) this.errors.push(...problems.errorsSince(before));
  }
}
