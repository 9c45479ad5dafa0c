// The library's way to the layout editor: one side of a component as things, and edits to them.
import { loadAssets } from '../assets/load.ts';
import { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import type { Game } from '../game/game.ts';
import { drawSketch } from '../sketch/draw.ts';
import { editStudy } from '../sketch/edit.ts';
import type { LayoutEdit, Sketch } from '../sketch/sketch.ts';
import { Study } from '../sketch/study.ts';
import { decode, encode } from '../source/encoding.ts';
import { commitChanges } from './edit/commit.ts';
import { rowNamed } from './edit/plan.ts';
import { type GameOptions, withGame } from './open.ts';
import type { Result, Written } from './result.ts';

export interface LayoutOptions extends GameOptions {
  readonly component: string;
  /** `front`, unless given. */
  readonly side?: 'front' | 'back';
  /** The id or name of the row to measure on. The first, unless given. */
  readonly row?: string;
  /** Says what the face would be, but saves nothing. */
  readonly dryRun?: boolean;
}

export interface LayoutResult extends Result, Written {
  /** The face after the edits. Its faults are among the diagnostics too, as warnings. */
  readonly sketch?: Sketch;
}

export async function editLayout(
  path: string | undefined,
  edits: readonly LayoutEdit[],
  options: LayoutOptions,
): Promise<LayoutResult> {
  const result = await withGame(path, options, async (game, problems) => {
    const study = await studyOf(game, options, problems);
    const edited = study && editStudy(study, edits, problems);
    if (!edited) return undefined;
    const findings = new Problems();
    const { sketch } = await drawSketch(edited.study, findings);
    for (const finding of findings.list) problems.add({ ...finding, severity: 'warning' });
    const changes = [...edited.texts].map(([name, text]) => {
      const before = game.files.bytes(name, undefined, problems) ?? new Uint8Array();
      const kept = encode({ ...decode(before), text });
      return {
        name,
        path: game.files.absolutePath(name),
        before,
        after: decode(kept).text === text ? kept : Buffer.from(text),
      };
    });
    const isSaved = !options.dryRun && !problems.hasErrors && (await commitChanges(changes, problems));
    return { sketch, files: isSaved ? changes.map((change) => change.path) : [] };
  });
  return { files: [], ...result };
}

async function studyOf(
  game: Game,
  { component: key, side = 'front', row: id }: LayoutOptions,
  problems: Problems,
): Promise<Study | undefined> {
  const component = game.components.find((other) => other.key === key);
  if (!component) {
    const hint = didYouMean(
      key,
      game.components.map((other) => other.key),
    );
    return problems.error('option-invalid', undefined, `the game has no component called \`${key}\``, { hint });
  }
  const row = id === undefined ? component.rows[0] : rowNamed(component, id, problems);
  const assets = await loadAssets(game, problems);
  const study = row && component[side] && Study.of({ game, assets, component, row, side }, new Map(), problems);
  if (study || problems.hasErrors) return study;
  return problems.error('option-invalid', undefined, `\`${key}\` has no ${row ? `template for its ${side}` : 'rows'}`, {
    hint: row ? `name a .hbs file under \`${side}:\`` : 'add a row first',
  });
}
