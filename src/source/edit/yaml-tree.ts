// Edits a file of settings, such as game.yaml, where `yaml-edit.ts` edits rows.
import { Problems } from '../../diagnostics/problems.ts';
import { parseDocument } from '../yaml.ts';
import { BLANK, type Draft, isBlankDraft, isSame, type Path, valueAt, withValue } from './draft.ts';
import { reportUnsafe } from './row-edit.ts';
import { spliced } from './splice.ts';
import { Rewriter } from './yaml-rewrite.ts';
import { YamlText } from './yaml-text.ts';

/** Writes a new section, component or list of fields a key to a line, as a person would. */
class SettingsText extends YamlText {
  override blockPair(key: string, value: Draft, newLine: string): string {
    const isTop = !newLine.endsWith(' ');
    const pair = super.blockPair(key, value, newLine);
    const gap = isTop && value.kind !== 'scalar' ? newLine : '';
    const isLong = ['kind', 'items'].some((inner) => !isBlankDraft(valueAt(value, [inner])));
    if (value.kind !== 'map' || !(isTop || isLong || key === 'fields')) return gap + pair;
    const name = super.blockPair(key, BLANK, newLine);
    return `${gap}${name}${newLine}  ${this.block(value, `${newLine}  `)}`;
  }
}

/** A blank takes a key away, and with it any map or list that is then empty. */
function withSetting(root: Draft, path: Path, value: Draft): Draft | undefined {
  const changed = withValue(root, path, value);
  const outer = changed && valueAt(changed, path.slice(0, -1));
  const inside =
    outer?.kind === 'map'
      ? outer.entries.map((entry) => entry.value)
      : outer?.kind === 'list'
        ? outer.items
        : undefined;
  return changed && path.length > 1 && inside?.every(isBlankDraft)
    ? withSetting(changed, path.slice(0, -1), BLANK)
    : changed;
}

/** Gives each path its value, changes no other byte, and reads the result back to prove it. */
export function editTree(
  text: string,
  file: string,
  settings: readonly (readonly [path: Path, value: Draft])[],
  problems: Problems,
): string | undefined {
  const [start, faults] = [{ file, line: 1, column: 1 }, new Problems()];
  const document = parseDocument(text, start, faults);
  for (const diagnostic of faults.list) if (diagnostic.severity === 'error') problems.add(diagnostic);
  if (!document || faults.hasErrors) return undefined;
  const { lines, syntax, root } = document;
  const wanted = settings.reduce<Draft | undefined>(
    (draft, [path, value]) => draft && withSetting(draft, path, value),
    root,
  );
  if (!wanted) return reportUnsafe(start, problems);
  const rewriter = new Rewriter(lines, text, new SettingsText(false));
  const edited = spliced(text, rewriter.rewrite({ syntax, node: root, after: 0, inFlow: false }, wanted));
  const reread = parseDocument(edited, start, faults);
  return reread && !faults.hasErrors && isSame(reread.root, wanted) ? edited : reportUnsafe(start, problems);
}
