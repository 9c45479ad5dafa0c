import type { Assets } from '../../assets/assets.ts';
import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { renderPieces } from '../../face/pieces.ts';
import { collectionsOf } from '../../game/collections.ts';
import { SPECIAL_FIELDS } from '../../game/fields/special.ts';
import type { Game } from '../../game/game.ts';
import { holdsEffects, PLAY } from '../../game/play-files.ts';
import { toSvg } from '../../output/svg/write.ts';
import type { Preview, Problem, RequestOf } from '../api.ts';
import type { Change } from '../log/log.ts';
import { type Edited, openSaved, type Place, withRows, withTexts } from './changes.ts';
import { draftRow, FIRST_DRAFT_LINE } from './draft-row.ts';
import { componentOf, cutOut, drawRow, faceOptionsOf, THUMBNAIL_DPI } from './faces.ts';
import { pathOf } from './problem-places.ts';
import { resolvedOf } from './row-values.ts';

/** The editor, the gallery and a second tab may each have their own unsaved changes. */
const MOST_GAMES_KEPT = 3;

/** The first value in an undeclared column settles its type, which only reading the whole game can tell. */
function isNewColumn(game: Game, { home, values }: Change): boolean {
  const collection = collectionsOf(game).find(({ key }) => key === home);
  if (!collection || collection.declaresFields) return false;
  const isUnused = (key: string): boolean =>
    !SPECIAL_FIELDS.has(key) &&
    !(key === PLAY && holdsEffects(game, collection)) &&
    !collection.rows.some((row) => (row.get(key) ?? '') !== '');
  return Object.entries(values ?? {}).some(([key, value]) => value !== '' && isUnused(key));
}

/** Draws rows of one saved state of the game, and keeps what it has loaded for the next keystroke. */
export class Previews {
  readonly #games = new Map<string, Promise<Edited>>();
  /** By the game's span, which is the same object whatever text is laid over the game. */
  readonly #assets = new WeakMap<Game['span'], Assets>();
  #isWorn = false;

  constructor(
    private readonly place: Place,
    private readonly saved: Edited,
    private readonly onRead: (edited: Edited) => void,
  ) {}

  async row({ changes, collection: collectionKey, key, change, guides }: RequestOf<'preview'>): Promise<Preview> {
    const others = await this.#gameWith(changes);
    const isNovel = change && others.game && isNewColumn(others.game, change);
    const edited = isNovel ? await this.#gameWith([...changes, change]) : others;
    const values = isNovel ? undefined : change?.values;
    const { game } = edited;
    const collection = game && collectionsOf(game).find((other) => other.key === collectionKey);
    if (!game || !collection) return { problems: [] };
    const problems = new Problems();
    const saved = edited.rows.get(key)?.row;
    const draft = values && draftRow(game, collection, saved, values, problems);
    const row = draft?.row ?? saved;
    if (!row) return { problems: [] };
    const faces = await this.#drawing(game, problems, (assets) =>
      drawRow(draft?.game ?? game, assets, row, guides, problems),
    );
    this.onRead(edited);
    // A game's formulas share one budget of steps, which a long day's typing can use up.
    if (problems.list.some(({ code }) => code === 'limit-exceeded')) this.#forget();
    const placed = problems.list.map((diagnostic): Problem => {
      if (!draft || (diagnostic.line ?? 0) < FIRST_DRAFT_LINE) return { ...diagnostic, row: key, path: [] };
      const path = pathOf(diagnostic, draft.node, collection);
      return { ...diagnostic, file: undefined, line: undefined, column: undefined, row: key, path };
    });
    return { faces, resolved: resolvedOf(row, collection), problems: placed };
  }

  async thumbnails({ changes, keys }: RequestOf<'thumbnails'>): Promise<(string | null)[]> {
    const edited = await this.#gameWith(changes);
    const { game } = edited;
    if (!game) return keys.map(() => null);
    const rows = keys.map((key) => edited.rows.get(key)?.row);
    const wanted = rows.flatMap((row) => {
      const component = row && componentOf(game, row);
      return row && component ? [{ component, row, copies: 1 }] : [];
    });
    const problems = new Problems();
    return this.#drawing(game, problems, async (assets) => {
      const pieces = await renderPieces(game, assets, wanted, faceOptionsOf(game, true), problems);
      this.onRead(edited);
      const drawn = rows.map((row) => {
        const piece = pieces.find((other) => other.row === row);
        return piece ? cutOut(piece.front, piece, assets, { dpi: THUMBNAIL_DPI }) : null;
      });
      return Promise.all(drawn);
    });
  }

  /** Lends the game with these changes, and its assets. */
  async using<T>(
    changes: readonly Change[],
    problems: Problems,
    work: (edited: Edited, assets: Assets) => Promise<T>,
  ): Promise<T | undefined> {
    const edited = await this.#gameWith(changes);
    const result = edited.game && (await this.#drawing(edited.game, problems, (assets) => work(edited, assets)));
    this.onRead(edited);
    if (problems.list.some(({ code }) => code === 'limit-exceeded')) this.#forget();
    return result;
  }

  async icon(name: string): Promise<string | undefined> {
    const { game } = this.saved;
    const problems = new Problems();
    return (
      game &&
      this.#drawing(game, problems, async (assets) => {
        const drawing = assets.icon(name, game.span, problems);
        return drawing && toSvg(drawing, assets);
      })
    );
  }

  /** Assets report a bad file only once, so after an error they are loaded afresh. */
  async #drawing<T>(game: Game, problems: Problems, draw: (assets: Assets) => Promise<T>): Promise<T> {
    const assets = this.#assets.get(game.span) ?? (await loadAssets(game, new Problems()));
    this.#assets.set(game.span, assets);
    const errorsBefore = problems.errorCount;
    const drawn = await draw(assets);
    if (problems.errorCount > errorsBefore) this.#assets.delete(game.span);
    return drawn;
  }

  #forget(): void {
    this.#games.clear();
    this.#isWorn = true;
  }

  /** Reading the rows takes time, so that is done again only when they change. */
  async #gameWith(changes: readonly Change[]): Promise<Edited> {
    return withTexts(this.place, await this.#withRows(changes.filter(({ kind }) => kind === 'row')), changes);
  }

  #withRows(changes: readonly Change[]): Promise<Edited> {
    const key = JSON.stringify(changes);
    const edited = this.#games.get(key) ?? this.#open(changes);
    this.#games.delete(key);
    this.#games.set(key, edited);
    for (const old of [...this.#games.keys()].slice(0, -MOST_GAMES_KEPT)) this.#games.delete(old);
    return edited;
  }

  async #open(changes: readonly Change[]): Promise<Edited> {
    return withRows(this.place, this.#isWorn ? await openSaved(this.place) : this.saved, changes);
  }
}
