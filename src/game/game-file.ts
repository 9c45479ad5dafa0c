import { basename, dirname, posix } from 'node:path';
import type { Span } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import { isDeviceName } from '../source/device-name.ts';
import type { Files } from '../source/files.ts';
import type { SourceMap, SourceNode } from '../source/node.ts';
import { readYaml } from '../source/yaml.ts';
import { checkGameFileSize } from './game-file-size.ts';
import { asScalar, describeNode, entriesOf, isBlank, scalarAt } from './nodes.ts';
import { FORMAT, GAME_SCHEMA } from './schema/game-schema.ts';
import { validated } from './schema/validate.ts';

/** The tree of game.yaml, made to fit its schema. For a lone data file, the tree that it stands for. */
export interface GameFile {
  /** For an expansion, laid over its base's. */
  readonly root: SourceNode;
  /** For an expansion: the game that it extends, and what its own file says. */
  readonly base?: GameFile;
  readonly own?: SourceNode;
  readonly span: Span;
  readonly isLoneFile: boolean;
  /** The folder's or lone file's name. */
  readonly stem: string;
}

/** Any other file stands alone, unless it is an expansion. */
export function isGameFile(entry: string): boolean {
  return /^game\.ya?ml$/.test(posix.basename(entry));
}

/** A YAML file that says what it `extends`. In a data file, that word could only name a row or a column. */
export function isExpansionFile(files: Files, entry: string): boolean {
  const text = /\.ya?ml$/i.test(entry) ? (files.text(entry, undefined, new Problems()) ?? '') : '';
  if (!/extends["']?\s*:/.test(text)) return false;
  const root = readYaml(files, entry, undefined, new Problems());
  if (!root) return /^extends\s*:/m.test(text);
  const isColumns = entriesOf(root).length > 1 && entriesOf(root).every(({ value }) => value.kind === 'list');
  return !isColumns && entriesOf(root).some(({ key, value }) => key === 'extends' && value.kind !== 'map');
}

/** A game goes by its folder's name, and an expansion in a file of another name by that. */
export function stemOf(files: Files, file: string): string {
  return isGameFile(file) ? basename(dirname(files.absolutePath(file))) : posix.parse(file).name;
}

export async function readGameFile(files: Files, entry: string, problems: Problems): Promise<GameFile | undefined> {
  const span = { file: entry, line: 1, column: 1 };
  if (!isGameFile(entry) && !isExpansionFile(files, entry)) {
    const mapOf = (key: string, value: SourceNode): SourceMap => ({
      kind: 'map',
      span,
      entries: [{ key, keySpan: span, value }],
    });
    const root = mapOf('components', mapOf('cards', { kind: 'map', span, entries: [] }));
    return { root, span, isLoneFile: true, stem: posix.parse(entry).name };
  }
  const root = readGameTree(files, entry, undefined, problems);
  if (!root) return undefined;
  const base = entriesOf(root).find(({ key }) => key === 'extends');
  if (!base)
    return { root: validated(root, GAME_SCHEMA, problems), span, isLoneFile: false, stem: stemOf(files, entry) };
  const named = asScalar(base.value);
  if (named) return (await import('./expansion/extend.ts')).extended(files, root, named, [], problems);
  return problems.error(
    'base-invalid',
    base.keySpan,
    `\`extends\` must name one game, but it is ${describeNode(base.value)}`,
    {
      hint: 'write `extends: game.yaml`; to build on two expansions, let the second extend the first',
    },
  );
}

/** A game's file as it is typed, once it is known to be of a format and a size that can be read. */
export function readGameTree(
  files: Files,
  entry: string,
  at: Span | undefined,
  problems: Problems,
): SourceMap | undefined {
  const span = { file: entry, line: 1, column: 1 };
  const root = readYaml(files, entry, at, problems);
  if (!root) return undefined;
  if (root.kind !== 'map') {
    const fault = isBlank(root) ? 'is empty' : `must be a map of \`key: value\` lines, but it is ${describeNode(root)}`;
    return problems.error('value-invalid', span, `${entry} ${fault}`, {
      hint: 'start with `name:` and `components:`; `cutsheet init DIR` writes a working example',
    });
  }
  return checkFormat(root, problems) && checkGameFileSize(root, problems) ? root : undefined;
}

/** A newer format may hold anything, so nothing else is said about such a file. */
export function checkFormat(root: SourceNode, problems: Problems): boolean {
  const format = scalarAt(root, 'format');
  if (typeof format?.value !== 'number' || format.value <= FORMAT) return true;
  problems.error(
    'format-newer',
    format.span,
    `this file is in format ${format.text}, but this cutsheet reads format ${FORMAT}`,
    {
      hint: 'install a newer cutsheet',
    },
  );
  return false;
}

/** A name made safe for a file or folder on any system. */
export function slugOf(name: string, otherwise: string): string {
  const slug = (name.normalize('NFC').match(/[\p{L}\p{M}\p{N}_]+(?:[-.][\p{L}\p{M}\p{N}_]+)*/gu) ?? [])
    .join('-')
    .slice(0, 80);
  return slug === '' || isDeviceName(slug) ? otherwise : slug;
}
