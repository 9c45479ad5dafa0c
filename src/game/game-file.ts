import { basename, posix } from 'node:path';
import type { Span } from '../diagnostics/diagnostic.ts';
import type { Problems } from '../diagnostics/problems.ts';
import { isDeviceName } from '../source/device-name.ts';
import type { Files } from '../source/files.ts';
import type { SourceMap, SourceNode } from '../source/node.ts';
import { readYaml } from '../source/yaml.ts';
import { checkGameFileSize } from './game-file-size.ts';
import { describeNode, isBlank, scalarAt } from './nodes.ts';
import { FORMAT, GAME_SCHEMA } from './schema/game-schema.ts';
import { validated } from './schema/validate.ts';

/** The tree of game.yaml, made to fit its schema. For a lone data file, the tree that it stands for. */
export interface GameFile {
  readonly root: SourceNode;
  readonly span: Span;
  readonly isLoneFile: boolean;
  /** The folder's or lone file's name. */
  readonly stem: string;
}

/** Any other file stands alone. */
export function isGameFile(entry: string): boolean {
  return /^game\.ya?ml$/.test(posix.basename(entry));
}

export function readGameFile(files: Files, entry: string, problems: Problems): GameFile | undefined {
  const span = { file: entry, line: 1, column: 1 };
  if (!isGameFile(entry)) {
    const mapOf = (key: string, value: SourceNode): SourceMap => ({
      kind: 'map',
      span,
      entries: [{ key, keySpan: span, value }],
    });
    const root = mapOf('components', mapOf('cards', { kind: 'map', span, entries: [] }));
    return { root, span, isLoneFile: true, stem: posix.parse(entry).name };
  }
  const root = readYaml(files, entry, undefined, problems);
  if (!root) return undefined;
  if (root.kind !== 'map') {
    const fault = isBlank(root) ? 'is empty' : `must be a map of \`key: value\` lines, but it is ${describeNode(root)}`;
    return problems.error('value-invalid', span, `${entry} ${fault}`, {
      hint: 'start with `name:` and `components:`; `cutsheet init DIR` writes a working example',
    });
  }
  if (!checkFormat(root, problems) || !checkGameFileSize(root, problems)) return undefined;
  return { root: validated(root, GAME_SCHEMA, problems), span, isLoneFile: false, stem: basename(files.folder) };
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
