import { Problems } from '../diagnostics/problems.ts';
import type { Files } from '../source/files.ts';
import type { SourceNode } from '../source/node.ts';
import { PICTURE_FILE } from '../source/picture-names.ts';
import type { GameFile } from './game-file.ts';

/** The keys of game.yaml under which any text is a formula. */
const FORMULA_KEYS = new Set(['rule', 'each', 'formula', 'formulas', 'report', 'for', 'count', 'piles']);
const FILE_KEYS = new Set(['front', 'back', 'side', 'cover', 'opener', 'source', 'rulebooks']);
/** Live values, Handlebars tags and directives. */
const CODE = /`[^`]*`|\{\{[^{}]*\}\}|^[ \t]*::.*|^=.*/gm;

/** The words that stand in a text's formulas and tags, in lower case. */
export function namesIn(text: string): string[] {
  return wordsOf(text.match(CODE)?.join(' ') ?? '');
}

function wordsOf(code: string): string[] {
  return (
    code
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []
  );
}

/**
 * Tells whether a game's formulas, templates or rulebooks use a name. Rows are read before any of those is compiled,
 * so this goes by their words alone. The files are searched once, and only if some column's meaning is in doubt.
 */
export function usedNames({ root, span, isLoneFile }: GameFile, files: Files): (name: string) => boolean {
  let names: Set<string> | undefined;
  const search = (): Set<string> => {
    const paths = new Set(
      files.homesOf(span.file).flatMap((home) => files.list(home).filter((name) => name.endsWith('.hbs'))),
    );
    const wordsUnder = (node: SourceNode, keys: readonly string[]): string[] => {
      if (node.kind === 'list') return node.items.flatMap((item) => wordsUnder(item, keys));
      if (node.kind === 'map') return node.entries.flatMap(({ key, value }) => wordsUnder(value, [...keys, key]));
      if (keys.some((key) => FILE_KEYS.has(key)) && !PICTURE_FILE.test(node.text)) {
        const path = files.find(node.text, node.span.file) ?? files.find(`${node.text}.hbs`, node.span.file);
        if (path !== undefined) paths.add(path);
      }
      return keys.some((key) => FORMULA_KEYS.has(key)) ? wordsOf(node.text) : namesIn(node.text);
    };
    const own = wordsUnder(root, []);
    return new Set([...own, ...[...paths].flatMap((path) => namesIn(files.text(path, span, new Problems()) ?? ''))]);
  };
  return (name) => {
    names ??= isLoneFile ? new Set() : search();
    return names.has(name);
  };
}
