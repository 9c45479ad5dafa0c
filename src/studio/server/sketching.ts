// The Layout view's faces. They are drawn on the thread that answers keystrokes, one row at a time.
import { setImmediate } from 'node:timers/promises';
import type { Assets } from '../../assets/assets.ts';
import { Problems } from '../../diagnostics/problems.ts';
import type { Game } from '../../game/game.ts';
import { outlineOf } from '../../impose/art/shape.ts';
import { toSvg } from '../../output/svg/write.ts';
import { columnsOf, hardRowsOf } from '../../sketch/columns.ts';
import { drawSketch } from '../../sketch/draw.ts';
import { editStudy } from '../../sketch/edit.ts';
import { type Sitter, Study } from '../../sketch/study.ts';
import type { ReplyOf, RequestOf } from '../api.ts';
import type { Drawn, SideRequest, StripRow } from '../layout-api.ts';
import type { Edited } from './changes.ts';
import { faceGuidesOf, THUMBNAIL_DPI } from './faces.ts';
import type { Previews } from './previews.ts';

const MOST_IN_STRIP = 9;
/** A face is shown at several times its size. */
const CANVAS_DPI = 300;

/** Every step of a drag starts from the same face. */
const lastStudies = new WeakMap<Previews, { readonly signature: string; readonly study: Study }>();

function sitterOf(
  { game, rows }: Edited,
  assets: Assets,
  { collection, side }: SideRequest,
  key?: string,
): Sitter | undefined {
  const component = game?.components.find((other) => other.key === collection);
  const row = key === undefined ? component?.rows.find(({ broken }) => !broken) : rows.get(key)?.row;
  return game && component && row?.collection === collection ? { game, assets, component, row, side } : undefined;
}

export async function sketchOf(previews: Previews, request: RequestOf<'sketch'>): Promise<ReplyOf<'sketch'>> {
  const { edits, ...face } = request;
  const [problems, findings] = [new Problems(), new Problems()];
  const reply = await previews.using(
    request.changes,
    problems,
    async (edited, assets): Promise<Partial<ReplyOf<'sketch'>>> => {
      const sitter = sitterOf(edited, assets, request, request.key);
      if (!sitter) return {};
      if (!sitter.component[request.side]) return { lack: request.side === 'front' ? 'built-in' : 'none' };
      const [signature, last] = [JSON.stringify(face), lastStudies.get(previews)];
      const study = last?.signature === signature ? last.study : Study.of(sitter, new Map(), problems);
      if (!study) return problems.hasErrors || sitter.row.broken ? {} : { lack: 'picture' };
      lastStudies.set(previews, { signature, study });
      const made = editStudy(study, edits, problems);
      if (!made) return {};
      const texts = [...made.texts].map(([name, to]) => ({ name, from: study.outline(name).text, to }));
      return { drawn: await drawnOf(made.study, sitter.game, findings), texts, things: made.things };
    },
  );
  return { texts: [], ...reply, problems: [...problems.list, ...findings.list] };
}

async function drawnOf(study: Study, game: Game, problems: Problems): Promise<Drawn> {
  const { assets, component } = study.sitter;
  const { sketch, drawing } = await drawSketch(study, problems);
  const guides = faceGuidesOf({ component }, study.sitter.side === 'back');
  return {
    sketch,
    guides,
    svg: await toSvg(drawing, assets, { bleed: guides.bleed, dpi: CANVAS_DPI, problems }),
    columns: columnsOf(game, component),
    fonts: assets.fonts.families,
    files: study.outlines.map(({ file, text }) => ({ name: file, text: study.isEditable(file) ? undefined : text })),
    isEditable: study.isEditable(study.file),
  };
}

export async function stripOf(previews: Previews, request: RequestOf<'hardRows'>): Promise<StripRow[]> {
  const problems = new Problems();
  const strip = await previews.using(request.changes, problems, async (edited, assets) => {
    const sitter = sitterOf(edited, assets, request);
    const first = sitter && Study.of(sitter, new Map(), problems);
    if (!sitter || !first) return [];
    const keys = new Map([...edited.rows].map(([key, { row }]) => [row, key]));
    const hardest = hardRowsOf(sitter.game, sitter.component, first.outlines.map(({ text }) => text).join());
    const faulty = request.keys.flatMap((key) => sitterOf(edited, assets, request, key)?.row ?? []);
    const others = faulty.filter((row) => !hardest.some((hard) => hard.row === row)).map((row) => ({ row, why: '' }));
    const rows: StripRow[] = [];
    for (const { row, why } of [...hardest, ...others].slice(0, MOST_IN_STRIP)) {
      // The canvas comes first.
      await setImmediate();
      const study = Study.of({ ...sitter, row }, new Map(), problems);
      const { sketch, drawing } = (study && (await drawSketch(study, new Problems()))) ?? {};
      const faults = (sketch?.faults ?? []).map(({ thing: id, other, words, isError }) => {
        const [thing, rival] = [id, other].map((wanted) => sketch?.things.find((each) => each.id === wanted));
        return {
          words: `${thing?.name ?? 'Text'} ${words}`,
          isError,
          outlines: [...(thing?.outlines ?? []), ...(rival?.outlines ?? [])],
        };
      });
      const svg =
        drawing &&
        (await toSvg(drawing, assets, {
          dpi: THUMBNAIL_DPI,
          clip: { d: outlineOf(sitter.component, 0, sitter.side === 'back') },
        }));
      if (why || faults.length > 0)
        rows.push({ key: keys.get(row) ?? '', name: row.name, why: why || 'Has a problem', svg, faults });
    }
    return rows;
  });
  return strip ?? [];
}
