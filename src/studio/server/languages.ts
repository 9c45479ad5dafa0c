import { loadAssets } from '../../assets/load.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { renderPieces } from '../../face/pieces.ts';
import type { Game, Row } from '../../game/game.ts';
import { declaredFor } from '../../game/translation/declared.ts';
import { keyOf, type ReadEntry, readPo } from '../../game/translation/po-file.ts';
import { inLanguage } from '../../game/translation/translate-game.ts';
import { Translation } from '../../game/translation/translation.ts';
import { planTranslation } from '../../pipeline/translate.ts';
import { decode } from '../../source/encoding.ts';
import type { ReplyOf, RequestOf } from '../api.ts';
import type { EntryInfo } from '../language-api.ts';
import type { Edited, Place } from './changes.ts';
import { drawRow, faceOptionsOf } from './faces.ts';

/** How many pieces are tried for one that prints an entry. */
const MOST_TRIED = 80;

/** The piece that was found for the last entry, since each keystroke asks again. */
let lastFound: { readonly key: string; readonly label?: string } | undefined;

export function entriesOf({ game }: Edited, language: string): ReplyOf<'translation'> {
  const problems = new Problems();
  const typed = game && declaredFor(game, language)?.file;
  const name = typed && game?.files.resolve(typed.value, typed.span, problems);
  const po = game && name !== undefined ? readPo(game.files, name, undefined, problems) : undefined;
  if (!game || name === undefined || !po) return { problems: problems.list };
  const lines = (game.files.text(name, undefined, problems) ?? '').split(/\r\n?|\n/);
  const entries = po.entries.filter(({ isObsolete }) => !isObsolete).map((entry) => infoOf(entry, lines));
  return { entries, problems: problems.list };
}

function infoOf(entry: ReadEntry, lines: readonly string[]): EntryInfo {
  const { context, source, previous, notes, text, isFuzzy, firstLine, span } = entry;
  const head = lines.slice(firstLine - 1, span.line - 1).filter((line) => !line.startsWith('#'));
  const faults = text.trim() === '' ? [] : Translation.faultsOf(entry);
  const state = text.trim() === '' ? 'missing' : isFuzzy ? 'stale' : faults.length > 0 ? 'faulty' : 'done';
  return { head: head.join('\n'), context, source, previous, notes, state, faults };
}

export async function translatedFace(
  edited: Edited,
  request: RequestOf<'translatedFace'>,
): Promise<ReplyOf<'translatedFace'>> {
  const game = edited.game && inLanguage(edited.game, request.language, false, new Problems());
  const row = game && (await rowPrinting(game, request));
  if (!game || !row) return { problems: [] };
  const problems = new Problems();
  // As a draft, which shows a face that has faults.
  const faces = await drawRow(game, await loadAssets(game, new Problems()), row, false, problems, {
    of: () => [],
    tolerate() {},
    isUnlabelled: true,
  });
  const own = problems.list.filter(({ code }) => !code.startsWith('translation-'));
  return { piece: { collection: row.collection, name: row.name, id: row.id }, faces, problems: own };
}

async function rowPrinting(game: Game, entry: RequestOf<'translatedFace'>): Promise<Row | undefined> {
  const labelOf = (row: Row): string => `${row.collection}/${row.id}`;
  const printed = game.components.filter(({ kind }) => kind !== 'supply');
  const all = printed.flatMap((component) =>
    component.rows.map((row, index) => ({ component, row, index, copies: 1 })),
  );
  const key = keyOf(entry);
  const own = all.find(({ row }) => entry.context.startsWith(`${labelOf(row)}.`));
  if (own || /#|^cutsheet:/.test(entry.context)) return own?.row;
  if (lastFound?.key !== key) {
    const [assets, asked] = [await loadAssets(game, new Problems()), game.translation?.wanted];
    let label: string | undefined;
    for (const wanted of all.sort((a, b) => a.index - b.index).slice(0, MOST_TRIED)) {
      asked?.clear();
      await renderPieces(game, assets, [wanted], faceOptionsOf(game, true), new Problems());
      label = asked?.has(key) ? labelOf(wanted.row) : undefined;
      if (label) break;
    }
    lastFound = { key, label };
  }
  return all.find(({ row }) => labelOf(row) === lastFound?.label)?.row;
}

export async function plannedTranslation(
  { overlay }: Edited,
  typed: string,
  { path, root }: Place,
): Promise<ReplyOf<'planTranslation'>> {
  const problems = new Problems();
  const { plan } = await planTranslation(path, typed, { root, overlay, dryRun: true }, problems);
  const texts = Object.fromEntries(plan?.changes.map(({ name, after }) => [name, decode(after).text]) ?? []);
  return { language: plan?.language, texts, added: plan?.added ?? 0, problems: problems.list };
}
