import { Problems } from '../diagnostics/problems.ts';
import type { Game } from './game.ts';
import { defaultId } from './names.ts';

const HEADING = /^ {0,3}#{1,6}[ \t](.*)$/gm;
/** Of ruby, the base counts. Icons and styles do not. */
const BRACES = /\{(?:([^{}|｜]*)[|｜])?[^{}]*\}/g;

const known = new WeakMap<Game['rulebooks'], Set<string>>();

/** Whether a rulebook has this heading. It scans lines, so that checking card text never loads the Markdown parser. */
export function isHeading({ rulebooks, files }: Game, target: string): boolean {
  const headings =
    known.get(rulebooks) ??
    new Set(
      rulebooks.flatMap(({ source }) => {
        const text = files.text(source.value, source.span, new Problems()) ?? '';
        return [...text.matchAll(HEADING)].map(([, words = '']) => defaultId(words.replace(BRACES, '$1')));
      }),
    );
  known.set(rulebooks, headings);
  return defaultId(target) !== '' && headings.has(defaultId(target));
}
