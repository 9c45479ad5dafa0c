// What the exports in CMYK share: the profile, the warning of colours that shift, and writing a file.
import { existsSync, statSync } from 'node:fs';
import type { Span } from '../../diagnostics/diagnostic.ts';
import { LIMITS, reportLimit } from '../../diagnostics/limits.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import { counted } from '../../diagnostics/wording.ts';
import type { Page } from '../../drawing/document.ts';
import type { DrawNode } from '../../drawing/drawing.ts';
import { bundledProfile, PROFILES, type Press, profileFault } from '../../output/press/press.ts';
import { Separation } from '../../output/press/separation.ts';
import { shiftsIn } from '../../output/press/shifts.ts';
import { streamPressPdf } from '../../output/press/write.ts';
import { readUpTo } from '../../source/disk.ts';
import type { ExportJob } from './job.ts';
import type { PressNeeds } from './targets.ts';

export type PressJob = ExportJob & { readonly press: Press };

/** What presses ask for, and can show. */
const PRESS_DPI = 300;
const MOST_COLORS_NAMED = 6;
const PROFILE_HINT = 'ask your printer for the `.icc` file of their press, or leave `--profile` out';
/** All four inks at once: no limit but the profile's own. */
const ANY_INK = 400;

/** `own` is the printer's profile, or its path. */
export async function openPress(
  { standard, profile: name, mostInk }: PressNeeds,
  own: string | Uint8Array | undefined,
  problems: Problems,
): Promise<Press | undefined> {
  const subject = typeof own === 'string' ? `\`--profile\` names \`${own}\`, which` : 'the profile';
  const refuse = (reason: string): undefined =>
    problems.error('option-invalid', undefined, `${subject} ${reason}`, { hint: PROFILE_HINT });
  const profile = typeof own === 'string' ? readProfile(own, refuse, problems) : (own ?? bundledProfile(name));
  if (!profile) return undefined;
  const fault = profileFault(profile);
  if (fault) return refuse(fault);
  const bundled = own === undefined ? PROFILES[name] : undefined;
  const separation = await Separation.open(profile, mostInk ?? bundled?.mostInk ?? ANY_INK);
  if (!separation) return refuse('is damaged, or cannot turn colours into inks');
  return { standard, profile, separation, condition: bundled?.condition };
}

function readProfile(path: string, refuse: (reason: string) => undefined, problems: Problems): Uint8Array | undefined {
  if (!existsSync(path)) return refuse('does not exist');
  try {
    if (!statSync(path).isFile()) return refuse('is not a file');
    const bytes = readUpTo(path, LIMITS.fileBytes.most);
    return bytes ?? reportLimit(problems, 'fileBytes', undefined, `\`${path}\``, PROFILE_HINT);
  } catch {
    return refuse('cannot be read');
  }
}

export function warnOfShifts(
  { separation }: Press,
  { key, span }: { readonly key: string; readonly span?: Span },
  nodes: readonly DrawNode[],
  problems: Problems,
): void {
  const shifts = shiftsIn(nodes, separation);
  if (shifts.length === 0) return;
  const notes = shifts.slice(0, MOST_COLORS_NAMED).map(({ color, printed }) => `${color} prints as about ${printed}`);
  const rest = shifts.length - notes.length;
  problems.warning('export-colour', span, `ink cannot match ${counted(shifts.length, 'colour')} of \`${key}\``, {
    notes: rest > 0 ? [...notes, `and ${rest} more`] : notes,
    hint: 'use the printed colour, or a duller one; the studio’s Print view shows a soft proof',
  });
}

export async function writePressFile(
  job: PressJob,
  file: string,
  title: string,
  pages: readonly Page[],
  problems: Problems,
): Promise<void> {
  if (problems.hasErrors) return;
  const { game, assets, press, settings } = job;
  await streamPressPdf({ title, author: game.designer, pages }, assets, job.open(file), problems, {
    press,
    dpi: settings.dpi ?? PRESS_DPI,
    onProgress: (done, total) => job.onProgress?.({ step: `writing ${file}`, done, total }),
  });
}
