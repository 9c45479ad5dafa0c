// The table as a game left it, drawn with the game's own faces.
import type { Assets } from '../../assets/assets.ts';
import { Problems } from '../../diagnostics/problems.ts';
import { type Cells, cellBox } from '../../drawing/cells.ts';
import type { Box, Drawing, DrawNode } from '../../drawing/drawing.ts';
import { boxOf, centreOf, grown, rectanglePath, rotation, stampInside, translation } from '../../drawing/geometry.ts';
import { renderPieces } from '../../face/pieces.ts';
import { cellsOf } from '../../game/board-grid.ts';
import type { Game } from '../../game/game.ts';
import { outlineOf } from '../../impose/art/shape.ts';
import type { PieceOnTable, SpaceOnTable, TableView, ZoneOnTable } from '../../play/report/report.ts';
import { countersIn, zoneName } from '../../play/report/wording.ts';
import { hashOf } from '../../source/hash.ts';
import { type LineStyle, textLine } from '../../text/label.ts';
import { toPoints } from '../../units/length.ts';

/** Pieces are drawn at their true size, in points, on a table this wide. */
const WIDTH = 1500;
const GAP = 24;
const CAPTION = 32;
const TALLEST_LAYOUT = 1000;
const PLAIN_CELL = 110;
const MOST_FANNED = 12;
/** The share of a piece that shows from under the next. */
const FANNED_SHARE = 0.6;
const [INK, SOFT_INK, LINE, FELT, ALARM] = ['#1b2030', '#5b6377', '#9aa1b4', '#f2f3f7', '#c0263a'];

type Block = Pick<Drawing, 'width' | 'height' | 'nodes'>;
type Layout = NonNullable<ZoneOnTable['layout']>;

export async function drawTable(game: Game, assets: Assets, view: TableView, stuckSeat?: number): Promise<Drawing> {
  const painter = new TablePainter(game, assets, await facesOf(game, assets, view));
  const bands = [{ seat: undefined, counters: view.counters }, ...view.players].map(({ seat, counters }) => {
    const isStuck = seat !== undefined && seat === stuckSeat;
    const title = seat === undefined ? 'The table' : `Player ${seat}${isStuck ? ', who is stuck' : ''}`;
    const zones = view.zones.filter((zone) => zone.seat === seat);
    return painter.band(title, isStuck ? ALARM : INK, countersIn(counters), zones);
  });
  const table = flowed(bands, WIDTH, GAP / 2);
  const paper: DrawNode = { kind: 'path', d: rectanglePath(boxOf(table)), fill: '#ffffff' };
  return { ...table, key: hashOf(JSON.stringify(view), `${stuckSeat}`), nodes: [paper, ...table.nodes] };
}

interface CutFaces {
  readonly front: Drawing;
  readonly back?: Drawing;
}

/** By `COMPONENT/ID`, and a board also by its component's key. A face with a fault is left out: that is for `check` to tell. */
async function facesOf(game: Game, assets: Assets, { zones }: TableView): Promise<Map<string, CutFaces>> {
  const spaces = zones.flatMap(({ layout }) => layout?.spaces ?? []);
  const ids = new Set([
    ...zones.flatMap((zone) => shownOf(zone).map(({ id }) => id)),
    ...spaces.flatMap(({ pieces, markers }) => [...pieces.slice(0, MOST_FANNED).map(({ id }) => id), ...markers]),
  ]);
  const boards = new Set(zones.map(({ layout }) => layout?.board));
  const wanted = game.components.flatMap((component) =>
    component.rows
      .filter(({ id }, index) => ids.has(`${component.key}/${id}`) || (index === 0 && boards.has(component.key)))
      .map((row) => ({ component, row, copies: 1 })),
  );
  const faces = new Map<string, CutFaces>();
  const options = { bleed: 0, ink: 'full', cache: false } as const;
  for (const { component, row, front, back } of await renderPieces(game, assets, wanted, options, new Problems())) {
    const cut = ({ key, width, height, nodes }: Drawing, isBack: boolean): Drawing => {
      const d = outlineOf(component, 0, isBack);
      const edge: DrawNode = { kind: 'path', d, stroke: { paint: LINE, width: 1 } };
      return { key: hashOf(key, d), width, height, nodes: [{ kind: 'group', clip: { d }, children: nodes }, edge] };
    };
    const drawn = { front: cut(front.drawing, false), back: back && cut(back.drawing, true) };
    faces.set(`${component.key}/${row.id}`, drawn);
    if (row === component.rows[0]) faces.set(component.key, drawn);
  }
  return faces;
}

