import type { Field } from '../../game/game.ts';
import { asInSheet } from '../../source/edit/csv-layout.ts';
import { BLANK, type Draft, entryOf, isBlankDraft, isSame, type Path, valueAt } from '../../source/edit/draft.ts';
import { innerField, meansTheSame } from '../edit/values.ts';

/** One value in three places: in the game's file, as `export` would show it, and in the imported sheet. */
interface Versions {
  readonly typed: Draft;
  readonly shown: Draft;
  readonly imported: Draft;
}

/** Whether the sheet holds what an export would. A column that the sheet lacks is no difference. */
export function isUnchanged(shown: Draft, imported: Draft): boolean {
  if (imported.kind === 'map')
    return imported.entries.every(({ key, value }) => isUnchanged(valueAt(shown, [key]), value));
  if (imported.kind === 'list' && shown.kind === 'list') {
    const items = shown.items.filter(isFilled);
    return (
      items.length === imported.items.length &&
      imported.items.every((item, index) => isUnchanged(items[index] ?? BLANK, item))
    );
  }
  return isSame(isFilled(shown) ? shown : BLANK, imported, meansTheSame);
}

function isFilled(draft: Draft): boolean {
  return !isBlankDraft(asInSheet(draft, undefined));
}

/**
 * What the file should hold. Cells that still hold what was exported leave it as it is typed, so defaults and
 * computed values are not written in. `onComputed` hears of changed cells that only a formula may fill.
 */
export function mergedRow(
  versions: Versions,
  field: Field | undefined,
  path: Path,
  onComputed: (path: Path) => void,
): Draft {
  const { typed, shown, imported } = versions;
  if (isUnchanged(shown, imported)) return typed;
  if (field?.formula && isBlankDraft(typed)) {
    if (!isBlankDraft(imported)) onComputed(path);
    return typed;
  }
  if (imported.kind === 'map' && (typed.kind === 'map' || !field?.default)) {
    const own = typed.kind === 'map' ? typed.entries : [];
    const values = new Map(own.map(({ key, value }) => [key, value]));
    for (const { key, value } of imported.entries) {
      const inner = { typed: valueAt(typed, [key]), shown: valueAt(shown, [key]), imported: value };
      values.set(
        entryOf(own, key)?.key ?? key,
        mergedRow(inner, innerField(field, key).field, [...path, key], onComputed),
      );
    }
    return { kind: 'map', entries: [...values].map(([key, value]) => ({ key, value })) };
  }
  if (imported.kind !== 'list' || shown.kind !== 'list') {
    return isBlankDraft(imported) && field?.type === 'list' && field.default ? { kind: 'list', items: [] } : imported;
  }
  const typedItems = typed.kind === 'list' ? typed.items : typed.kind === 'map' ? [typed] : shown.items;
  const sources = pairedIndexes(shown.items, imported.items);
  const items = imported.items.map((item, index) => {
    const from = sources[index] ?? -1;
    const inner = { typed: typedItems[from] ?? BLANK, shown: shown.items[from] ?? BLANK, imported: item };
    return mergedRow(inner, innerField(field, index).field, [...path, index], onComputed);
  });
  // One item that was typed without brackets stays so.
  return typed.kind === 'map' && items.length === 1 ? (items[0] ?? BLANK) : { kind: 'list', items };
}

/** For each imported item, the old one that it is: an unchanged one wherever that stood, else the one in its place. */
function pairedIndexes(shown: readonly Draft[], imported: readonly Draft[]): number[] {
  const free = new Set(shown.keys());
  const unchanged = imported.map((item) => {
    const index = [...free].find((other) => isUnchanged(shown[other] ?? BLANK, item));
    free.delete(index ?? -1);
    return index;
  });
  return unchanged.map((found, index) => found ?? (free.has(index) ? index : -1));
}
