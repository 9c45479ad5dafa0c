// The files that a layout needs and a game may lack: a side's first template, and a font.
import { posix } from 'node:path';
import type { Assets } from '../../assets/assets.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { renderPieces } from '../../face/pieces.ts';
import { membersOf, unpacked } from '../../fonts/containers.ts';
import { NAME, nameOf } from '../../fonts/description.ts';
import { ownSlots } from '../../fonts/own-fonts.ts';
import { baseOwning } from '../../game/expansion/lineage.ts';
import type { Component, Game } from '../../game/game.ts';
import { slugOf } from '../../game/game-file.ts';
import { draftOfPlain } from '../../pipeline/edit/values.ts';
import { adapt } from '../../pipeline/gallery/adapt.ts';
import { LAYOUTS } from '../../pipeline/gallery/layouts.ts';
import { placeColumns } from '../../pipeline/gallery/parts.ts';
import { publish } from '../../pipeline/publish.ts';
import { plainTemplate } from '../../sketch/plain.ts';
import { type Path, withValue } from '../../source/edit/draft.ts';
import { reportUnsafe } from '../../source/edit/row-edit.ts';
import { spliced } from '../../source/edit/splice.ts';
import { Rewriter } from '../../source/edit/yaml-rewrite.ts';
import { YamlText } from '../../source/edit/yaml-text.ts';
import { openFiles } from '../../source/open-files.ts';
import { parseDocument } from '../../source/yaml.ts';
import { formatSize } from '../../units/length.ts';
import type { ReplyOf, RequestOf } from '../api.ts';
import type { SideRequest, TextChange } from '../layout-api.ts';
import type { Edited } from './changes.ts';
import { cutOut, faceOptionsOf, THUMBNAIL_DPI } from './faces.ts';
import { freeFileName, isBundled } from './new-files.ts';

/** game.yaml with one more key. */
function gameFileWith(game: Game, path: Path, value: string | string[], problems: Problems): TextChange | undefined {
  const { file } = game.span;
  if (game.isLoneFile || isBundled(game) || !game.files.has(file)) {
    const hint = isBundled(game) ? 'make an editable copy first' : 'make a game of it first, under Game';
    return problems.error('edit-refused', undefined, `${game.name} has no game.yaml of your own to hold this`, {
      hint,
    });
  }
  const from = game.files.text(file, undefined, problems) ?? '';
  const document = parseDocument(from, game.span, problems);
  const wanted = document && withValue(document.root, path, draftOfPlain(value));
  if (!document || !wanted) return reportUnsafe(game.span, problems);
  const rewriter = new Rewriter(document.lines, from, new YamlText(false));
  return {
    name: file,
    from,
    to: spliced(
      from,
      rewriter.rewrite({ syntax: document.syntax, node: document.root, after: 0, inFlow: false }, wanted),
    ),
  };
}

/** The gallery's layouts for pieces of this size and shape, and a plain one that suits any. */
function templatesFor(game: Game, component: Component, side: SideRequest['side']): Map<string, string> {
  const columns = placeColumns(component);
  const fitting = LAYOUTS.filter(
    ({ piece }) =>
      [component.sizeName, formatSize(component.size)].includes(piece.size) && piece.kind === component.kind,
  );
  const adapted = fitting.flatMap((layout): [string, string][] => {
    const text = adapt(layout, columns)[side];
    return text ? [[layout.title, text]] : [];
  });
  return new Map([...adapted, ['Plain', plainTemplate(game, component, side)]]);
}

/** Each is drawn with the component's first row, and comes with the edits that would give it to the side. */
export async function firstLayouts(
  { game, overlay }: Edited,
  assets: Assets,
  { collection, side }: SideRequest,
  root: string | undefined,
): Promise<ReplyOf<'firstLayouts'>> {
  const problems = new Problems();
  const component = game?.components.find(({ key }) => key === collection);
  const row = component?.rows.find(({ broken }) => !broken);
  if (!game || !component || !row) return { layouts: [], problems: [] };
  if (baseOwning(game, component.span)) {
    problems.error('edit-refused', undefined, `\`${collection}\` belongs to the game that this one extends`, {
      hint: 'open that game to lay it out',
    });
  }
  const stem = `templates/${slugOf(collection.replaceAll('_', '-'), 'pieces')}${side === 'back' ? '-back' : ''}`;
  const name = freeFileName(game.files.folder, stem, '.hbs', [...overlay.keys()]);
  const gameFile = !problems.hasErrors && gameFileWith(game, ['components', collection, side], name, problems);
  const layouts = [];
  for (const [title, text] of gameFile ? templatesFor(game, component, side) : []) {
    const files = openFiles(game.files.folder, { root, overlay: new Map([...overlay, [name, Buffer.from(text)]]) });
    const tried = { ...component, back: undefined, front: { value: name, span: game.span } };
    const options = { ...faceOptionsOf(game, false), draft: { of: () => [], tolerate() {} } };
    const [piece] = await renderPieces(
      { ...game, files },
      assets,
      [{ component: tried, row, copies: 1 }],
      options,
      new Problems(),
    );
    if (piece && gameFile)
      layouts.push({
        title,
        svg: await cutOut(piece.front, piece, assets, { dpi: THUMBNAIL_DPI }),
        texts: [{ name, to: text }, gameFile],
      });
  }
  return { layouts, problems: problems.list };
}

/** A font is read just as a build would read it before it is put in `fonts`, under a name that nothing has. */
export async function addFont(game: Game, { name, base64 }: RequestOf<'addFont'>): Promise<ReplyOf<'addFont'>> {
  const problems = new Problems();
  const { folder } = game.files;
  const { name: stem, ext } = posix.parse(name);
  const file = freeFileName(
    folder,
    `fonts/${slugOf(stem, 'font')}`,
    /^\.(?:[ot]t[fc]|woff2?)$/i.test(ext) ? ext.toLowerCase() : '.ttf',
  );
  const bytes = Buffer.from(base64, 'base64');
  const files = openFiles(folder, { overlay: new Map([[file, bytes]]) });
  await ownSlots({ ...game, files, fonts: new Map([[stem, [{ value: file, span: game.span }]]]) }, problems);
  const reply = (more = {}): ReplyOf<'addFont'> => ({
    texts: [],
    problems: problems.list.map((problem) => ({ ...problem, message: problem.message.replace(file, () => name) })),
    ...more,
  });
  if (problems.hasErrors) return reply();
  const [first] = membersOf(await unpacked(bytes));
  const own =
    ((first && nameOf(first, NAME.widerFamily, NAME.family)) || stem).replace(/[^\p{L}\p{N}]+/gu, ' ').trim() ||
    'My font';
  const family = [...game.fonts.keys()].find((other) => other.toLowerCase() === own.toLowerCase()) ?? own;
  const others = (game.fonts.get(family) ?? []).map(({ value }) => value);
  if (others.some((other) => bytes.equals(game.files.bytes(other, undefined, new Problems()) ?? new Uint8Array())))
    return reply({ family });
  const gameFile = gameFileWith(game, ['fonts', family], others.length > 0 ? [...others, file] : file, problems);
  const isStored = gameFile && (await publish({ folder }, (add) => add(file, bytes), problems));
  return isStored ? reply({ family, texts: [gameFile] }) : reply();
}
