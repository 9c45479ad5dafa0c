// The page that goes to playtesters with a reprint. It tells only of what is printed: a field that no face shows stays private.

import type { Assets } from '../../assets/assets.ts';
import { groupBy } from '../../diagnostics/group-by.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { PagedDocument } from '../../drawing/document.ts';
import type { Piece } from '../../face/face.ts';
import type { Component, Game } from '../../game/game.ts';
import { fieldLabel } from '../../game/translation/printed.ts';
import type { PhraseKey } from '../../language/phrases/index.ts';
import { type Book, type BookBlock, type BookText, bold, plain } from '../../rulebook/book.ts';
import type { Size } from '../../units/length.ts';
import { type DiffStretch, type PlacedChange, passagesOf, shownValue } from '../diff/change.ts';
import type { Differences } from '../diff/compare.ts';
import { isJsonRecord } from '../diff/likeness.ts';
import { stamped } from './draft-stamp.ts';
import { type Wording as GuideWording, header, heading, paragraph, table, wordingFor } from './guide/blocks.ts';
import { guideStyle, typesetGuide } from './guide/typeset.ts';
import type { Discard } from './job.ts';
import { pathOfPiece } from './manifest.ts';

export interface Reprint {
  readonly game: Game;
  readonly paper: Size;
  readonly isDraft: boolean;
  /** That of the earlier kit. */
  readonly version?: string;
  readonly differences: Differences;
  /** Those that the job chose, whether or not they are printed again. */
  readonly pieces: readonly Piece[];
  readonly discards: readonly Discard[];
  readonly skipsRenumbered: boolean;
}

interface Wording extends GuideWording {
  readonly game: Game;
  /** A value of either edition, as it reads on a card. */
  shown(value: PlacedChange['before']): string;
  /** With the game's icons drawn. */
  set(text: string, isBold?: boolean): BookText;
}

/** A change that shows on a piece. Without a label, the piece is new. */
interface Telling {
  readonly piece: Piece;
  readonly change?: PlacedChange;
  readonly label?: string;
}

type Line = [what: string, before: BookText, after: BookText];

/** A page is for a glance. Beyond these it says how much more there is. */
const MOST_LINES = 300;
const MOST_PASSAGES = 6;
const MOST_NAMED = 40;
const LONGEST_TEXT = 400;
/** The same change to this many pieces is told once. */
const FEWEST_TOLD_TOGETHER = 3;

export function changesPage(reprint: Reprint, assets: Assets, problems: Problems): PagedDocument {
  const { game, version, paper, isDraft } = reprint;
  const wording = changeWording(reprint, assets, problems);
  const title = wording.safe([game.name, game.version].filter(Boolean).join(' '));
  const { words } = wording;
  const subtitle =
    version && version !== game.version
      ? words.say('since_version', { title, version: wording.safe(version) })
      : words.say('since_printing', { title });
  const book: Book = {
    title: words.say('changes_title'),
    subtitle,
    footer: title,
    style: guideStyle(game, paper),
    blocks: [
      ...ruleBlocks(reprint, wording),
      ...[...groupBy(reprint.pieces, ({ component }) => component)].flatMap(([component, pieces]) =>
        componentBlocks(component, pieces, reprint, wording),
      ),
      ...removalBlocks(reprint, wording),
    ],
  };
  const document = {
    title: words.say('labelled', { label: game.name, text: book.title }),
    author: game.designer,
    language: book.style.language ?? 'en',
    pages: typesetGuide(book, assets, problems),
  };
  return isDraft ? stamped(document, assets.fonts, words) : document;
}

function changeWording({ game, differences }: Reprint, assets: Assets, problems: Problems): Wording {
  const wording = wordingFor(game, assets, problems);
  const set = (text: string, isBold = false): BookText =>
    shortened(text)
      .split(/\{([\w:-]+)\}/)
      .flatMap((part, index): BookText => {
        const isIcon = index % 2 === 1;
        const drawing = isIcon && game.icons.has(part) && assets.icon(part, game.span, new Problems());
        if (drawing) return [{ kind: 'icon', name: part, drawing }];
        return part === ''
          ? []
          : (isBold ? bold : plain)(wording.safe(isIcon ? `[${part.replace(/^.*:/, '')}]` : part));
      });
  return { ...wording, game, set, shown: (value) => withoutMarkup(differences.withNewIcons(shownValue(value))) };
}