/** Of a face-down pile, only its top. */
function shownOf({ pieces, seen }: ZoneOnTable): readonly PieceOnTable[] {
  return pieces.slice(0, seen === 'nobody' ? 1 : MOST_FANNED);
}

class TablePainter {
  constructor(
    private readonly game: Game,
    private readonly assets: Assets,
    private readonly faces: ReadonlyMap<string, CutFaces>,
  ) {}

  band(title: string, color: string, counters: readonly string[], zones: readonly ZoneOnTable[]): Block {
    const room = WIDTH - 2 * GAP;
    const empty = zones.filter(({ layout, pieces }) => !layout && pieces.length === 0);
    const notes = [...counters, ...empty.map((zone) => `${zoneName(zone)}: empty`)];
    const heading = [
      this.#words(title, { size: 26, weight: 700, color }),
      ...notes.map((note) => this.#words(note, { size: 20, color: SOFT_INK })),
    ];
    const blocks = zones.filter((zone) => !empty.includes(zone)).map((zone) => this.#zone(zone, room));
    const parts = [flowed(heading, room, GAP, 0), ...(blocks.length > 0 ? [flowed(blocks, room, GAP)] : [])];
    const inside = flowed(parts, 0, GAP / 2);
    const box = { x: 0, y: 0, width: WIDTH, height: inside.height + 1.5 * GAP };
    const ground: DrawNode = { kind: 'path', d: rectanglePath(box, 14), fill: FELT };
    return { ...box, nodes: [ground, moved(inside, GAP, GAP / 2)] };
  }

  #words(text: string, style: LineStyle): Block {
    const line = { ...style, y: 0.75 * CAPTION, maxWidth: WIDTH - 2 * GAP };
    return { ...textLine(this.assets.fonts, text, line), height: CAPTION };
  }

  #zone(zone: ZoneOnTable, room: number): Block {
    const { layout, pieces, seen } = zone;
    const caption = this.#words(`${zoneName(zone)}${layout ? '' : `: ${pieces.length}`}`, { size: 20, weight: 600 });
    const shown = shownOf(zone).map((piece) => this.#face(piece, seen === 'nobody'));
    return flowed([caption, layout ? this.#layout(layout, room) : fanned(shown.reverse(), room)], 0, 2);
  }

  /** What is not printed, such as a die from another game, is a plate with its name. */
  #face({ id, name }: Pick<PieceOnTable, 'id' | 'name'>, isFaceDown = false): Drawing {
    const { front, back } = this.faces.get(id) ?? {};
    const face = (isFaceDown && back) || front;
    if (face) return face;
    const { nodes, width } = textLine(this.assets.fonts, name, { size: 20, x: 12, y: 31, maxWidth: 220 });
    const box = { x: 0, y: 0, width: width + 24, height: 48 };
    const plate: DrawNode = {
      kind: 'path',
      d: rectanglePath(box, 8),
      fill: '#ffffff',
      stroke: { paint: LINE, width: 1 },
    };
    return { key: hashOf('plate', name), width: box.width, height: box.height, nodes: [plate, ...nodes] };
  }

  #layout({ board, columns, rows, isGrid, spaces }: Layout, room: number): Block {
    const face = board === undefined ? undefined : this.faces.get(board)?.front;
    const grid = face && this.game.components.find(({ key }) => key === board)?.grid;
    // A track is wrapped like lines of text.
    const across = isGrid ? columns : Math.min(columns, Math.floor(room / PLAIN_CELL));
    const down = isGrid ? rows : Math.ceil(columns / across);
    const first = { x: 0, y: 0, width: PLAIN_CELL, height: PLAIN_CELL };
    const cells: Cells = grid ? cellsOf(grid, toPoints) : { columns: across, rows: down, first };
    const { width, height } = (grid && face) || { width: across * PLAIN_CELL, height: down * PLAIN_CELL };
    const nodes = spaces.flatMap((space, index) => {
      const [column, row] = isGrid
        ? [space.column, space.row]
        : [1 + (index % across), down - Math.floor(index / across)];
      const box = cellBox(cells, column, row);
      return grid ? this.#contents(space, box) : this.#plainSpace(space, box);
    });
    const whole = { key: hashOf(JSON.stringify([board, spaces])), width, height };
    const scale = Math.min(1, room / width, TALLEST_LAYOUT / height);
    const size = { width: width * scale, height: height * scale };
    const ground = grid && face ? face.nodes : [];
    return { ...size, nodes: [stampInside({ ...whole, nodes: [...ground, ...nodes] }, boxOf(size))] };
  }

  #plainSpace(space: SpaceOnTable, box: Box): DrawNode[] {
    const line = { size: 15, color: SOFT_INK, x: box.x + 6, y: box.y + 17, maxWidth: box.width - 12 };
    return [
      { kind: 'path', d: rectanglePath(box), fill: '#ffffff', stroke: { paint: LINE, width: 1 } },
      ...textLine(this.assets.fonts, space.name, line).nodes,
      ...this.#contents(space, { x: box.x + 4, y: box.y + 22, width: box.width - 8, height: box.height - 26 }),
    ];
  }

