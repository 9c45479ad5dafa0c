import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { Numbering, Piece } from '../../face/face.ts';
import { sourceNameOf } from '../../game/collections.ts';
import type { Game } from '../../game/game.ts';
import { readUpTo } from '../../source/disk.ts';
import { hashOf } from '../../source/hash.ts';
import { ifPossible } from '../../source/system-errors.ts';
import { thousandths } from '../../units/numbers.ts';
import type { BookRecord, BookRecords } from '../diff/sections.ts';

export const MANIFEST_FILE = 'manifest.json';
export const GAME_JSON = 'game.json';

const FORMAT = 1;
const USE_A_MANIFEST = `name the ${MANIFEST_FILE} in the folder of the kit that you printed`;

/** What someone who has printed a kit, and its reprints so far, holds in their hands. */
export interface Manifest {
  readonly game: string;
  readonly version?: string;
  /** The language of a kit that was built with `--lang`. */
  readonly translation?: string;
  readonly pieces: readonly ManifestEntry[];
  /** Absent where no book has been printed, or the manifest's writer did not record them. */
  readonly rulebooks?: BookRecords;
}

export interface ManifestEntry {
  readonly component: string;
  readonly id: string;
  readonly name: string;
  /** How many the game calls for. */
  readonly copies: number;
  /** How many have been printed. It falls short of `copies` after `--only` or `--one-each`. */
  readonly printed: number;
  /** Of the printed ones. Null where a partial build has not looked at the piece. */
  readonly hash: string | null;
  /** Of what `hash` takes no notice of, or null if there is none. Absent where the manifest's writer did not know of it. */
  readonly detail?: string | null;
  /** The `@number` and `@total` of the printed ones. */
  readonly numbering?: Numbering;
}

export type PieceHashes = Pick<ManifestEntry, 'hash' | 'detail'>;

export function pathOfEntry({ component, id }: Pick<ManifestEntry, 'component' | 'id'>): string {
  return `${component}/${id}`;
}

export function pathOfPiece({ component, row }: Pick<Piece, 'component' | 'row'>): string {
  return `${component.key}/${row.id}`;
}

/** Changes with a piece's faces or the line that it is cut along, and with nothing else. */
export function pieceHashesOf({ component, front, back, panels, netSides = [] }: Piece): PieceHashes {
  const { size, shape, cornerRadius, box, kind, outline, outlinePage, folds } = component;
  // Stored manifests hold the first six, so the rest are spelt only where a piece has them.
  const rest = [
    outline,
    Object.values(outlinePage ?? {})
      .map(thousandths)
      .join(),
    folds,
    box?.style === 'lid' && 'lid',
  ].filter(Boolean);
  const form = [size.width, size.height, shape, cornerRadius, box?.depth, kind === 'standees', ...rest].join();
  const faces = [front, back, panels?.side, panels?.end, ...netSides];
  const details = faces.map((face) => face?.detailHash ?? '');
  return {
    hash: hashOf(form, ...faces.map((face) => face?.contentHash ?? '')),
    detail: details.some(Boolean) ? hashOf(...details) : null,
  };
}

/** `files` names the kit's other files. */
export function writeManifest(manifest: Manifest, files: readonly string[], isDraft = false): string {
  const { game, version, translation, pieces, rulebooks } = manifest;
  return `${JSON.stringify({ format: FORMAT, game, version, translation, draft: isDraft || undefined, files, pieces, rulebooks }, null, 2)}\n`;
}

/** `--changed-since` names the file, or the kit's folder. */
export function manifestPath(typedPath: string): string {
  return existsSync(join(typedPath, MANIFEST_FILE)) ? join(typedPath, MANIFEST_FILE) : typedPath;
}

/** Reads the manifest typed after `--changed-since`. */
export function readManifest(
  typedPath: string,
  game: Pick<Game, 'name' | 'translation'>,
  problems: Problems,
): Manifest | undefined {
  const path = manifestPath(typedPath);
  const text = readText(path, problems);
  const manifest = text === undefined ? undefined : parseManifest(text, path, problems);
  if (manifest) checkSameGame(manifest, path, game, problems);
  return manifest;
}