function ruleBlocks({ differences: { changes, staleBooks } }: Reprint, wording: Wording): BookBlock[] {
  const { words } = wording;
  const lines = changes.flatMap((change): Line[] => {
    const { kind, topic, field = [], before, after } = change;
    if (topic.kind === 'value')
      return kind === 'renamed' ? [] : linesOf([topic.name, ...field].join(' '), change, wording);
    if (topic.kind === 'row' && topic.home === 'keywords') {
      const isWording = field.length === 0 ? kind === 'renamed' : ['reminder', 'text'].includes(String(field[0]));
      return isWording ? linesOf(topic.name, change, wording) : [];
    }
    if (topic.kind !== 'section') return [];
    if (kind === 'removed') return [[topic.name, [], wording.phrase('section_gone')]];
    if (kind === 'changed' && before === after) return [[topic.name, [], wording.phrase('section_pictures')]];
    return linesOf(kind === 'added' ? words.say('section_new', { name: topic.name }) : topic.name, change, wording);
  });
  const files = [...staleBooks].map((key) => wording.safe(`${key}.pdf`));
  const stale = words.say('rulebook_replaced', { files: words.list(files) });
  if (lines.length + files.length === 0) return [];
  return [
    heading(words.say('rules')),
    ...(files.length > 0 ? [paragraph(stale)] : []),
    ...tableOf('rule', lines, wording),
  ];
}

function componentBlocks(
  component: Component,
  pieces: readonly Piece[],
  reprint: Reprint,
  wording: Wording,
): BookBlock[] {
  const { changes, origins, altered, renumbered } = reprint.differences;
  const byRow = groupBy(changes, ({ topic }) =>
    topic.kind === 'row' && topic.home === component.key ? topic.id : undefined,
  );
  const [tellings, redrawn]: [Telling[], string[]] = [[], []];
  for (const piece of pieces) {
    const own = byRow.get(piece.row.id) ?? [];
    const isNew = own.some(({ kind, field }) => kind === 'added' && !field) || !origins.has(pathOfPiece(piece));
    const told = isNew ? [{ piece, change: own[0] }] : own.flatMap((change) => tellingOf(piece, change, wording));
    tellings.push(...told);
    if (told.length === 0 && altered.has(pathOfPiece(piece))) redrawn.push(piece.row.name);
  }
  const numbered = pieces.filter((piece) => renumbered.has(pathOfPiece(piece))).map(({ row }) => row.name);
  const blocks = [
    ...tableOf('piece', pieceLines(tellings, wording), wording),
    ...namesBlock('redrawn', redrawn, wording),
    ...namesBlock(reprint.skipsRenumbered ? 'renumbered_keep' : 'renumbered_same', numbered, wording),
  ];
  return blocks.length === 0 ? [] : [heading(wording.safe(component.name)), ...blocks];
}

function isShown({ front, back, component }: Piece, field: string): boolean {
  const isPicture = ['image', 'icon'].includes(component.fields.get(field)?.type ?? '');
  return !isPicture && [front, back].some((face) => face?.fields?.has(field));
}

function labelOf(
  { component }: Piece,
  [first = '', ...rest]: readonly (string | number)[],
  { game, words }: Wording,
): string {
  return [first === 'copies' ? words.say('copies') : fieldLabel(game, component, String(first)), ...rest].join(' ');
}

function newLine(piece: Piece, change: PlacedChange | undefined, wording: Wording): Line {
  const { name, copies, namedBy } = piece.row;
  const values = Object.entries(isJsonRecord(change?.after) ? change.after : {})
    .filter(([field, value]) => piece.component.fields.has(field) && field !== namedBy && shownValue(value) !== '')
    .flatMap(([field, value]) =>
      isShown(piece, field) ? `${labelOf(piece, [field], wording)}: ${shownValue(value)}` : [],
    );
  const rest = values.length > 0 ? ` ${wording.shown(values.join(' · '))}` : '';
  return [name, [], [...bold(wording.words.say('new_piece', { n: copies })), ...wording.set(rest)]];
}

