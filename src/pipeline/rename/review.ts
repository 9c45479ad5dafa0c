// Holds the game as it would be against the game as it is, and says what is left for a person.
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Game } from '../../game/game.ts';
import { isExpansionFile, readGameFile } from '../../game/game-file.ts';
import { quoted } from '../../game/nodes.ts';
import type { FileChange } from '../edit/batch.ts';
import { namedFiles } from '../pull/links.ts';
import { type PassagePart, spanOfPlace, typedAt } from './passages.ts';
import { pairedRows, type Renaming } from './renaming.ts';
import type { RenameSubject } from './subject.ts';
import type { UseSurvey } from './survey.ts';
import { rowThing, type ThingKey, type Use } from './uses.ts';

/** Reports each way in which the renamed game would mean something else. */
export function compare(before: UseSurvey, after: UseSurvey, renaming: Renaming, problems: Problems): void {
  const brought = [
    ...errorsBeyond(after.problems, before.problems),
    ...errorsBeyond(after.deckProblems, before.deckProblems),
  ];
  for (const error of brought) problems.add(error);
  if (brought.length > 0) return;
  compareUses(before, after, renaming, problems);
  const renamesRows = [...renaming.words.keys()].every((thing) => !thing.includes('.') || thing.startsWith('@'));
  const changed = pairedRows(before, after).find(
    ([from, to]) => from.copies !== to.copies || (!renamesRows && from.name !== to.name),
  );
  if (changed) {
    problems.error(
      'rename-clash',
      changed[0].span,
      `${quoted(changed[0].name)} would get another name or number of copies`,
      {
        hint: 'the old or the new name is one that cutsheet reads as `name` or `copies`; choose another',
      },
    );
  }
  for (const [index, { lostParts }] of after.games.entries()) {
    const part = lostParts.find((each) => !before.games[index]?.lostParts.includes(each));
    if (part === undefined) continue;
    problems.error(
      'rename-clash',
      undefined,
      `a rulebook would point at the part ${quoted(part)}, which would be gone`,
      {
        hint: 'a formula there builds the part’s name; type it out',
      },
    );
  }
}

/** Their words may hold the new name, so errors are told apart by their kind and their file. */
export function errorsBeyond(after: Problems, before: Problems): Diagnostic[] {
  const grouped = ({ list }: Problems): Map<string, Diagnostic[]> =>
    groupBy(
      list.filter(({ severity }) => severity === 'error'),
      ({ code, file }) => `${code} ${file}`,
    );
  const known = grouped(before);
  return [...grouped(after)].flatMap(([kind, errors]) => {
    const old = known.get(kind) ?? [];
    return errors.length > old.length ? errors.filter(({ line }) => !old.some((error) => error.line === line)) : [];
  });
}

/** A new name may be taken by a nearer one, such as a formula's input, with no error to show for it. */
function compareUses(before: UseSurvey, after: UseSurvey, renaming: Renaming, problems: Problems): void {
  const grouped = ({ uses }: UseSurvey, thingOf: (thing: ThingKey) => ThingKey): Map<string, Use[]> =>
    groupBy(
      uses.all.filter(({ isDefinition }) => !isDefinition),
      ({ thing, passage }) => `${passage.file} ${thingOf(thing).toLowerCase()}`,
    );
  const [olds, news] = [grouped(before, (thing) => renaming.after(thing)), grouped(after, String)];
  const lineOf = (use: Use): number => spanOfPlace(use).line;
  for (const key of new Set([...olds.keys(), ...news.keys()])) {
    const [old, now] = [olds.get(key) ?? [], news.get(key) ?? []];
    const [more, fewer] = old.length > now.length ? [old, now] : [now, old];
    const [first] = more;
    // A selector for a class that no face has is no use of it, so a new name may bring one to life.
    if (!first || old.length === now.length || (first.thing.startsWith('@') && more === now)) continue;
    const lines = groupBy(fewer, lineOf);
    const odd = more.find((use) => !lines.get(lineOf(use))?.pop()) ?? first;
    problems.error(
      'rename-clash',
      { ...spanOfPlace(odd), length: undefined },
      'with the new name, this would stand for something else',
      {
        notes: [`it ${more === old ? 'stands' : 'would stand'} for ${quoted(odd.thing)}`],
        hint: 'choose another name, or first rename what has that name here',
      },
    );
  }
}

