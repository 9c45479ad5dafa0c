// Changes to what the game is made of. Each is worked out as new text for some files, which the page puts in the log.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { HTTPException } from 'hono/http-exception';
import { stringify } from 'yaml';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { checkTemplates } from '../../face/pieces.ts';
import { collectionsOf } from '../../game/collections.ts';
import { SPECIAL_FIELDS } from '../../game/fields/special.ts';
import type { Collection, Game } from '../../game/game.ts';
import { slugOf } from '../../game/game-file.ts';
import { checkName } from '../../game/names.ts';
import { entriesOf, itemsOf, scalarAt } from '../../game/nodes.ts';
import { checkGame } from '../../pipeline/check.ts';
import {
  declaredFields,
  headerLineOf,
  pathOfCollection,
  redeclared,
  withoutColumn,
  withoutField,
} from '../../pipeline/edit/fields.ts';
import { planEdits } from '../../pipeline/edit/plan.ts';
import { TypedRows } from '../../pipeline/edit/typed-rows.ts';
import { draftOfPlain, typedFor } from '../../pipeline/edit/values.ts';
import { FINISHED, galleryFile } from '../../pipeline/gallery/layouts.ts';
import {
  canBeFinished,
  fileNamer,
  iconsIn,
  keyFor,
  lookOf,
  type NameFile,
  newComponent,
  newRowsOf,
} from '../../pipeline/gallery/new-component.ts';
import { FIRST_BOOK, firstRules } from '../../pipeline/gallery/new-game.ts';
import { placeColumns } from '../../pipeline/gallery/parts.ts';
import { GAME_FILE } from '../../pipeline/locate.ts';
import { openGame } from '../../pipeline/open.ts';
import { publish } from '../../pipeline/publish.ts';
import { formatOf } from '../../source/data-format.ts';
import {
  BLANK,
  type Draft,
  draftScalar,
  isBlankDraft,
  type Path,
  valueAt,
  withValue,
} from '../../source/edit/draft.ts';
import { editTree } from '../../source/edit/yaml-tree.ts';
import { decode } from '../../source/encoding.ts';
import { fieldName } from '../../source/field-name.ts';
import type { SourceNode } from '../../source/node.ts';
import { parseYaml, readYaml } from '../../source/yaml.ts';
import { formatSize } from '../../units/length.ts';
import type { Problem, ReplyOf, RequestOf } from '../api.ts';
import type { SetupEdit, SetupPlan } from '../setup-api.ts';
import { type Edited, openSaved, type Place, withTexts } from './changes.ts';
import { isBundled } from './new-files.ts';
import { knownLayout } from './start-calls.ts';
import type { Trays } from './trays.ts';
import type { Workspace } from './workspace.ts';

type EditOf<Action extends SetupEdit['action']> = Extract<SetupEdit, { action: Action }>;

/** Keys whose values are words, even where they look like a number or a list. */
const WORDS = /^(?:name|version|tagline|designer|note)$/;
/** What a new layout replaces. */
const LOOK_KEYS = ['kind', 'size', 'shape', 'corner_radius', 'style', 'folds', 'grid', 'front', 'back'];

/** Gathers the texts that one edit gives. */
class Planner {
  readonly problems = new Problems();
  readonly texts = new Map<string, string>();
  /** Pictures and originals, which the log cannot hold. */
  readonly stored = new Map<string, Uint8Array>();
  /** Of what is new. */
  key?: string;
  readonly #root: SourceNode | undefined;
  readonly #nameFile: NameFile;

  constructor(private readonly game: Game) {
    const { files, span } = game;
    this.#root = readYaml(files, span.file, undefined, new Problems());
    const taken = new Set(files.list('').map((name) => name.toLowerCase()));
    this.#nameFile = fileNamer((name) => taken.has(name.toLowerCase()) || existsSync(join(files.folder, name)));
  }

  before(name: string): string | undefined {
    const { files } = this.game;
    const bytes = files.has(name) ? files.bytes(name, undefined, new Problems()) : undefined;
    return bytes && decode(bytes).text;
  }