export function checkSameGame(
  manifest: Manifest,
  path: string,
  game: Pick<Game, 'name' | 'translation'>,
  problems: Problems,
): void {
  const { translation } = manifest;
  if (translation !== game.translation?.language) {
    const message = `\`${path}\` is in ${translation ? `\`${translation}\`` : 'the game’s own language'}, so all its words would differ`;
    problems.error('option-conflict', undefined, message, {
      hint: `${translation ? `give \`--lang ${translation}\`` : 'leave out `--lang`'}, or name a kit in this language`,
    });
  }
  if (manifest.game !== sourceNameOf(game)) {
    problems.warning('manifest-other-game', undefined, `\`${path}\` is of \`${manifest.game}\`, not \`${game.name}\``, {
      hint: `if the game has not just been renamed, ${USE_A_MANIFEST}`,
    });
  }
}

function readText(path: string, problems: Problems): string | undefined {
  const refuse = (reason: string): undefined =>
    problems.error('option-invalid', undefined, `\`--changed-since\` names \`${path}\`, which ${reason}`, {
      hint: USE_A_MANIFEST,
    });
  if (!existsSync(path)) return refuse('does not exist');
  try {
    if (statSync(path).isDirectory()) return refuse(`is a folder with no ${MANIFEST_FILE}`);
    if (!statSync(path).isFile()) return refuse('is not an ordinary file');
    const bytes = readUpTo(path, LIMITS.fileBytes.most);
    if (bytes) return new TextDecoder().decode(bytes);
    return reportLimit(problems, 'fileBytes', undefined, `\`${path}\``, USE_A_MANIFEST);
  } catch (error) {
    return refuse(`cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}

export function parseManifest(text: string, path: string, problems: Problems): Manifest | undefined {
  const refuse = (reason: string, hint = USE_A_MANIFEST): undefined =>
    problems.error('manifest-unreadable', undefined, `\`${path}\` ${reason}`, { hint });
  const json: unknown = ifPossible(() => JSON.parse(text));
  if (json === undefined) return refuse('is not a manifest: it is not JSON, or it was cut short');
  const { format, game, version, translation, pieces, rulebooks } = fieldsOf(json);
  if (typeof format === 'number' && format > FORMAT) {
    return refuse(`has format ${format}, and this cutsheet reads format ${FORMAT}`, 'update cutsheet');
  }
  if (format !== FORMAT || typeof game !== 'string' || !Array.isArray(pieces)) {
    return refuse('is not a manifest that cutsheet wrote');
  }
  if (!pieces.every(isEntry)) {
    const hint = 'use an unedited copy, or build the whole kit again without `--changed-since`';
    return refuse(`is damaged at piece ${pieces.findIndex((entry) => !isEntry(entry)) + 1}`, hint);
  }
  return {
    game,
    version: typeof version === 'string' ? version : undefined,
    translation: typeof translation === 'string' ? translation : undefined,
    pieces,
    rulebooks:
      rulebooks && Object.values(fieldsOf(rulebooks)).every(isBookRecord)
        ? (fieldsOf(rulebooks) as BookRecords)
        : undefined,
  };
}

function isBookRecord(value: unknown): value is BookRecord {
  const { sections } = fieldsOf(value);
  const isSection = ({ anchor, title, text }: Record<string, unknown>): boolean =>
    [anchor, title, text].every((part) => typeof part === 'string');
  return Array.isArray(sections) && sections.map(fieldsOf).every(isSection);
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

function isEntry(value: unknown): value is ManifestEntry {
  const { component, id, name, copies, printed, hash, detail = null, numbering = '1/1' } = fieldsOf(value);
  return (
    typeof numbering === 'string' &&
    /^\d{1,9}\/\d{1,9}$/.test(numbering) &&
    [component, id, name].every((text) => typeof text === 'string') &&
    [copies, printed].every((count) => typeof count === 'number' && Number.isSafeInteger(count) && count >= 0) &&
    [hash, detail].every((text) => text === null || typeof text === 'string')
  );
}
