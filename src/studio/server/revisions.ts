// The Changes view: the kits that the game can be compared with, and the sheets that it can be pulled from.
import { readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import { diffGame, editionOfGame, NO_DIFF, readKit } from '../../pipeline/diff/diff.ts';
import { type Edition, kitFilesIn } from '../../pipeline/diff/edition.ts';
import { locateGame } from '../../pipeline/locate.ts';
import { jsonIn, smallFile } from '../../pipeline/ownership.ts';
import { MANIFEST_FILE } from '../../pipeline/print/manifest.ts';
import { formatOfSheet } from '../../pipeline/pull/links.ts';
import { filesNamedAt, pullInto } from '../../pipeline/pull/pull.ts';
import { ifPossible } from '../../source/system-errors.ts';
import type { EarlierKit, KitOnDisk, ReplyOf, RequestOf } from '../api.ts';
import { type Edited, openSaved, type Place } from './changes.ts';
import { placeProblems } from './problem-places.ts';

/** As deep as `out/GAME/reprint`. */
const DEEPEST = 3;
/** The studio may have been started in someone's whole home. */
const MOST_FOLDERS = 2_000;

/** The game's kits in and below its folder and the working one, newest first. The page can name no other path. */
function kitsOf({ name, files }: Game, { workingFolder }: Place): (KitOnDisk & { readonly path: string })[] {
  const depths = new Map([files.folder, workingFolder].map((folder) => [folder, 0]));
  for (const [folder, depth] of depths) {
    const entries = depth < DEEPEST ? ifPossible(() => readdirSync(folder, { withFileTypes: true })) : [];
    for (const entry of entries ?? []) {
      const path = join(folder, entry.name);
      const isWanted = entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name);
      if (isWanted && depths.size < MOST_FOLDERS && !depths.has(path)) depths.set(path, depth + 1);
    }
  }
  const kits = [...depths.keys()].flatMap((path) => {
    const { game, version, draft, pieces } = jsonIn(ifPossible(() => smallFile(join(path, MANIFEST_FILE))));
    if (game !== name || !Array.isArray(pieces)) return [];
    const folder = relative(workingFolder, path).split(sep).join('/') || '.';
    const time = statSync(join(path, MANIFEST_FILE)).mtimeMs;
    return { path, folder, time, version: typeof version === 'string' ? version : undefined, isDraft: draft === true };
  });
  return kits.sort((a, b) => b.time - a.time);
}

export async function sourcesOf(game: Game | undefined, place: Place): Promise<ReplyOf<'sources'>> {
  const location = locateGame(place.path, new Problems());
  const named = location ? await filesNamedAt(location, place, new Problems()) : [];
  const byName = new Map(
    named.toSorted((a, b) => Number(a.isFixed) - Number(b.isFixed)).map((file) => [file.name, file]),
  );
  return {
    kits: (game ? kitsOf(game, place) : []).map(({ path: _, ...kit }) => kit),
    sheets: [...byName.values()].flatMap(({ name, from, isFixed }) =>
      formatOfSheet(name) ? { name, from, isFixed } : [],
    ),
  };
}

export function editionFor(
  earlier: EarlierKit,
  game: Game,
  place: Place,
  problems: Problems,
): Promise<Edition | undefined> {
  if ('files' in earlier) {
    const files = new Map(earlier.files.map(({ name, text }) => [name, text]));
    return readKit((name) => files.get(name), 'the chosen kit', game, problems);
  }
  const kit = kitsOf(game, place).find(({ folder }) => folder === earlier.folder);
  return readKit(kit ? kitFilesIn(kit.path) : () => undefined, earlier.folder, game, problems);
}

/** With no `earlier`, the game is compared with its saved files. */
export async function compare(edited: Edited, earlier: EarlierKit | undefined, place: Place): Promise<ReplyOf<'diff'>> {
  const { game, problems } = edited;
  const saved = earlier ? undefined : await openSaved(place);
  const edition = earlier
    ? game && (await editionFor(earlier, game, place, problems))
    : saved?.game && (await editionOfGame(saved.game, {}, saved.problems));
  for (const error of saved?.problems.errors ?? []) problems.add(error);
  const found = game && edition && (await diffGame(edition, game, {}, problems));
  const relevant = problems.list.filter(({ severity, file }) => severity === 'error' || file === undefined);
  return { ...NO_DIFF, ...found, problems: await placeProblems(edited, relevant) };
}

/** A page is trusted no more than a file: what it asks for must be a Google sheet, and go to a file that the game names. */
export async function pullSheets({ force, sheet }: RequestOf<'pull'>, place: Place): Promise<ReplyOf<'pull'>> {
  const { root, header, encoding } = place;
  const problems = new Problems();
  const location = locateGame(place.path, problems);
  const { sheets } = await sourcesOf(undefined, place);
  if (sheet && !sheets.some(({ name }) => name === sheet.name))
    problems.error('pull-address', undefined, `the game has no sheet called \`${sheet.name}\``);
  if (!location || problems.hasErrors) return { problems: problems.list, changes: [], files: [] };
  const options = { root, header, encoding, force, dataOnly: true };
  const { diagnostics, changes, files } = await pullInto(location, sheet && { ...sheet, isTrusted: false }, options);
  return { problems: diagnostics, changes, files: files.map((path) => relative(location.folder, path)) };
}