  set({ path, typed, isNew }: EditOf<'set'>): void {
    const [text, key] = [typed.trim(), path.at(-1) ?? ''];
    if (isNew && !this.#isFree(path)) return;
    const isWords = path[0] === 'icons' || (path[0] !== 'values' && WORDS.test(key));
    const isNested = !isWords && /^(?:\[(?!\[)|\{\s*\w+:)/.test(text);
    const plain = text === '' ? BLANK : isWords ? draftScalar(text) : typedFor(draftScalar(text), undefined);
    const value = isNested ? parseYaml(text, { file: '', line: 1, column: 1 }, this.problems) : plain;
    const book = path[0] === 'rulebooks' && path.length === 3 ? this.#typedAt(path.slice(0, 2)) : BLANK;
    // A book that is given by its file alone has no place for a setting yet.
    if (book.kind === 'scalar' && !isBlankDraft(book))
      this.#write([path.slice(0, 2), draftOfPlain({ source: book.text })]);
    if (value) this.#write([path, value]);
  }

  check({ index, was, check }: EditOf<'check'>): void {
    const checks = itemsOf(entriesOf(this.#root).find(({ key }) => key === 'checks')?.value);
    if (index !== undefined && scalarAt(checks[index], 'rule')?.text !== was) {
      this.#refuse('this check has been changed elsewhere', 'close this, and look at it again');
      return;
    }
    const path = ['checks', index ?? checks.length];
    const parts = Object.entries(check ?? {}).map(([key, text]): [Path, Draft] => [
      [...path, key],
      draftScalar(text.trim() || null),
    ]);
    this.#write(...(check ? parts : [[path, BLANK] as const]));
  }

  formula({ was, signature, formula }: EditOf<'formula'>): void {
    const old = was !== undefined && was !== signature ? [[['formulas', was], BLANK] as const] : [];
    const isTaken = was === undefined && this.game.scope.shared.formulas.has(signature.replace(/\(.*/s, ''));
    if (isTaken) this.#refuse('there is already a formula of this name', 'choose another name');
    else this.#write([['formulas', signature], draftScalar(formula.trim() || null)], ...old);
  }

  async field({ collection: home, name, isNew, field }: EditOf<'field'>): Promise<void> {
    const collection = collectionsOf(this.game).find(({ key }) => key === home);
    if (!collection) return this.#refuse(`the game no longer has \`${home}\``);
    const [key, path] = [isNew ? fieldName(name) : name, [...pathOfCollection(this.game, collection), 'fields']];
    if (isNew && [...collection.fields.keys(), ...SPECIAL_FIELDS.keys()].some((other) => fieldName(other) === key))
      return this.#refuse(`every row already has \`${key}\``, 'choose another name');
    if (isNew && !this.#isFree([...path, key])) return;
    this.key = key;
    if (!field) await this.#clear(collection, key);
    if (!field && !collection.declaresFields) return;
    const fields = declaredFields(collection, this.#typedAt(path));
    const changed = withValue(fields, [key], field ? redeclared(valueAt(fields, [key]), field) : BLANK) ?? fields;
    const isEmptied = entriesOf(changed as SourceNode).every(({ value }) => isBlankDraft(value));
    this.#write([path, isEmptied ? BLANK : changed]);
  }

  /** A new one or, where `source` names one, a new look for that. Its old templates stay on disk. */
  async component({ name, source, layout: layoutKey }: EditOf<'component'>, trays: Trays): Promise<void> {
    const [{ game }, layout] = [this, knownLayout(layoutKey)];
    const old = game.components.find(({ key }) => key === source.component);
    if (old) {
      const columns = placeColumns(old, source.parts);
      if (layout === FINISHED && !canBeFinished(columns))
        return this.#refuse('finished cards need a picture for every row');
      const { declaration, templates } = lookOf(
        layout,
        columns,
        slugOf(old.key.replaceAll('_', '-'), 'pieces'),
        this.#nameFile,
      );
      for (const [file, text] of templates) this.texts.set(file, text);
      this.key = old.key;
      return this.#write(
        ...LOOK_KEYS.map((key) => [['components', old.key, key], draftOfPlain(declaration[key] ?? null)] as const),
      );
    }
    if (source.component !== undefined) return this.#refuse(`the game no longer has \`${source.component}\``);
    const [setting, found] = [{ gameName: game.name, nameFile: this.#nameFile }, new Problems()];
    const rows = await newRowsOf(trays.materialOf(source), layout, setting, found);
    if (!rows) return this.#refuse(found.list[0]?.message ?? 'the rows cannot be read');
    const key = keyFor(name, [...game.scope.names()]);
    const { declaration, texts } = newComponent(rows, layout, { key, name, parts: source.parts }, this.#nameFile);
    for (const [file, text] of texts) this.texts.set(file, text.replace(/^\uFEFF/, ''));
    for (const [file, bytes] of rows.brought) this.stored.set(file, bytes);
    const icons = Object.entries(rows.icons).filter(([icon]) => !game.icons.has(icon));
    this.key = key;
    this.#write(...icons.map(([icon, art]) => [['icons', icon], draftScalar(art)] as const), [
      ['components', key],
      draftOfPlain(declaration),
    ]);
  }

  table({ name }: EditOf<'table'>): void {
    this.key = keyFor(name, [...this.game.scope.names()]);
    const items = this.#nameFile(slugOf(this.key.replaceAll('_', '-'), 'table'), '.csv');
    this.texts.set(items, 'Name,Text\nFirst row,\n');
    const fields = { text: { type: 'text', optional: true } };
    this.#write([['tables', this.key], draftOfPlain({ name, fields, items })]);
  }

  book(): void {
    const isThere = this.game.rulebooks.length === 0 && this.game.files.has(FIRST_BOOK.source);
    const source = isThere ? FIRST_BOOK.source : this.#nameFile('rules', '.md');
    if (!isThere) this.texts.set(source, firstRules());
    this.key = keyFor(
      'rules',
      entriesOf(this.#typedAt(['rulebooks']) as SourceNode).map(({ key }) => key),
    );
    this.#write([['rulebooks', this.key], draftOfPlain({ ...FIRST_BOOK, source })]);
  }

  play(): void {
    const { components } = this.game;
    const cards = components.find(({ kind }) => kind === 'cards') ?? components[0];
    if (!cards) {
      this.#refuse('the game has no pieces to play with', 'add a component first');
      return;
    }
    const file = this.#nameFile('play', '.yaml');
    this.texts.set(file, galleryFile('play.yaml').replaceAll('CARDS', cards.key));
    this.#write([['play'], draftScalar(file)]);
  }

  /** Takes a field's values out of the rows' files, and its uses out of the templates that only these rows have. */
  async #clear(collection: Collection, key: string): Promise<void> {
    const { game, problems } = this;
    const [typed, sheets] = [new TypedRows(game), collection.sources.filter(({ file }) => formatOf(file) === 'csv')];
    const edits = [];
    for (const row of collection.rows) {
      if (!row.address || sheets.some(({ file }) => file === row.address?.file)) continue;
      if (isBlankDraft(valueAt(await typed.fieldsOf(row, collection), [key]))) continue;
      edits.push({ action: 'set', component: collection.key, id: row.id, values: { [key]: null } } as const);
    }
    for (const { name, after } of (await planEdits(game, edits, problems))?.files ?? [])
      this.texts.set(name, decode(after).text);
    for (const source of sheets) {
      const [line, text] = [await headerLineOf(game, source, key), this.before(source.file) ?? ''];
      const without = line === undefined ? text : withoutColumn(text, source.file, key, line);
      const isShared = collectionsOf(game).some(
        (other) => other !== collection && other.sources.some(({ file }) => file === source.file),
      );
      if (line !== undefined && (without === text || isShared))
        return this.#refuse(
          `the column cannot be taken out of \`${source.file}\``,
          'delete it in your spreadsheet program',
        );
      this.texts.set(source.file, without);
    }
    const sidesOf = (keys: (key: string) => boolean): string[] =>
      game.components.flatMap(({ key, front, back }) =>
        keys(key) ? [front, back].flatMap((side) => side?.value ?? []) : [],
      );
    const shared = sidesOf((other) => other !== collection.key);
    for (const side of sidesOf((other) => other === collection.key).filter(
      (name) => name.endsWith('.hbs') && !shared.includes(name),
    )) {
      const file = [side, `templates/${side}`].find((name) => game.files.has(name));
      if (file) this.texts.set(file, withoutField(this.before(file) ?? '', key));
    }
  }

  #typedAt(path: Path): Draft {
    return valueAt(this.#root ?? BLANK, path);
  }

  #isFree(path: Path): boolean {
    const key = String(path.at(-1));
    const isTaken =
      !isBlankDraft(this.#typedAt(path)) || (path[0] === 'values' && this.game.scope.typeOf(key) !== undefined);
    if (isTaken) this.#refuse(`the game already has something called \`${key}\``, 'choose another name');
    if (isTaken || path[0] === 'icons') return !isTaken;
    return checkName({ key, keySpan: this.game.span, value: this.#root as SourceNode }, this.problems);
  }

  #refuse(message: string, hint?: string): undefined {
    return this.problems.error('edit-refused', undefined, message, { hint });
  }

  #write(...settings: readonly (readonly [Path, Draft])[]): void {
    const { file } = this.game.span;
    const text = editTree(this.texts.get(file) ?? this.before(file) ?? '', file, settings, this.problems);
    if (text !== undefined) this.texts.set(file, text);
  }
}

/** Those of the data, the rules and the names in templates. Laying out every face would take too long to wait for. */
async function errorsIn({ path, root }: Place, overlay: Edited['overlay']): Promise<Problem[]> {
  const problems = new Problems();
  const { game } = await openGame(path, { root, overlay }, problems);
  if (game) await checkGame(game, { dataOnly: true }, problems);
  if (game) checkTemplates(game, await loadAssets(game, problems), problems);
  return problems.list.filter(({ severity }) => severity === 'error');
}

export async function planSetup(
  workspace: Workspace,
  trays: Trays,
  { changes, edit }: RequestOf<'planSetup'>,
): Promise<SetupPlan> {
  const { place, snapshot } = await workspace.state;
  const { game, overlay } = withTexts(place, await openSaved(place), changes);
  if (!game || snapshot.isBroken)
    throw new HTTPException(409, { message: 'Mend the errors in the game’s files first.' });
  if (game.isLoneFile || isBundled(game))
    throw new HTTPException(409, { message: 'This game cannot be changed as it is.' });
  const planner = new Planner(game);
  if (edit.action === 'component') await planner.component(edit, trays);
  else await planner[edit.action](edit as never);
  const { problems, stored, key } = planner;
  const addAll = (add: (name: string, bytes: Uint8Array) => void): void => {
    for (const [name, bytes] of stored) add(name, bytes);
  };
  if (stored.size > 0 && !problems.hasErrors) await publish({ folder: game.files.folder }, addAll, problems);
  if (problems.hasErrors) return { problems: problems.list, texts: [] };

  const texts = [...planner.texts]
    .map(([name, to]) => ({ name, from: planner.before(name), to }))
    .filter(({ from, to }) => from !== to);
  const after = await errorsIn(
    place,
    new Map([...overlay, ...texts.map(({ name, to }) => [name, Buffer.from(to)] as const)]),
  );
  const known = new Set((after.length > 0 ? await errorsIn(place, overlay) : []).map(({ message }) => message));
  // The rows are the designer's own, so they come in with whatever faults they have.
  return {
    key,
    texts,
    problems: edit.action === 'component' ? [] : after.filter(({ message }) => !known.has(message)),
  };
}

export async function makeGame(workspace: Workspace): Promise<ReplyOf<'makeGame'>> {
  const { place, saved } = await workspace.state;
  const [{ game }, problems] = [saved, new Problems()];
  if (!game?.isLoneFile) return { problems: [] };
  const { header, encoding } = place;
  const components = game.components.map(({ key, name, sources: [source], rows, size, sizeName, front, back }) => {
    const file = source?.file ?? (rows[0]?.span.file.replace(/(?:(?:fronts?|faces?)\/)?[^/]*$/i, '') || './');
    const items = (header ?? encoding) === undefined ? file : { file, header: Number(header) || header, encoding };
    return [
      key,
      {
        name,
        size: sizeName ?? formatSize(size).replace(' × ', 'x').replace(' ', ''),
        front: front?.value,
        back: back?.value,
        items,
      },
    ];
  });
  const icons = iconsIn(
    game.components.flatMap(({ rows }) => rows.flatMap(({ texts }) => texts.map(({ source }) => source.text))),
  );
  const text = stringify({
    format: 1,
    name: game.name,
    ...(Object.keys(icons).length > 0 && { icons }),
    components: Object.fromEntries(components),
  });
  const { folder } = game.files;
  if (existsSync(join(folder, GAME_FILE))) {
    problems.error('output-occupied', undefined, 'this folder already holds another game', {
      hint: 'open that game, and add this spreadsheet to it as a component',
    });
  } else if (await publish({ folder }, (add) => add(GAME_FILE, text), problems)) await workspace.reload(folder);
  return { problems: problems.list };
}
