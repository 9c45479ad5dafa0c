// A whole new game, from what the designer brings and a layout of the gallery.
import { posix } from 'node:path';
import { Document, isCollection, isMap, visit } from 'yaml';
import type { Problems } from '../../diagnostics/problems.ts';
import { readable } from '../../game/names.ts';
import type { RowSet } from '../../game/references.ts';
import { GAME_FILE } from '../locate.ts';
import { FINISHED, type GalleryLayout, galleryFile, isBoard, LAYOUTS } from './layouts.ts';
import type { Material } from './material.ts';
import {
  canBeFinished,
  fileNamer,
  keyFor,
  keywordsFor,
  newComponent,
  newRowsOf,
  type PlainDeclaration,
  suggestedLayout,
} from './new-component.ts';
import { type Part, placeColumns } from './parts.ts';

export interface GameChoice {
  readonly name: string;
  /** Omitted: the one that suits the rows. */
  readonly layout?: GalleryLayout;
  readonly parts?: Readonly<Record<string, Part>>;
  /** More components, each with its sample rows. */
  readonly extras: readonly GalleryLayout[];
}

const NOTHING: Material = { pictures: new Map() };

/** What a component is called after its sheet, unless that has a name such as `Book1`. */
export function nounFor({ sheet, worksheet, pictures }: Material, layout: GalleryLayout): string {
  if (isBoard(layout) || (!sheet && pictures.size === 0)) return layout.noun;
  // A download from Google Sheets is called `Workbook - Sheet`.
  const stem =
    posix
      .parse(worksheet ?? sheet?.name ?? '')
      .name.split(' - ')
      .at(-1)
      ?.replace(/\s*\(\d+\)$/, '') ?? '';
  const isTelling = /^\p{L}[\p{L}\p{M}\s_-]{1,24}$/u.test(stem) && !/^(?:data|export|sheet|untitled|game)/i.test(stem);
  return readable(isTelling ? stem : layout.piece.kind);
}

/** Every file of the game, by name. */
export async function newGame(
  material: Material,
  choice: GameChoice,
  problems: Problems,
): Promise<Map<string, Uint8Array | string> | undefined> {
  const setting = { gameName: choice.name, nameFile: fileNamer(() => false) };
  const files = new Map<string, Uint8Array | string>();
  const [components, icons]: [Record<string, PlainDeclaration>, Record<string, string>] = [{}, {}];
  const [targets, sets]: [(readonly string[])[], RowSet[]] = [[], []];
  for (const [index, given] of [choice.layout, ...choice.extras].entries()) {
    const [own, parts] = index === 0 ? [material, choice.parts] : [NOTHING];
    const rows = await newRowsOf(own, given ?? LAYOUTS[0] ?? FINISHED, setting, problems);
    if (!rows) return undefined;
    const columns = placeColumns(rows.component, parts);
    const layout = given ?? suggestedLayout(rows.component, columns);
    if (layout === FINISHED && !canBeFinished(columns)) {
      return problems.error('option-invalid', undefined, 'finished cards need a picture for every row', {
        hint: 'bring the pictures, or choose another layout',
      });
    }
    const name = nounFor(own, layout);
    const key = keyFor(name, Object.keys(components));
    const { declaration, texts } = newComponent(rows, layout, { key, name, parts }, setting.nameFile);
    components[key] = declaration;
    Object.assign(icons, rows.icons);
    targets.push(rows.targets);
    sets.push({ ...rows.component, key });
    for (const [file, content] of [...texts, ...rows.brought]) files.set(file, content);
  }
  const facts = { format: 1, name: choice.name, version: '0.1.0', players: '2-4' };
  const rest = {
    ...(Object.keys(icons).length > 0 && { icons }),
    ...keywordsFor(targets.flat(), sets),
    components,
    rulebooks: { rules: FIRST_BOOK },
  };
  return files.set(GAME_FILE, gameFileOf({ ...facts, ...rest })).set(FIRST_BOOK.source, firstRules());
}

export const FIRST_BOOK = { source: 'rules.md', subtitle: 'Rules of play' };

export function firstRules(): string {
  return galleryFile('rules.md');
}

/** As a person would write it: a field to a line, and a gap before each section. */
function gameFileOf(game: object): string {
  const document = new Document(game, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, pair, path) {
      const depth = path.filter(isMap).length;
      if (!isCollection(pair.value)) return;
      if (depth > 3 || String(pair.key) === 'grid') pair.value.flow = true;
      if (depth === 1) Object.assign(pair.key as object, { spaceBefore: true });
    },
  });
  return document.toString({ lineWidth: 0 });
}
