// A rename as a plan: files in, edited files out. Nothing here writes to the disk.
import { Buffer } from 'node:buffer';
import type { Span } from '../../diagnostics/diagnostic.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { counted } from '../../diagnostics/wording.ts';
import { collectionsOf } from '../../game/collections.ts';
import type { Game, Row } from '../../game/game.ts';
import { defaultId } from '../../game/names.ts';
import { quoted } from '../../game/nodes.ts';
import { draftScalar } from '../../source/edit/draft.ts';
import { editBytes } from '../../source/edit/edit-bytes.ts';
import type { Files } from '../../source/files.ts';
import type { FileChange } from '../edit/batch.ts';
import { whyReadOnly } from '../edit/read-only.ts';
import { spanOfPlace, typedAt } from './passages.ts';
import { Renaming } from './renaming.ts';
import { compare, leaveForPerson, warnOfPulledFiles } from './review.ts';
import { checkNewName, findSubject, type RenameSubject, subjectsCalled } from './subject.ts';
import { type SurveyOptions, survey, type UseSurvey } from './survey.ts';
import type { Use } from './uses.ts';

/** A generated row may be named after another, and so on. */
const MOST_ROUNDS = 6;

export interface RenameRequest {
  /** `staff/intern`, `staff.cost`, `staff`, `values.hand_size`, `icons.coin`; or several fields, between commas. */
  readonly what: string;
  readonly to: string;
  /** A row's id afterwards. Omitted: an id that spells the name follows it. */
  readonly id?: string;
}

export interface PlanOptions extends SurveyOptions {
  /** Plans what it can in spite of errors, which are then given as warnings. */
  readonly force?: boolean;
}

/** One word that is rewritten, at its place before the rename. */
export interface RenamedPlace extends Span {
  readonly before: string;
  readonly after: string;
  /** Here the thing is given its name. */
  readonly isDefinition: boolean;
}

export interface RenamePlan {
  readonly kind: RenameSubject['kind'];
  /** What is renamed, then the rows whose names follow from it, by paths such as `staff/intern` and `staff.cost`. */
  readonly renamed: readonly { readonly before: string; readonly after: string }[];
  readonly places: readonly RenamedPlace[];
  /** Only those whose bytes differ. `before` is the overlay's, where that has the file. */
  readonly files: readonly FileChange[];
  /** The game as it is, and as it would be. */
  readonly games: readonly [before: Game, after: Game];
  /** The expansions beside it, as they would be. */
  readonly expansions: readonly Game[];
}

export interface Planned {
  /** Absent after an error. */
  readonly plan?: RenamePlan;
  /** The files that the problems' places are in. */
  readonly files?: Files;
}

interface Attempt {
  readonly renaming: Renaming;
  readonly places: readonly RenamedPlace[];
  readonly files: readonly FileChange[];
  readonly after?: UseSurvey;
  readonly problems: Problems;
}

/** Finds every use, rewrites it, and checks that the game would still mean the same. */
export async function planRename(
  path: string | undefined,
  request: RenameRequest,
  { force, ...options }: PlanOptions,
  problems: Problems,
): Promise<Planned> {
  const before = await survey(path, options);
  const game = before.games[0]?.game;
  if (!game || (before.problems.hasErrors && !force)) {
    for (const fault of before.problems.list) if (fault.severity === 'error') problems.add(fault);
    const hint = 'mend them first, or add `--force` to rename what can be found';
    if (game)
      problems.note('rename-refused', undefined, 'nothing is renamed, since errors may hide some uses', { hint });
    return { files: before.files };
  }
  const subjects = subjectsOf(game, request, problems);
  const [subject] = subjects ?? [];
  if (!subjects || !subject) return { files: before.files };
  const to = newName(request, subject);
  const attemptWith = (id?: string): Promise<Attempt> =>
    attempt(before, renamingOf(game, subjects, to, id), force, (overlay) =>
      survey(path, { ...options, overlay: new Map([...(options.overlay ?? []), ...overlay]) }),
    );

  const { row } = subject;
  const id = row && (request.id?.trim() || idAfter(row, to, before));
  let made = await attemptWith(id);
  // Pictures or partials may be found by the id, which then has to stay.
  if (row && made.problems.hasErrors && made.after && !request.id && id !== row.id) {
    const [cause] = made.problems.list;
    const kept = await attemptWith(row.id);
    if (!kept.problems.hasErrors) {
      made = kept;
      problems.note('rename-review', undefined, `the row keeps its id, ${quoted(row.id)}`, {
        notes: [`with ${quoted(id ?? '')}: ${cause?.message}`],
      });
    }
  }
  for (const fault of made.problems.list) problems.add(force ? { ...fault, severity: 'warning' } : fault);
  const { after, renaming, places, files } = made;
  const renamedGame = after?.games[0]?.game;
  if (problems.hasErrors || !after || !renamedGame) {
    const hint = 'mend the cause, or add `--force` to rename the rest and finish by hand';
    const message = `nothing is renamed, because of ${counted(made.problems.list.length, 'error')}`;
    problems.report(force ? 'error' : 'note', 'rename-refused', undefined, message, {
      hint: force ? 'choose another name' : hint,
    });
    return { files: after?.files ?? before.files };
  }
  leaveForPerson(before, after, subject, renaming, problems);
  await warnOfPulledFiles(game, files, problems);
  const renamed = [
    ...subjects.filter((each) => !each.row).map(({ prefix, name }) => ({ before: prefix + name, after: prefix + to })),
    ...[...renaming.rows.keys()].map((thing) => ({ before: thing, after: renaming.after(thing) })),
  ];
  const expansions = after.games.slice(1).map((each) => each.game);
  return {
    plan: { kind: subject.kind, renamed, places, files, games: [game, renamedGame], expansions },
    files: after.files,
  };
}

