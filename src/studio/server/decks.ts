import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { loadAssets } from '../../assets/load.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { checkDeck, chooseRules, type Deck } from '../../game/deck/check.ts';
import { reportOn } from '../../game/deck/report.ts';
import { type DeckSource, readDeck } from '../../game/deck/source.ts';
import { deckText, listed } from '../../game/deck/write.ts';
import type { DeckRules, Game } from '../../game/game.ts';
import { slugOf } from '../../game/game-file.ts';
import type { Json } from '../../game/json.ts';
import { scalarAt } from '../../game/nodes.ts';
import { DECKS_FOLDER, headOf, isDeckFile } from '../../pipeline/deck/file.ts';
import { draftOfPlain, recordField, typedFor } from '../../pipeline/edit/values.ts';
import { publish } from '../../pipeline/publish.ts';
import type { Draft } from '../../source/edit/draft.ts';
import { openFiles } from '../../source/open-files.ts';
import type { DeckDraft, DeckVerdict, Problem, ReplyOf, RequestOf } from '../api.ts';
import { pruned, textAt } from '../values.ts';
import { type Edited, openSaved, type Place } from './changes.ts';
import { drawRow } from './faces.ts';
import { refuseIfBundled } from './new-files.ts';
import { pathOf } from './problem-places.ts';
import { resolvedOf, valuesOfDraft } from './row-values.ts';

export function deckFiles(game: Game): string[] {
  const names = openFiles(game.files.folder).list(DECKS_FOLDER);
  return names.map((name) => name.slice(DECKS_FOLDER.length + 1)).filter((name) => isDeckFile(name));
}

export async function openDeck(place: Place, file: string): Promise<ReplyOf<'openDeck'>> {
  const { game, problems: faults } = await openSaved(place);
  if (!game || !isDeckFile(file)) return { problems: faults.list };
  const problems = new Problems();
  const source = readDeck(game.files, posix.join(DECKS_FOLDER, file), problems);
  const rules = source && chooseRules(game, source.deck?.value, source.span, problems);
  if (!source || !rules) return { problems: problems.list };
  const { cards } = checkDeck(game, rules, source, problems);
  const deck: DeckDraft = {
    kind: rules.key,
    name: source.name,
    file,
    cards: cards.flatMap(({ row, copies = 1 }) => (row && !row.isHomeMade ? [{ id: row.id, copies }] : [])),
    custom: source.custom.map((node) => ({
      values: valuesOfDraft(node, rules.from),
      copies: cards.find(({ row }) => row?.isHomeMade && row.name === scalarAt(node, 'name')?.text)?.copies ?? 1,
    })),
  };
  return { problems: problems.list, deck };
}

/** A deck as `deck check` would find it once saved. Its game holds the unsaved changes too. */
export function readDraft(
  { game, rows, overlay }: Edited,
  draft: DeckDraft,
  problems: Problems,
): { deck: Deck; source: DeckSource; text: string } | undefined {
  const rules = game && chooseRules(game, draft.kind, undefined, problems);
  if (!game || !rules) return undefined;
  const text = textOf(game, rules, rows, draft);
  const name = posix.join(DECKS_FOLDER, fileOf(draft));
  const files = openFiles(game.files.folder, { overlay: new Map([...(overlay ?? []), [name, Buffer.from(text)]]) });
  const source = readDeck(files, name, problems);
  return source && { deck: checkDeck(game, rules, source, problems), source, text };
}

export async function judgeDeck(edited: Edited, draft: DeckDraft): Promise<DeckVerdict> {
  const problems = new Problems();
  const read = readDraft(edited, draft, problems);
  if (!read) return { problems: problems.list, report: [], custom: [], text: '' };
  const { deck, source, text } = read;
  const assets = deck.homeMade.length > 0 ? await loadAssets(deck.game, new Problems()) : undefined;
  const custom: DeckVerdict['custom'][number][] = [];
  for (const node of source.custom) {
    const row = deck.homeMade.find(({ span }) => span.line === node.span.line);
    const faces = row && assets && (await drawRow(deck.game, assets, row, false, problems));
    custom.push({ faces, resolved: row && resolvedOf(row, deck.component) });
  }
  const place = (diagnostic: Diagnostic): Problem => {
    if (diagnostic.file !== source.span.file) return diagnostic;
    const index = source.custom.findLastIndex(({ span }) => span.line <= (diagnostic.line ?? 0));
    const node = source.custom[index];
    const unplaced = { ...diagnostic, file: undefined, line: undefined, column: undefined };
    if (node) return { ...unplaced, row: String(index), path: pathOf(diagnostic, node, deck.component) };
    const name = deck.cards.find(({ span }) => span.line === diagnostic.line)?.name;
    return name && !diagnostic.message.includes(name)
      ? { ...unplaced, message: `${name}: ${diagnostic.message}` }
      : unplaced;
  };
  // An unfinished deck gets its report too, so that a player sees it take shape.
  const report = deck.cards.length > 0 ? reportOn(deck, new Problems()) : [];
  return { problems: problems.list.map(place), report, custom, text };
}

export async function saveDeck(place: Place, { deck, replace }: RequestOf<'saveDeck'>): Promise<ReplyOf<'saveDeck'>> {
  const saved = await openSaved(place);
  const [problems, file] = [new Problems(), fileOf(deck)];
  const { game } = saved;
  const text = readDraft(saved, deck, new Problems())?.text;
  if (!game || text === undefined) return { outcome: 'refused', file, problems: saved.problems.list };
  refuseIfBundled(game, problems);
  if (problems.hasErrors) return { outcome: 'refused', file, problems: problems.list };
  if (!replace && existsSync(join(game.files.folder, DECKS_FOLDER, file)))
    return { outcome: 'exists', file, problems: [] };
  const destination = { folder: game.files.folder, game, force: replace };
  const written = await publish(destination, (add) => add(`${DECKS_FOLDER}/${file}`, text), problems);
  return { outcome: written ? 'saved' : 'refused', file, problems: problems.list };
}

function fileOf({ name }: DeckDraft): string {
  return `${slugOf(name.toLowerCase(), 'deck')}.yaml`;
}

function textOf(game: Game, rules: DeckRules, rows: Edited['rows'], { name, cards, custom }: DeckDraft): string {
  const { from } = rules;
  const official = cards.flatMap(({ id, copies }) => {
    const row = rows.get(`${from.key}/${id}`)?.row;
    return row ? listed(rules, [{ row, copies }]) : [{ name: id, copies }];
  });
  const named = custom.map(({ values, copies }) => ({ name: textAt(values, ['name']), copies }));
  return deckText({
    ...headOf(game, rules),
    name: name.trim() || 'My deck',
    cards: [...official, ...named.filter((card) => card.name !== '')],
    custom: custom.map(({ values }) => {
      const typed = typedFor(draftOfPlain(pruned(values) || {}), recordField(from.columns));
      return jsonOf(typed) as Record<string, Json>;
    }),
  });
}

function jsonOf(draft: Draft): Json {
  if (draft.kind === 'scalar') return draft.value;
  if (draft.kind === 'list') return draft.items.map(jsonOf);
  return Object.fromEntries(draft.entries.map(({ key, value }) => [key, jsonOf(value)]));
}
