import { posix } from 'node:path';
import type { Located, Span } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import type { Drawing, Framing } from '../../drawing/drawing.ts';
import { collectionsOf } from '../../game/collections.ts';
import { lineageOf } from '../../game/expansion/lineage.ts';
import { framingOf } from '../../game/fields/framing.ts';
import type { Game } from '../../game/game.ts';
import { hashOf } from '../../source/hash.ts';
import type { Origin } from './output.ts';
import type { Host } from './scope.ts';

export const BUNDLED_TEMPLATES = 'cutsheet:templates';

const EXTENSION = '.hbs';

function foldersFor(game: Game, at: Span): string[] {
  const beside = at.file.includes('/') ? posix.dirname(at.file) : '';
  const own = game.files.homesOf(at.file).flatMap((home) => [home, posix.join(home, 'templates')]);
  // A copy of a bundled game's folder has no templates of its own, and needs those of its version.
  const bundled = lineageOf(game).flatMap(({ slug, version = '' }) => [
    ...(/^[\d.]+$/.test(version) ? [`${BUNDLED_TEMPLATES}/editions/${slug}-${version}`] : []),
    `${BUNDLED_TEMPLATES}/${slug}`,
  ]);
  // A bundled base's templates lie apart from its folder, and still come before an expansion's.
  const isBundled = own[0]?.startsWith('cutsheet:');
  const usual = [...(isBundled ? [...bundled, ...own] : [...own, ...bundled]), BUNDLED_TEMPLATES];
  return [...new Set(/\.(hbs|css)$/.test(at.file) ? [beside, ...usual] : usual)];
}

/** The name of a file that a template or game.yaml names, if it is in one of the places where templates live. */
function findAmongTemplates(game: Game, { value, span }: Located): string | undefined {
  const path = value.replaceAll('\\', '/');
  if (posix.isAbsolute(path)) return undefined;
  const names = foldersFor(game, span).map((folder) => posix.join(folder, path));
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
  const code = what === 'partial' ? 'partial-not-found' : 'template-not-found';
  return problems.error(code, blamed, `cannot find the ${what} \`${value}\``, {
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

/** An image field already holds the file's name; a path typed in a template is looked for beside it. */
export function pictureAt(path: string, at: Span, origin: Origin | undefined, host: Host): Drawing | undefined {
  const { game, assets, problems } = host;
  const search = (): Drawing | undefined => {
    const file = origin && game.files.has(path) ? path : findFile(game, { value: path, span: at }, problems);
    return file === undefined ? undefined : assets.picture(file, at, problems);
  };
  const drawing = assets.seek(search, at, problems);
  const framing = drawing && framingAt(origin, game);
  return drawing && framing ? { ...drawing, key: hashOf(drawing.key, JSON.stringify(framing)), framing } : drawing;
}

/** The focus and zoom that a row gives the picture in this field. */
export function framingAt(origin: Origin | undefined, game: Game): Framing | undefined {
  const collection = origin && collectionsOf(game).find(({ key }) => key === origin.row.collection);
  return collection?.framing?.size && origin ? framingOf(origin.row, origin.path.join('.'), collection) : undefined;
}