/** The new name may be typed as the old one was: `staff.price` for `staff.cost`. */
function newName({ to }: RenameRequest, { prefix, kind }: RenameSubject): string {
  const name = to.trim().normalize('NFC');
  if (kind === 'icon' && /^\{.*\}$/.test(name)) return name.slice(1, -1);
  return name.startsWith(prefix) ? name.slice(prefix.length) : name;
}

function subjectsOf(game: Game, request: RenameRequest, problems: Problems): RenameSubject[] | undefined {
  const what = request.what.trim();
  const parts = what.split(/\s*,\s*/);
  const areFields = parts.every((part) => part.includes('.') && !part.includes('/'));
  const subjects = (areFields ? parts : [what]).flatMap((part) => findSubject(game, part, problems) ?? []);
  for (const subject of subjects) {
    const { base } = game;
    if (base && subjectsCalled(base, subject.row ? subject.thing : subject.prefix + subject.name).length > 0) {
      problems.error(
        'rename-invalid',
        undefined,
        `${quoted(what)} belongs to ${base.name}, which an expansion never changes`,
        {
          hint: `rename it in \`${base.span.file}\`; the expansions beside that follow`,
        },
      );
    } else if (request.id !== undefined && !subject.row) {
      problems.error('option-invalid', undefined, '`--id` is only for a row', { hint: 'leave it out' });
    } else checkNewName(game, subject, newName(request, subject), problems);
  }
  return problems.hasErrors ? undefined : subjects;
}

function hasTyped(row: Row, by: Use['by'], { uses }: UseSurvey): boolean {
  return uses.all.some((use) => use.thing === `${row.collection}/${row.id}` && use.isDefinition && use.by === by);
}

/** An id that was chosen apart from the name stays, and so does one that a formula makes. */
function idAfter(row: Row, to: string, before: UseSurvey): string {
  if (!hasTyped(row, 'name', before) && hasTyped(row, 'id', before)) return to;
  const follows =
    row.id === defaultId(row.name) || (!hasTyped(row, 'id', before) && row.id.startsWith(`${defaultId(row.name)}-`));
  return follows ? defaultId(to) || row.id : row.id;
}

function renamingOf(game: Game, subjects: readonly RenameSubject[], to: string, id: string | undefined): Renaming {
  const renaming = new Renaming();
  for (const { thing, name, row } of subjects) {
    if (row) renaming.rows.set(thing, { from: row, to: { name: to, id: id ?? row.id } });
    else renaming.words.set(thing, { from: name, to });
    // `art_focus` and `art_zoom` go with `art`.
    for (const { key, framing = [] } of collectionsOf(game)) {
      for (const from of framing) {
        const suffix = from.slice(from.lastIndexOf('_'));
        if (`${key}.${from}` === thing + suffix) renaming.words.set(thing + suffix, { from, to: to + suffix });
      }
    }
  }
  return renaming;
}

async function attempt(
  before: UseSurvey,
  renaming: Renaming,
  force: boolean | undefined,
  surveyWith: (overlay: ReadonlyMap<string, Uint8Array>) => Promise<UseSurvey>,
): Promise<Attempt> {
  const [own] = renaming.rows.values();
  let last: Attempt | undefined;
  for (let round = 1; ; round++) {
    const problems = new Problems();
    const { places, files } = rewrite(before, renaming, own, problems);
    if (problems.hasErrors && !force) return { renaming, places, files, problems };
    // Each round only adds edits, so the same edits make the same game.
    const isSame = last && JSON.stringify(last.places) === JSON.stringify(places);
    const after = (isSame && last?.after) || (await surveyWith(new Map(files.map(({ name, after }) => [name, after]))));
    last = { renaming, places, files, after, problems };
    if (!problems.hasErrors && round < MOST_ROUNDS && renaming.follow(before, after)) continue;
    compare(before, after, renaming, problems);
    return last;
  }
}