/** Notes what no program can settle. Places are those of the game as it would be. */
export function leaveForPerson(
  before: UseSurvey,
  after: UseSurvey,
  subject: RenameSubject,
  renaming: Renaming,
  problems: Problems,
): void {
  const renamed = renaming.rows.get(subject.thing);
  if (renamed && renamed.from.name !== renamed.to.name)
    noteWords(after, renamed.from.name, renamed.to.name, renaming.after(subject.thing), problems);
  noteFaces(before, after, renaming, problems);
  const { files } = after;
  const note = (message: string, hint: string): void => problems.note('rename-review', undefined, message, { hint });
  const [home] = subject.thing.split('.');
  const isBuiltIn = before.games[0]?.game.components.some(
    ({ key, kind, front }) => key === home && kind !== 'supply' && !front,
  );
  if (subject.kind === 'field' && isBuiltIn)
    note('the built-in face labels and places each field by its name, so it may look different', 'look at a card');
  if (files?.has('schemas/game.schema.json') && !['value', 'formula', 'keyword'].includes(subject.kind))
    note('the files in `schemas` may still offer the old name to your editor', 'run `cutsheet schema`');
  for (const name of files?.list('') ?? []) {
    if (!files || !name.includes('/') || !isExpansionFile(files, name)) continue;
    problems.warning(
      'rename-review',
      undefined,
      `the expansion \`${name}\` is in another folder, so it is left as it is`,
      {
        hint: 'check it, and mend each use of the old name that this reports',
      },
    );
  }
}

/** A sheet on the web keeps the old name, which the next pull would bring back. */
export async function warnOfPulledFiles(game: Game, changed: readonly FileChange[], problems: Problems): Promise<void> {
  const gameFile = await readGameFile(game.files, game.span.file, new Problems());
  const named = gameFile ? namedFiles(gameFile, game.files) : [];
  for (const { name } of changed) {
    const pulled = named.find((file) => file.name === name && file.from !== undefined);
    if (!pulled) continue;
    problems.warning(
      'rename-review',
      pulled.span ?? { file: name, line: 1, column: 1 },
      `${quoted(name)} is pulled from a Google sheet, which still has the old name`,
      { hint: 'make the same changes in the sheet before you pull again' },
    );
  }
}

function literally(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s+/g, '\\s+');
}

/** Labels, the old name in plain words, and `a` or `an` before a name that now starts otherwise. */
function noteWords({ uses }: UseSurvey, from: string, to: string, thing: ThingKey, problems: Problems): void {
  const note = (place: PassagePart, message: string, hint: string): void =>
    problems.note('rename-review', spanOfPlace(place), message, { hint });
  const startsWithVowel = (name: string): boolean => /^[aeiou]/i.test(name);
  for (const use of uses.all.filter((each) => each.thing === thing && !each.isDefinition)) {
    const article = /(?<![\p{L}\p{N}])(an?)\s+[*_]*\[\[$/iu.exec(
      use.passage.text.slice(Math.max(0, use.start - 12), use.start),
    )?.[1];
    if (use.label !== undefined)
      note(use, `this reference prints ${quoted(use.label)}`, `check that those words suit ${quoted(to)}`);
    else if (article && startsWithVowel(from) !== startsWithVowel(to))
      note(use, `${quoted(article)} now stands before ${quoted(to)}`, 'check whether it should be `a` or `an`');
  }
  if (!/\p{L}/u.test(from)) return;
  const mention = new RegExp(`(?<![\\p{L}\\p{N}_{-])${literally(from)}\\p{Ll}{0,3}(?![\\p{L}\\p{N}_])`, 'giu');
  const inReference = /\[\[[^[\]]*$/;
  for (const passage of uses.prose) {
    for (const { 0: words, index } of passage.text.matchAll(mention)) {
      const place = { passage, start: index, end: index + words.length };
      const isUse = uses.in(passage).some(({ start, end }) => start < place.end && end > index);
      const line = passage.text.slice(Math.max(0, index - 300), index);
      const isCode = /`\s*=[^`]*$/.test(line) || inReference.test(line);
      if (!isUse && !isCode && words !== to)
        note(
          place,
          `${quoted(typedAt(place))} stands here as plain words`,
          `if it means ${quoted(to)}, write \`[[${to}]]\``,
        );
    }
  }
}

/** A template may build on a name in ways that cannot be followed, such as by its first letter. */
function noteFaces(before: UseSurvey, after: UseSurvey, renaming: Renaming, problems: Problems): void {
  const collections = (survey: UseSurvey): string[] =>
    survey.games.flatMap(({ game }) => collectionsOf(game).map(({ name }) => name));
  const [olds, news] = [collections(before), collections(after)];
  const names = [
    ...[...renaming.rows.values()].flatMap(({ from, to }) => [from.name, to.name, from.id, to.id]),
    ...olds.flatMap((name, index) => (name === news[index] ? [] : [name, news[index] ?? name])),
  ];
  const pattern = new RegExp(
    names
      .sort((a, b) => b.length - a.length)
      .map(literally)
      .join('|') || '$^',
    'giu',
  );
  const bare = (words = ''): string => words.replace(pattern, '');
  for (const [index, { faces }] of before.games.entries()) {
    for (const [at, { words }] of faces.entries()) {
      const face = after.games[index]?.faces[at];
      if (!face?.row || face.words === words || bare(face.words) === bare(words)) continue;
      problems.warning(
        'rename-review',
        face.row.span,
        `the words on ${quoted(rowThing(face.row))} change by more than the name`,
        {
          hint: 'look at its face: its template builds something from the name',
        },
      );
    }
  }
}
