import type { Problems } from '../../diagnostics/problems.ts';
import type { Deck } from '../../game/deck/check.ts';
import { type DeckReportPart, reportOn } from '../../game/deck/report.ts';
import type { FilesOptions } from '../../source/files.ts';
import { sum } from '../../units/numbers.ts';
import type { RenderOptions } from '../print-options.ts';
import type { Result } from '../result.ts';
import { type DeckOptions, withDeck } from './open.ts';

export type CheckDeckOptions = DeckOptions & RenderOptions;

export interface DeckSummary {
  readonly name: string;
  readonly game: string;
  /** What the game calls such a deck. */
  readonly kind: string;
  /** Cards in all, counting copies. */
  readonly total: number;
  readonly cards: readonly {
    readonly id: string;
    readonly name: string;
    readonly copies: number;
    readonly homeMade: boolean;
  }[];
}

/** `deck` and `report` are there only for a legal deck. */
export interface CheckDeckResult extends Result {
  readonly deck?: DeckSummary;
  readonly report?: readonly DeckReportPart[];
}

export function checkDeck(path: string, options: CheckDeckOptions & FilesOptions): Promise<CheckDeckResult> {
  return withDeck(path, options, async (deck, _path, problems) => {
    if (deck.homeMade.length > 0) await checkFaces(deck, options, problems);
    const report = problems.hasErrors ? [] : reportOn(deck, problems);
    return problems.hasErrors ? undefined : { deck: summaryOf(deck), report };
  });
}

/** The game's own cards are known to fit, so only a home-made one is worth loading the renderer for. */
async function checkFaces(
  { game, component, homeMade }: Deck,
  { cache = true }: RenderOptions,
  problems: Problems,
): Promise<void> {
  const [{ loadAssets }, { renderPieces }] = await Promise.all([
    import('../../assets/load.ts'),
    import('../../face/pieces.ts'),
  ]);
  const wanted = homeMade.map((row) => ({ component, row, copies: 1 }));
  const options = { bleed: game.print.bleed ?? 0, ink: game.print.ink ?? 'full', cache };
  const assets = await loadAssets(game, problems, options);
  await renderPieces(game, assets, wanted, options, problems);
  await assets.bitmaps.check(problems);
}

function summaryOf({ name, game, rules, cards }: Deck): DeckSummary {
  const listed = cards.flatMap(({ row, copies = 0 }) =>
    row ? [{ id: row.id, name: row.name, copies, homeMade: row.isHomeMade }] : [],
  );
  return {
    name,
    game: game.name,
    kind: rules.name,
    total: sum(listed.map(({ copies }) => copies)),
    cards: listed,
  };
}