/** `own` is the row that was asked for, where one was. */
function rewrite(
  before: UseSurvey,
  renaming: Renaming,
  own: { readonly from: Row; readonly to: Pick<Row, 'id' | 'name'> } | undefined,
  problems: Problems,
): Pick<Attempt, 'places' | 'files'> {
  const { uses, passages, games } = before;
  const wanted = uses.all.filter(({ thing }) => renaming.has(thing));
  const edits = [...groupBy(wanted, ({ passage }) => passage)].flatMap(([passage, some]) => {
    const byStart = groupBy(uses.in(passage), ({ start }) => start);
    return [...new Set(some.map(({ start }) => start))].flatMap(
      (start) => editAt(byStart.get(start) ?? [], renaming, problems) ?? [],
    );
  });
  const [thing] = [...renaming.rows.keys(), ...renaming.words.keys()].slice(own ? 0 : renaming.rows.size);
  if (!wanted.some((use) => use.thing === thing && use.isDefinition)) {
    problems.error('rename-invalid', own?.from.span, `the name of ${quoted(thing ?? '')} is not typed in any file`, {
      hint: 'cutsheet made it up or worked it out; give it one in its file, or change the formula that makes it',
    });
  }
  const files: FileChange[] = [];
  const places: RenamedPlace[] = [];
  const byFile = groupBy(edits, ({ passage }) => passage.file);
  const address = own && needsId(own.from, own.to, before) ? own.from.address : undefined;
  if (address && !byFile.has(address.file)) byFile.set(address.file, []);
  for (const [name, some] of [...byFile].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const game = games[0]?.game;
    const listed = some
      .map((edit) => ({
        ...spanOfPlace(edit),
        before: typedAt(edit),
        after: edit.text,
        isDefinition: edit.isDefinition === true,
      }))
      .sort((a, b) => a.line - b.line || a.column - b.column);
    const readOnly = game && whyReadOnly({ ...game, base: undefined }, { file: name });
    for (const { before: old, after, isDefinition: _, ...span } of readOnly ? listed : []) {
      problems.error('rename-unwritable', span, `${quoted(old)} would have to become ${quoted(after)} here`, {
        notes: [readOnly?.message ?? ''],
        hint:
          readOnly?.reason === 'workbook'
            ? 'save the sheet as CSV and use that; or add `--force`, and then change these cells yourself'
            : readOnly?.hint,
      });
    }
    const old = passages.file(name)?.bytes;
    if (readOnly || !old || !game) continue;
    let after: Uint8Array | string | undefined = passages.rewritten(name, some);
    if (typeof after === 'string') {
      problems.error('rename-unwritable', some[0] && spanOfPlace(some[0]), `\`${name}\` ${after}`, {
        hint: 'save the file as UTF-8 first (in Excel: CSV UTF-8)',
      });
      continue;
    }
    if (own && address?.file === name) {
      const changes = [{ path: ['id'], value: draftScalar(own.to.id) }];
      after = editBytes(name, after, [{ action: 'set', row: address.path, changes }], problems, address.reading);
    }
    if (after && Buffer.compare(old, after) !== 0)
      files.push({ name, path: game.files.absolutePath(name), before: old, after });
    for (const place of listed) places.push(place);
  }
  return { places, files };
}

/** The row has no `id`, and its new name would not give it the one that it is to have. */
function needsId(from: Row, to: Pick<Row, 'id' | 'name'>, before: UseSurvey): boolean {
  return (
    !hasTyped(from, 'id', before) &&
    to.id !== defaultId(to.name) &&
    (to.id !== from.id || from.id === defaultId(from.name))
  );
}

/** One word may stand for several things, as in a template that two components share. All must agree on the new one. */
function editAt(uses: readonly Use[], renaming: Renaming, problems: Problems): (Use & { text: string }) | undefined {
  const edits = uses.map((use) => ({ ...use, text: renaming.spelling(use) }));
  const edit = edits.find((each) => each.text !== typedAt(each));
  const other = edit && edits.find(({ text, end }) => end === edit.end && text !== edit.text);
  if (!edit || !other) return edit;
  const areFields = [edit, other].every(({ thing }) => /^[^/@]+\.[^/]+$/.test(thing));
  const together = [...new Set([edit.thing, ...uses.map(({ thing }) => thing)])].join(',');
  return problems.error(
    'rename-shared',
    spanOfPlace(edit),
    `this stands for ${quoted(other.thing)} as well as ${quoted(edit.thing)}`,
    {
      hint: areFields
        ? `rename them together, as \`${together}\`; or give each its own copy of this`
        : 'give each its own copy of this',
    },
  );
}
