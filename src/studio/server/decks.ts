import { lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { loadAssets } from '../../assets/load.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Deck } from '../../game/deck/check.ts';
import { reportOn } from '../../game/deck/report.ts';
import type { DeckSource } from '../../game/deck/source.ts';
import type { Game } from '../../game/game.ts';
import { scalarAt } from '../../game/nodes.ts';
import { readDeckOf } from '../../pipeline/deck/open.ts';
import type { DeckDraft, DeckVerdict, Problem } from '../api.ts';
import type { Edited, Place } from './changes.ts';
import { draftFile, NAMELESS } from './deck-files.ts';
import { drawRow } from './faces.ts';
import { pathOf, placeProblems } from './problem-places.ts';
import { resolvedOf } from './row-values.ts';

/** A deck as `deck check` would find it once everything is saved. `edited` must be opened for this deck alone. */
export function readDraft(
  place: Place,
  edited: Edited,
  draft: DeckDraft,
  problems: Problems,
): { deck: Deck; source: DeckSource; path: string } | undefined {
  const { game, overlay } = edited;
  const file = draftFile(place, edited, draft, problems);
  if (!game || !file) return undefined;
  const name = game.files.admit(readablePath(game, file));
  overlay.set(name, file.after);
  const read = readDeckOf(game, name, undefined, problems);
  return read && { ...read, path: file.path };
}

/** A deck may read the pictures beside it, and a stranger's link could put it beside anything. */
export function readablePath({ files }: Game, { path, before }: { path: string; before?: unknown }): string {
  const isPlain = lstatSync(dirname(path), { throwIfNoEntry: false })?.isDirectory();
  return isPlain || before ? path : join(files.folder, '.deck.yaml');
}

export async function judgeDeck(place: Place, edited: Edited, draft: DeckDraft): Promise<DeckVerdict> {
  const errors = edited.problems.list.filter(({ severity }) => severity === 'error');
  if (errors.length > 0)
    return { problems: await placeProblems(edited, errors), isGameFaulty: true, report: [], custom: [] };
  const problems = new Problems();
  const read = readDraft(place, edited, draft, problems);
  if (!read) return { problems: problems.list, report: [], custom: [] };
  const { deck, source, path } = read;
  const assets = deck.homeMade.length > 0 ? await loadAssets(deck.game, new Problems()) : undefined;
  const custom: DeckVerdict['custom'][number][] = [];
  for (const node of source.custom) {
    const row = deck.homeMade.find(({ span }) => span.line === node.span.line && span.column === node.span.column);
    const faces = row && assets && (await drawRow(deck.game, assets, row, false, problems));
    custom.push({ faces, resolved: row && resolvedOf(row, deck.component) });
  }
  // An unfinished deck gets its report too, so that a player sees it take shape.
  const report = deck.cards.length > 0 ? reportOn(deck, new Problems()) : [];
  const faulty = source.custom.flatMap((node, index) =>
    custom[index]?.resolved ? [] : scalarAt(node, 'name')?.text.trim() || NAMELESS,
  );
  // A home-made card's line is made from its name, so a fault of that name is told once, at the card.
  const isEcho = ({ code, line }: Diagnostic): boolean =>
    ['deck-card-unknown', 'deck-card-repeated'].includes(code) &&
    source.lines.some(({ span, likeliest }) => span.line === line && faulty.includes(likeliest.name));
  const placed = problems.list.filter((problem) => !isEcho(problem)).map((problem) => placeIn(read, problem));
  return { problems: placed, report, custom, file: `${basename(dirname(path))}/${basename(path)}` };
}

function placeIn({ deck, source }: { deck: Deck; source: DeckSource }, diagnostic: Diagnostic): Problem {
  const { file, line = 0, message } = diagnostic;
  if (file !== source.span.file || source.incomplete) return diagnostic;
  const unplaced = { ...diagnostic, file: undefined, line: undefined, column: undefined };
  const name = deck.cards.find(({ span }) => span.line === line)?.name;
  const index =
    name !== undefined || line === source.span.line ? -1 : source.custom.findLastIndex(({ span }) => span.line <= line);
  const node = source.custom[index];
  if (node) return { ...unplaced, row: String(index), path: pathOf(diagnostic, node, deck.component) };
  return name && !message.includes(name) && line !== source.span.line
    ? { ...unplaced, message: `${name}: ${message}` }
    : unplaced;
}
