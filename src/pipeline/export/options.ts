import type { Problems } from '../../diagnostics/problems.ts';
import { nearest } from '../../diagnostics/suggest.ts';
import { joined } from '../../diagnostics/wording.ts';
import { INCH, type Micrometres, MM, type Size } from '../../units/length.ts';
import { PAPER_SIZES, parseSize } from '../../units/sizes.ts';
import type { ForceOption } from '../destination.ts';
import type { GameOptions } from '../open.ts';
import { bleedOption, choiceOption, dpiOption, type RenderOptions } from '../print-options.ts';
import { CUT_BLEED, type CutOptions, type CutSettings, cutSettings } from './cut/options.ts';
import { EXPORT_FORMATS, EXPORT_USES, type ExportFormat, SERVICE_KEYS, SERVICES, type Service } from './targets.ts';

export type { ExportFormat, Service };

const USUAL_BLEEDS: Partial<Record<ExportFormat, Micrometres>> = { pages: INCH / 8, cut: CUT_BLEED };
const [SMALLEST_PUNCHBOARD, LARGEST_PUNCHBOARD] = [50 * MM, 1_000 * MM];

/** Formats that people ask for by another name. */
const FORMAT_ADVICE = new Map([
  ['pdf', 'use `cutsheet build` for sheets to cut at home, or `export pages` for a print shop'],
  ['jpg', 'use `export png`'],
  ['jpeg', 'use `export png`'],
  ['excel', 'use `export xlsx`'],
  ...['svg', 'dxf', 'silhouette', 'cricut', 'laser'].map((name) => [name, 'use `export cut`'] as const),
  ['vtt', 'use `export pcio`, which VirtualTabletop opens'],
  ['virtualtabletop', 'use `export pcio`, which VirtualTabletop opens'],
  ['playingcards', 'use `export pcio`'],
  ['tgc', 'use `export png --for tgc`'],
  ['mpc', 'use `export png --for mpc`'],
  ['dtc', 'use `export pages --for dtc`'],
  ['factory', 'use `export pages --for factory`'],
]);

export interface ExportOptions extends GameOptions, RenderOptions, ForceOption, CutOptions {
  /** Default `out/<game>/<format>`. */
  readonly out?: string;
  /** For `png` and `pages`: a print service, whose sizes are used. `dtc` and `factory` are for `pages` alone. */
  readonly for?: Service['key'];
  /** For `png` (default 0), `pages` (default 1/8 in) and `cut` (default 1.5 mm): a length such as `3mm`. */
  readonly bleed?: string;
  /** For `pages` and `cut`: the most that pictures keep, or `full` for every pixel. Default 600, or 300 in CMYK. */
  readonly dpi?: number | string;
  /** For `dtc` and `factory`: the printer's CMYK profile, as a path or as the file's bytes. */
  readonly profile?: string | Uint8Array;
  /** For `factory`: the largest punchboard. Default `280x280mm`. */
  readonly punchboard?: string;
  /** For `png` and `pages`: packs the files into a ZIP archive. */
  readonly zip?: boolean;
  /** For `tts`: the web folder that the images will be uploaded to. */
  readonly baseUrl?: string;
  /** For all but spreadsheets: components, or `COMPONENT/ID` rows. */
  readonly only?: readonly string[];
  /** For an expansion: the base's pieces or rows too. */
  readonly withBase?: boolean;
}

export interface ExportSettings {
  readonly format: ExportFormat;
  readonly service?: Service;
  readonly bleed: Micrometres;
  readonly dpi?: number;
  readonly cut?: CutSettings;
  readonly punchboard?: Size;
  /** Ends in a slash. */
  readonly baseUrl?: string;
}

/** Options that cannot be read, or that the format would ignore, are reported and give nothing. */
export function exportSettings(typed: string, options: ExportOptions, problems: Problems): ExportSettings | undefined {
  const errorsBefore = problems.errorCount;
  const format = EXPORT_FORMATS.find((known) => known === typed.toLowerCase());
  if (!format) {
    const near = nearest(typed, EXPORT_FORMATS);
    const hint =
      FORMAT_ADVICE.get(typed.toLowerCase()) ??
      (near && `did you mean \`${near}\`?`) ??
      `name the format before the game, as in \`cutsheet export png my-game\`; use ${joined(EXPORT_FORMATS, 'or')}`;
    return problems.error('option-invalid', undefined, `there is no export format \`${typed}\``, { hint });
  }
  for (const { option, flag, formats } of EXPORT_USES) {
    if (options[option] === undefined || options[option] === false || formats.includes(format)) continue;
    problems.error('option-conflict', undefined, `\`${flag}\` does not apply to \`export ${format}\``, {
      hint: `leave it out; it is for ${joined(formats.map((name) => `\`export ${name}\``))}`,
    });
  }
  const key = choiceOption('--for', options.for, SERVICE_KEYS, problems);
  const service = SERVICES.find((known) => known.key === key);
  if (problems.errorCount === errorsBefore) checkService(service, format, options, problems);
  if (service?.products && options.bleed !== undefined) {
    problems.error('option-conflict', undefined, `\`--for ${key}\` sets the bleed, so \`--bleed\` cannot`, {
      hint: 'leave out one of them',
    });
  }
  const bleed = bleedOption(options.bleed, problems) ?? service?.bleed ?? USUAL_BLEEDS[format] ?? 0;
  const baseUrl = options.baseUrl === undefined ? undefined : baseUrlOption(options.baseUrl, problems);
  const dpi = dpiOption(options.dpi, problems);
  const punchboard = options.punchboard === undefined ? undefined : punchboardOption(options.punchboard, problems);
  const cut = format === 'cut' ? cutSettings(options, problems) : undefined;
  return problems.errorCount === errorsBefore ? { format, service, cut, bleed, dpi, punchboard, baseUrl } : undefined;
}

function checkService(
  service: Service | undefined,
  format: ExportFormat,
  options: ExportOptions,
  problems: Problems,
): void {
  if (service && !service.formats.includes(format)) {
    problems.error('option-conflict', undefined, `\`--for ${service.key}\` does not apply to \`export ${format}\``, {
      hint: `use \`export ${service.formats[0]} --for ${service.key}\``,
    });
  }
  for (const { option, flag, services } of EXPORT_USES) {
    if (!services || options[option] === undefined || (service && services.includes(service.key))) continue;
    const choices = joined(
      services.map((key) => `\`--for ${key}\``),
      'or',
    );
    problems.error('option-conflict', undefined, `\`${flag}\` needs ${choices}`, {
      hint: `add that, or leave \`${flag}\` out`,
    });
  }
}

function punchboardOption(typed: string, problems: Problems): Size | undefined {
  const size = parseSize(typed, PAPER_SIZES);
  const sides = size ? [size.width, size.height] : [0];
  if (sides.every((side) => side >= SMALLEST_PUNCHBOARD && side <= LARGEST_PUNCHBOARD)) return size;
  return problems.error('option-invalid', undefined, `\`--punchboard\` cannot be \`${typed}\``, {
    hint: `give its width and height, each from ${SMALLEST_PUNCHBOARD / MM} to ${LARGEST_PUNCHBOARD / MM} mm, such as \`200x280mm\``,
  });
}

function baseUrlOption(typed: string, problems: Problems): string | undefined {
  if (/^https?:\/\/[^?#]+$/i.test(typed) && URL.canParse(typed)) return new URL(typed).href.replace(/\/?$/, '/');
  return problems.error('option-invalid', undefined, `\`--base-url\` cannot be \`${typed}\``, {
    hint: 'give the address of the folder that will hold the images, such as `https://example.com/my-game/`',
  });
}