function tellingOf(piece: Piece, change: PlacedChange, wording: Wording): Telling[] {
  const { field, kind, after } = change;
  if (!field) return after === piece.row.name ? [{ piece, change, label: wording.words.say('name') }] : [];
  const isTold = kind !== 'renamed' && (field[0] === 'copies' || isShown(piece, String(field[0])));
  return isTold ? [{ piece, change, label: wording.words.withinSentence(labelOf(piece, field, wording)) }] : [];
}

function pieceLines(tellings: readonly Telling[], wording: Wording): Line[] {
  const keyOf = ({ label, change }: Telling): string => JSON.stringify([label, change?.before, change?.after]);
  const alike = groupBy(tellings, keyOf);
  return tellings.flatMap((telling): Line[] => {
    const { piece, change, label } = telling;
    if (!change || !label) return [newLine(piece, change, wording)];
    const same = alike.get(keyOf(telling)) ?? [];
    const together = same.length >= FEWEST_TOLD_TOGETHER ? same : [telling];
    if (together[0] !== telling) return [];
    return linesOf(
      `${named(
        together.map((each) => each.piece.row.name),
        wording,
      )}: ${label}`,
      change,
      wording,
    );
  });
}

function linesOf(what: string, { before, after }: PlacedChange, wording: Wording): Line[] {
  const passages = passagesOf(wording.shown(before), wording.shown(after));
  const set = (stretches: readonly DiffStretch[], isWhole: boolean): BookText =>
    stretches.flatMap(({ text, isChanged }) => wording.set(text, isChanged && !isWhole));
  const lines = passages
    .slice(0, MOST_PASSAGES)
    .map(
      ({ before: old, after: now }, index): Line => [
        index === 0 ? what : '',
        set(old, now.length === 0),
        now.length === 0 ? wording.phrase('passage_removed') : set(now, old.length === 0),
      ],
    );
  const more = passages.length - lines.length;
  return more > 0 ? [...lines, ['', [], plain(wording.words.say('more_changes', { n: more }))]] : lines;
}

/** A reference is its words, and the marks of bold and italics go. */
function withoutMarkup(text: string): string {
  return text
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]|\*\*/g, '$1')
    .replace(/(?<![\w*])\*(?=\S)([^*\n]+)(?<=\S)\*/g, '$1');
}

function shortened(text: string): string {
  return text.length > LONGEST_TEXT ? `${[...text].slice(0, LONGEST_TEXT).join('')}… ` : text;
}

function tableOf(subject: PhraseKey, lines: readonly Line[], wording: Wording): BookBlock[] {
  if (lines.length === 0) return [];
  const rows = lines.slice(0, MOST_LINES).map(([what, before, after]) => [bold(wording.safe(what)), before, after]);
  const more = lines.length - rows.length;
  return [
    table(header(wording, subject, 'before', 'now'), rows),
    ...(more > 0 ? [paragraph(wording.words.say('more_changes', { n: more }))] : []),
  ];
}

function named(names: readonly string[], { words }: Wording): string {
  const more = names.length > MOST_NAMED ? [words.say('others', { n: names.length - MOST_NAMED })] : [];
  return words.list([...names.slice(0, MOST_NAMED), ...more]);
}

function namesBlock(lead: PhraseKey, names: readonly string[], wording: Wording): BookBlock[] {
  if (names.length === 0) return [];
  const listed = wording.safe(named(names, wording));
  return [{ kind: 'paragraph', content: wording.phrase(lead, { names: listed }) }];
}

function removalBlocks({ discards }: Reprint, wording: Wording): BookBlock[] {
  const names = discards.filter(({ reason }) => reason === 'removed').map(({ name }) => name);
  return names.length === 0
    ? []
    : [heading(wording.words.say('removed_title')), ...namesBlock('take_out', names, wording)];
}
