import { posix } from 'node:path';
import Handlebars from 'handlebars';
import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Game } from '../../game/game.ts';

export const BUNDLED_TEMPLATES = 'cutsheet:templates';

const EXTENSION = '.hbs';

/** A template or stylesheet as typed. */
export interface SourceText {
  readonly file: string;
  readonly text: string;
  spanAt(offset: number, length?: number): Span;
  offsetOf(position: hbs.AST.Position): number;
}

export interface TemplateFile extends SourceText {
  readonly program: hbs.AST.Program;
}

/** The index of the last of these rising offsets that is not past `offset`. */
export function stretchAt(starts: readonly number[], offset: number): number {
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function sourceText(file: string, typed: string): SourceText {
  // Control characters mark the places of data in a template's output, so the template itself may not hold them.
  const text = typed.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]/gu, ' ');
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map((match) => match.index + 1)];
  return {
    file,
    text,
    offsetOf: ({ line, column }) => (lineStarts[line - 1] ?? 0) + column,
    spanAt(offset, length) {
      const line = stretchAt(lineStarts, offset);
      return { file, line: line + 1, column: offset - (lineStarts[line] ?? 0) + 1, length };
    },
  };
}

export function spanOfNode(source: SourceText, { loc }: hbs.AST.Node): Span {
  const length = loc.start.line === loc.end.line ? loc.end.column - loc.start.column : undefined;
  return { file: source.file, line: loc.start.line, column: loc.start.column + 1, length };
}

export function parseTemplate(source: SourceText, problems: Problems): TemplateFile | undefined {
  try {
    return { ...source, program: Handlebars.parse(source.text) };
  } catch (error) {
    return reportSyntax(source, error as Error & { lineNumber?: number; column?: number }, problems);
  }
}

function reportSyntax(
  { file, text }: SourceText,
  error: Error & { lineNumber?: number; column?: number },
  problems: Problems,
): undefined {
  const line = error.lineNumber ?? Number(/on line (\d+)/.exec(error.message)?.[1] ?? 1);
  const span = { file, line: Math.min(line, text.trimEnd().split('\n').length), column: (error.column ?? 0) + 1 };
  const [, opened, closed] = /^(\S+) doesn't match (\S+)/.exec(error.message) ?? [];
  if (opened) {
    return problems.error('template-syntax', span, `\`{{#${opened}}}\` is closed by \`{{/${closed}}}\``, {
      hint: `close it with \`{{/${opened}}}\``,
    });
  }
  if (error.message.endsWith("got 'EOF'")) {
    return problems.error('template-syntax', span, 'the template ends inside a block', {
      hint: 'each `{{#if}}` needs its `{{/if}}`, and each `{{#each}}` its `{{/each}}`',
    });
  }
  return problems.error('template-syntax', span, 'a Handlebars tag on this line cannot be read', {
    hint: 'check that its `{{ }}`, brackets and quotes are in pairs, and that each closing tag has an opening one',
  });
}

function foldersFor(game: Game, at: Span): string[] {
  const beside = at.file.includes('/') ? posix.dirname(at.file) : '';
  const usual = ['', 'templates', `${BUNDLED_TEMPLATES}/${game.slug}`, BUNDLED_TEMPLATES];
  return [...new Set(/\.(hbs|css)$/.test(at.file) ? [beside, ...usual] : usual)];
}

/** The name of a file that a template or game.yaml names, if it is in one of the places where templates live. */
export function findAmongTemplates(game: Game, { value, span }: Located): string | undefined {
  if (posix.isAbsolute(value)) return undefined;
  const names = foldersFor(game, span).map((folder) => posix.join(folder, value));
  // A game's own track.hbs that uses `{{> track}}` means cutsheet's partial, and not itself.
  return [...names.filter((name) => name !== span.file), ...names].find((name) => game.files.has(name));
}

/** Finds a template or partial, whose extension may be left out. */
export function findTemplate(
  game: Game,
  { value, span }: Located,
  what: 'template' | 'partial',
  problems: Problems,
  blamed = span,
): string | undefined {
  const meant = value.replace(/\.(html?|handlebars|txt)$/, EXTENSION);
  const spellings = value.endsWith(EXTENSION) ? [value] : [value + EXTENSION, value];
  const found = spellings.map((path) => findAmongTemplates(game, { value: path, span })).find(Boolean);
  if (found !== undefined) return found;
  if (/^[/\\]|\.\.|:/.test(value)) return game.files.resolve(value, blamed, problems);
  const shown = (name: string): string => (meant.endsWith(EXTENSION) ? name : name.slice(0, -EXTENSION.length));
  const known = foldersFor(game, span).flatMap((folder) =>
    game.files
      .list(folder)
      .filter((name) => name.endsWith(EXTENSION))
      .map((name) => shown(folder === '' ? name : name.slice(folder.length + 1))),
  );
  return problems.error(`${what}-not-found`, blamed, `cannot find the ${what} \`${value}\``, {
    hint: didYouMean(
      meant,
      known,
      `put \`${meant === value ? spellings[0] : meant}\` beside game.yaml or in its \`templates\` folder`,
    ),
  });
}

/** Finds a picture or stylesheet: beside the file that names it, where templates live, or by its name in `Files`. */
export function findFile(game: Game, path: Located, problems: Problems): string | undefined {
  return (
    game.files.resolve(path.value, path.span, new Problems()) ??
    findAmongTemplates(game, path) ??
    (game.files.has(path.value) ? path.value : game.files.resolve(path.value, path.span, problems))
  );
}
