import type { Problems } from '../../diagnostics/problems.ts';
import { counted } from '../../diagnostics/wording.ts';
import type { Component } from '../../game/game.ts';
import { type AddressOf, isCard, layOut, type RoomLayout } from '../../output/pcio/widgets.ts';
import type { PixelSize } from '../../output/table/sheets.ts';
import type { VirtualTable } from '../../output/table/table.ts';
import { hashOf } from '../../source/hash.ts';
import { formatSize, INCH, MM } from '../../units/length.ts';
import { Archive } from './archive.ts';
import type { ExportJob } from './job.ts';
import { FileNames } from './names.ts';
import { layVirtualTable } from './table/lay.ts';
import { frontOf, otherSideOf, TablePictures } from './table/pictures.ts';

/** Sharp when a card is enlarged threefold. */
const DPI = 200;
/** As wide as the table, and under the importer's 10 MiB whatever the picture holds. */
const LONGEST_SIDE = 1600;
/** Pixels to a millimetre. Below it a poker card is under 45 pixels wide. */
const SMALLEST_FAIR_SCALE = 0.7;

/** One file that opens as a laid table at playingcards.io and in VirtualTabletop. */
export async function exportPcio(job: ExportJob, problems: Problems): Promise<void> {
  const file = `${new FileNames().claim(job.title.slug)}.pcio`;
  const table = job.mayWrite([file]) && (await layVirtualTable(job, problems));
  const layout = table && fitted(table, job, problems);
  if (!table || !layout) return;
  const archive = new Archive(file, () => job.open(file), { isWhole: true });
  const written = new Set<string>();
  // A name tells nothing, since any player's browser shows it for a card that is face down.
  const keep = (bytes: Uint8Array, extension: string): string => {
    const name = `userassets/${hashOf(bytes).slice(0, 16)}.${extension}`;
    if (!written.has(name)) archive.add(name, bytes);
    written.add(name);
    return `package://${name}`;
  };
  const pictures = new TablePictures(job, keep, problems);
  const hidden = new Set(
    table.stacks.flatMap(({ role, isFaceDown, component }) => (role === 'deck' || isFaceDown ? [component] : [])),
  );
  const addressOf: AddressOf = (design, side) => {
    const { component } = design;
    const back = hidden.has(component) ? pictures.backOf(design) : otherSideOf(design);
    const kind = isCard(component) || component.shape === 'rectangle' ? 'jpeg' : 'cut';
    return pictures.single(side === 'front' ? frontOf(design) : back, pixelsOf(component), kind).address;
  };
  // Asking for a picture is what plans it.
  layout.widgets(addressOf);
  await pictures.draw();
  archive.add('widgets.json', JSON.stringify(layout.widgets(addressOf)));
  archive.close();
}

function pixelsOf({ size: { width, height } }: Component): PixelSize {
  const scale = Math.min(DPI / INCH, LONGEST_SIDE / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** Names the component that takes the most room, where the table is too full. */
function fitted(table: VirtualTable, { assets }: ExportJob, problems: Problems): RoomLayout | undefined {
  const layout = layOut(table, assets.credits());
  if (layout && layout.scale >= SMALLEST_FAIR_SCALE) return layout;
  const rooms = new Map<Component, { stacks: number; room: number }>();
  for (const { component } of [...table.stacks, ...table.dice]) {
    const stacks = (rooms.get(component)?.stacks ?? 0) + 1;
    // Where nothing fits at any scale, it is the number of stacks that tells.
    rooms.set(component, { stacks, room: stacks * (layout ? component.size.width * component.size.height : 1) });
  }
  const [largest] = [...rooms].sort(([, a], [, b]) => b.room - a.room);
  if (!largest) return layout;
  const [{ key, span, size }, { stacks }] = largest;
  const details = {
    notes: [`\`${key}\` takes the most room: ${counted(stacks, 'stack')} of ${formatSize(size)}`],
    hint: 'gather its rows into fewer stacks with `piles`, or export part of the game with `--only`',
  };
  if (!layout) return problems.error('export-crowded', span, 'the pieces do not fit on the table', details);
  const pixels = Math.round((layout.scale * size.width) / MM);
  problems.warning(
    'export-crowded',
    span,
    `to fit the table, all pieces are small: \`${key}\` is ${pixels} of its 1600 pixels wide`,
    details,
  );
  return layout;
}