  /** Pieces that share a space overlap, and markers stand in a row on top. */
  #contents({ pieces, markers }: SpaceOnTable, box: Box): DrawNode[] {
    const shown = pieces.slice(0, MOST_FANNED).reverse();
    const spread = shown.length > 1 ? 0.3 : 0;
    const laid = shown.map((piece, index): DrawNode => {
      const along = (spread * index) / Math.max(1, shown.length - 1);
      const [width, height] = [box.width * (1 - spread), box.height * (1 - spread)];
      const place = grown({ x: box.x + along * box.width, y: box.y + along * box.height, width, height }, -1);
      const transform = rotation(90 * piece.facing, centreOf(place));
      return { kind: 'group', transform, children: [stampInside(this.#face(piece), place)] };
    });
    const width = box.width / Math.max(2, markers.length);
    const left = box.x + (box.width - width * markers.length) / 2;
    const standing = markers.map((id, index) => {
      const place = { x: left + index * width, y: box.y + 0.2 * box.height, width, height: 0.6 * box.height };
      return stampInside(this.#face({ id, name: id.slice(id.indexOf('/') + 1) }), place);
    });
    return [...laid, ...standing];
  }
}

function moved({ nodes }: Block, x: number, y: number): DrawNode {
  return { kind: 'group', transform: translation(x, y), children: nodes };
}

/** Left to right, starting a new line where the next would not fit in `room`. */
function flowed(blocks: readonly Block[], room: number, gap: number, lineGap = gap): Block {
  let [x, y, width, height] = [0, 0, 0, 0];
  const nodes = blocks.map((block) => {
    if (x > 0 && x + block.width > room) [x, y] = [0, height + lineGap];
    const node = moved(block, x, y);
    [width, height] = [Math.max(width, x + block.width), Math.max(height, y + block.height)];
    x += block.width + gap;
    return node;
  });
  return { width, height, nodes };
}

function fanned(faces: readonly Drawing[], room: number): Block {
  const widest = Math.max(...faces.map(({ width }) => width));
  const scale = Math.min(1, room / 2 / widest);
  const step = Math.min(FANNED_SHARE * widest * scale, (room - widest * scale) / faces.length);
  const boxes = faces.map((face, at) => ({
    x: at * step,
    y: 0,
    width: face.width * scale,
    height: face.height * scale,
  }));
  return {
    width: Math.max(...boxes.map(({ x, width }) => x + width)),
    height: Math.max(...boxes.map(({ height }) => height)),
    nodes: faces.map((face, index) => stampInside(face, boxes[index] as Box)),
  };
}
