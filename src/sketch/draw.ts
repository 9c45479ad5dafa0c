// A face for an editor. Unlike one for print, it is drawn even where its text does not fit.
import type { Problems } from '../diagnostics/problems.ts';
import type { Drawing } from '../drawing/drawing.ts';
import { type Finding, isError, reportFinding } from '../face/findings.ts';
import { findHidden } from '../face/inspect/hidden.ts';
import { findRisks } from '../face/inspect/overflow.ts';
import { paint } from '../face/lay-out.ts';
import { POINTS_PER_MM } from '../face/trim.ts';
import { variablesOf } from './colors.ts';
import type { Fault, Sketch } from './sketch.ts';
import { type DrawnElement, idOf, type Study } from './study.ts';
import { thingsOf } from './things.ts';

let count = 0;

/** Its faults are reported too, as `check` words them. */
export async function drawSketch(study: Study, problems: Problems): Promise<{ sketch: Sketch; drawing: Drawing }> {
  const {
    job,
    sitter,
    arrangement: { root, legibles, overflows },
  } = study;
  const { trim, bleed, face } = job;
  const { nodes, canvas, refused } = await paint(root, job);
  const findings = [
    ...overflows,
    ...(refused ? [refused] : findHidden(nodes, canvas, sitter.assets)),
    ...findRisks(legibles, trim),
  ];
  const things = thingsOf(study);
  const ids = new Set(things.map(({ id }) => id));
  const thingFor = (part: DrawnElement | undefined): string | undefined =>
    part && (ids.has(idOf(part.node)) ? idOf(part.node) : thingFor(part.parent));
  const elements = [...study.owners];
  const thingAt = (source: number | undefined): string | undefined =>
    thingFor(
      elements.findLast(
        ([{ id }]) => source !== undefined && id <= source && source <= (face.sources[id]?.lastId ?? id),
      )?.[1],
    );
  const faults = findings.map((finding): Fault => {
    reportFinding(
      finding,
      { sources: face.sources, trim, row: sitter.row, isBuiltIn: !study.isEditable(study.file) },
      problems,
    );
    const other = thingAt('other' in finding ? finding.other : undefined);
    return { thing: thingAt(finding.node) ?? '', other, isError: isError(finding), words: wordsFor(finding) };
  });
  const [width, height] = [trim.width / POINTS_PER_MM, trim.height / POINTS_PER_MM];
  return {
    sketch: {
      file: study.file,
      width,
      height,
      safeMargin: trim.safeMargin / POINTS_PER_MM,
      things,
      faults,
      variables: variablesOf(study),
    },
    drawing: { key: `sketch ${count++}`, width: trim.width, height: trim.height, bleed, nodes },
  };
}

const WORDS: Record<Finding['kind'], string> = {
  tall: 'is too tall for its box',
  wide: 'is too wide for its box',
  'off-piece': 'runs off the piece',
  overprinted: 'overlaps other text',
  covered: 'is covered by something',
  clipped: 'is cut off',
  masked: 'is faded away',
  colourless: 'has no colour',
  lost: 'is out of sight',
  'near-cut': 'is outside the safe zone',
  small: 'is too small to read',
  crowded: 'has too many shapes over it',
  refused: 'has a style that cannot be drawn',
};

function wordsFor(finding: Finding): string {
  const by =
    'amount' in finding ? `, by ${Math.max(0.1, Math.round((finding.amount / POINTS_PER_MM) * 10) / 10)} mm` : '';
  return WORDS[finding.kind] + by;
}
