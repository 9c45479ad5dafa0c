// One reading of the files: what they hold, which row is which, and what that means for the log.
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Game, Row } from '../../game/game.ts';
import { formatOf } from '../../source/data-format.ts';
import { hashOf } from '../../source/hash.ts';
import type { CollectionInfo, TextFile } from '../api.ts';
import { isConflict, keysIn, type Log, rebased, type Saved } from '../log/log.ts';
import { savedTexts } from '../log/text.ts';
import { type Edited, type Place, withKeys } from './changes.ts';
import { readDeckFiles } from './deck-files.ts';
import { type KnownCollection, recognise } from './identity.ts';
import type { Known } from './memory.ts';

const MOST_REMOVALS = 20;
/** Faults after which a row or a value may seem gone that is only mistyped. */
const OF_SYNTAX = /^(?:yaml-|csv-|header-|data-|file-(?:not-text|encoding)|key-|field-unknown|sheet-|workbook-)/;

interface Reading {
  readonly place: Place;
  readonly saved: Edited;
  readonly collections: readonly CollectionInfo[];
  readonly known: Known;
  readonly log: Log;
  /** Rows or edited values are missing, and maybe only because a file cannot be read just now. */
  readonly isBroken: boolean;
}

export function savedIn({ collections, decks }: Known, texts: readonly TextFile[] = []): Saved {
  const rows = collections.flatMap(({ rows }) => rows.map(({ key, typed }) => [key, typed] as const));
  const values = new Map([...rows, ...decks.map(({ key, values }) => [key, values] as const), ...savedTexts(texts)]);
  return (key) => values.get(key) ?? null;
}

/** `written` has each row's key by its label, where the studio has just written the rows itself. */
export function readingOf(
  place: Place,
  opened: Edited,
  described: readonly CollectionInfo[],
  before: { readonly known: Known; readonly log: Log },
  written?: Place['keys'],
): Reading {
  const { game } = opened;
  const now = game ? knownOf(game, described) : [];
  const { collections, log, doubtful, hasLosses } = recognise(before.known.collections, now, before.log, written);
  const keys = new Map(collections.flatMap(({ key: home, rows }) => rows.map(({ id, key }) => [`${home}/${id}`, key])));
  const faults = opened.problems.list.filter(isOfSyntax).map(({ code, file, message }) => [code, file, message].join());
  const isInDoubt =
    faults.some((fault) => !before.known.faults.includes(fault)) ||
    (game !== undefined && collectionsOf(game).some(({ incomplete }) => incomplete));
  const conflictsIn = (changes: Log['changes']): number => changes.filter(isConflict).length;
  const overRows = (known: Known): Log['changes'] => {
    const values = savedIn(known);
    return log.changes.flatMap((change) => (change.kind === 'file' ? change : rebased([change], values, doubtful)));
  };
  const bringsConflicts = (): boolean =>
    conflictsIn(overRows({ ...before.known, collections })) > conflictsIn(log.changes);
  const isBroken = !game || (isInDoubt && !written && (hasLosses || bringsConflicts()));
  const saved = withKeys(opened, keys);
  const decks = isBroken ? before.known.decks : readDeckFiles(place, saved, before.known.decks);
  const steps = keysIn(log);
  const removals = before.known.removals
    .filter(({ rows }) => rows.some(({ key }) => steps.has(key)))
    .slice(-MOST_REMOVALS);
  const known = isBroken ? before.known : { collections, decks, removals, faults };
  return {
    place: { ...place, keys, decks, removals },
    saved,
    collections: described.map((each) => ({
      ...each,
      rows: each.rows.map((row) => ({ ...row, key: keys.get(row.key) ?? row.key })),
    })),
    known,
    log: isBroken ? before.log : { ...log, changes: overRows(known) },
    isBroken,
  };
}

function isOfSyntax({ severity, code }: Diagnostic): boolean {
  return severity === 'error' && OF_SYNTAX.test(code);
}

function knownOf(game: Game, described: readonly CollectionInfo[]): KnownCollection[] {
  return described.map(({ key, namedBy, fields, rows }) => {
    const collection = collectionsOf(game).find((other) => other.key === key);
    const marks = marksOf(game, collection?.rows ?? []);
    return {
      key,
      namedBy,
      fields,
      files: collection?.sources.map(({ file, sheet }) => `${file} ${sheet ?? ''}`) ?? [],
      rows: rows.map(({ id, name, typed, readOnly }, index) => ({
        key: '',
        id,
        name,
        typed,
        mark: marks[index] ?? '',
        isGenerated: readOnly?.reason === 'generated' || undefined,
      })),
    };
  });
}

/** A hash of each row's lines, with the remarks just above them. */
function marksOf({ files }: Game, rows: readonly Row[]): string[] {
  const texts = new Map<string, string[]>();
  return rows.map(({ span: { file, line }, address }, index) => {
    if (!address || formatOf(file) === 'workbook') return '';
    const lines = texts.get(file) ?? files.text(file, undefined, new Problems())?.split(/\r\n?|\n/) ?? [];
    texts.set(file, lines);
    const next = rows[index + 1]?.span;
    let [start, end] = [line - 1, next?.file === file ? next.line - 1 : lines.length];
    while (/^\s*#/.test(lines[start - 1] ?? '')) start--;
    while (end > line && /^\s*(?:#|$)/.test(lines[end - 1] ?? '')) end--;
    return hashOf(lines.slice(start, end).join('\n')).slice(0, 8);
  });
}
