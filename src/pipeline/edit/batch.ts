import { Buffer } from 'node:buffer';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Collection, Game, Row } from '../../game/game.ts';
import { holdsEffects, PLAY } from '../../game/play-files.ts';
import { formatOf } from '../../source/data-format.ts';
import { BLANK, type Draft, leavesOf, spelt, valueAt, withValue } from '../../source/edit/draft.ts';
import { editBytes } from '../../source/edit/edit-bytes.ts';
import type { FieldChange, RowEdit } from '../../source/edit/row-edit.ts';
import { fieldName } from '../../source/field-name.ts';
import type { Reading } from '../../source/reading.ts';
import { effectAsText, effectAsTree } from './effects.ts';
import { inOrderOf, inStyleOf } from './file-style.ts';
import { whyReadOnly } from './read-only.ts';
import { type RowList, TypedRows } from './typed-rows.ts';

/** A file as it was read, and as it would be after the edits. */
export interface FileChange {
  /** Its name in the game's `Files`, which is also its key in an `overlay`. */
  readonly name: string;
  readonly path: string;
  readonly before: Uint8Array;
  readonly after: Uint8Array;
  /** It must not be there yet, and `before` is empty. */
  readonly isNew?: boolean;
}

/** What happens to one row, for people to read. Blank values are empty. */
export interface RowChange {
  readonly action: 'set' | 'add' | 'duplicate' | 'remove';
  readonly component: string;
  /** The row's id before the edit. For an added row, its name. */
  readonly id: string;
  readonly fields: readonly { readonly field: string; readonly from: string; readonly to: string }[];
}

export interface EditPlan {
  readonly rows: readonly RowChange[];
  /** Only those whose bytes differ. */
  readonly files: readonly FileChange[];
}

/** Gathers edits to a game's rows, and works out the files that result. Paths start with a key of `columns`. */
export class EditBatch {
  readonly typed: TypedRows;
  readonly #edits = new Map<string, { reading?: Reading; edits: RowEdit[] }>();
  readonly #rows: RowChange[] = [];

  constructor(
    private readonly game: Game,
    private readonly problems: Problems,
  ) {
    this.typed = new TypedRows(game);
  }

  async change(
    action: 'set' | 'duplicate' | 'remove',
    collection: Collection,
    row: Row,
    changes: readonly FieldChange[],
  ): Promise<void> {
    const list = await this.typed.listOf(row);
    const readOnly = whyReadOnly(this.game, list);
    if (readOnly) this.problems.error('edit-refused', row.span, readOnly.message, { hint: readOnly.hint });
    if (readOnly || !list || !row.address) return;
    const before = list.rows[Number(row.address.path.at(-1))] ?? BLANK;
    const keyed = this.#keyed(changes, list, collection);
    const fields = differences(before, keyed);
    if (action !== 'set' || fields.length > 0)
      this.#rows.push({ action, component: collection.key, id: row.id, fields });
    this.#queue(list, { action, row: row.address.path, changes: asTyped(keyed, list) });
  }

  async add(collection: Collection, changes: readonly FieldChange[]): Promise<void> {
    const list = await this.typed.listForNewRows(collection);
    if (!list) {
      return this.problems.error(
        'edit-refused',
        collection.span,
        `\`${collection.key}\` has no \`items\` ${this.game.base ? `in \`${this.game.span.file}\` ` : ''}to add a row to`,
        {
          hint: 'give it `items: []`, or the name of a data file',
        },
      );
    }
    const readOnly = whyReadOnly(this.game, list);
    if (readOnly)
      return this.problems.error('edit-refused', collection.span, readOnly.message, { hint: readOnly.hint });
    const keyed = this.#keyed(changes, list, collection);
    const named = ['name', this.typed.keyFor('name', list, collection), 'id']
      .flatMap((key) => changes.filter(({ path }) => path[0] === key))
      .at(0)?.value;
    const id = named?.kind === 'scalar' ? named.text : '';
    this.#rows.push({ action: 'add', component: collection.key, id, fields: differences(BLANK, keyed) });
    this.#queue(list, { action: 'add', list: list.path, changes: inOrderOf(list.rows, asTyped(keyed, list)) });
  }

  /** `undefined` if any edit was refused. */
  plan(): EditPlan | undefined {
    const { files } = this.game;
    const changes: FileChange[] = [];
    for (const [name, { reading, edits }] of this.#edits) {
      const before = files.bytes(name, undefined, this.problems);
      const after = before && editBytes(name, before, edits, this.problems, reading);
      if (before && after && Buffer.compare(before, after) !== 0)
        changes.push({ name, path: files.absolutePath(name), before, after });
    }
    return this.problems.hasErrors ? undefined : { rows: this.#rows, files: changes };
  }

  #keyed(changes: readonly FieldChange[], list: RowList, collection: Collection): FieldChange[] {
    const asEffect = formatOf(list.file) === 'yaml' ? effectAsTree : effectAsText;
    const keyed = changes.map(({ path: [first, ...rest], value }) => ({
      path: [this.typed.keyFor(String(first), list, collection), ...rest],
      value: first === PLAY && rest.length === 0 && holdsEffects(this.game, collection) ? asEffect(value) : value,
    }));
    return inStyleOf(list.rows, collection, keyed);
  }

  #queue({ file, reading }: RowList, edit: RowEdit): void {
    const queue = this.#edits.get(file) ?? { reading, edits: [] };
    this.#edits.set(file, queue);
    queue.edits.push(edit);
  }
}

/** Under the keys that a YAML file has for the fields that `columns:` renames. */
function asTyped(changes: readonly FieldChange[], { columns }: RowList): FieldChange[] {
  return changes.map(({ path: [first = '', ...rest], value }) => {
    const column = columns.find(({ key, isNamed }) => isNamed && key === fieldName(String(first)));
    return { path: [column?.typedKey ?? first, ...rest], value };
  });
}

function differences(row: Draft, changes: readonly FieldChange[]): RowChange['fields'] {
  const edited = changes.reduce((draft, { path, value }) => withValue(draft, path, value) ?? draft, row);
  const keys = [...new Set(changes.map(({ path }) => String(path[0])))];
  const textsIn = (draft: Draft): Map<string, string> =>
    new Map(
      keys.flatMap((key) => leavesOf(valueAt(draft, [key]), [key])).map(([path, { text }]) => [spelt(path), text]),
    );
  const [before, after] = [textsIn(row), textsIn(edited)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((field) => ({ field, from: before.get(field) ?? '', to: after.get(field) ?? '' }))
    .filter(({ from, to }) => from !== to);
}
