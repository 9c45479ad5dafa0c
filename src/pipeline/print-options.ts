import type { Problems } from '../diagnostics/problems.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import type { Game } from '../game/game.ts';
import { formatLength, type Micrometres, MM, parseLength } from '../units/length.ts';
import {
  A4,
  BACK_MODES,
  type BackMode,
  DPI_HINT,
  INK_MODES,
  type InkMode,
  type Paper,
  type PrintSettings,
  parseDpi,
  parsePaper,
  SHEET_DPI,
} from '../units/print-settings.ts';
import { PAPER_SIZES } from '../units/sizes.ts';
import type { OnProgress } from './progress.ts';

/** As on the command line. Where one is left out, the game's `print:` block decides, then the default. */
export interface PrintOptions {
  /** `a4` (the default), `letter`, `a3`, `legal`, or dimensions such as `200x280mm`. */
  readonly paper?: string;
  /** Default `duplex-long`. */
  readonly backs?: BackMode;
  /** Such as `1.5mm,-2mm`: back pages move right and down, as seen on that page. */
  readonly backOffset?: string;
  /** A length such as `3mm`. Default 0: neighbours share their cuts. */
  readonly bleed?: string;
  /** Default `full`. */
  readonly ink?: InkMode;
  /** The most that pictures keep: 72 to 2400, or `full` for every pixel. Default 600. */
  readonly dpi?: number | string;
}

export interface RenderOptions {
  /** `false` makes every face and picture afresh. The result is the same. */
  readonly cache?: boolean;
  readonly onProgress?: OnProgress;
}

export interface KitOptions extends PrintOptions, RenderOptions {
  /** Prints in spite of faults in single faces, with each marked on its piece, and stamps the kit as a draft. */
  readonly draft?: boolean;
  /** Components, `COMPONENT/ID` rows, or formulas that give rows. */
  readonly only?: readonly string[];
  readonly oneEach?: boolean;
  /** For an expansion: the base's pieces and rulebooks too. */
  readonly withBase?: boolean;
  /** The path of an earlier build's manifest.json. */
  readonly changedSince?: string;
  /** With `changedSince`: leaves out the pieces that differ only in `@number` or `@total`. */
  readonly skipRenumbered?: boolean;
}

export function isPartial({ only, oneEach, changedSince }: KitOptions): boolean {
  return only !== undefined || oneEach === true || changedSince !== undefined;
}

/** Where a build goes below the whole kit's folder, so that the whole kit stays as it is. */
export function subfolderFor(options: KitOptions): string[] {
  return options.draft ? ['draft'] : isPartial(options) ? ['reprint'] : [];
}

const WIDEST_ADJUSTMENT = 25 * MM;

/** What a game is printed with where no option is given. */
export function defaultSettings({
  paper = A4,
  backs = 'duplex-long',
  bleed = 0,
  ink = 'full',
  dpi = SHEET_DPI,
}: Game['print']): PrintSettings {
  return { paper, backs, backOffset: { x: 0, y: 0 }, bleed, ink, dpi };
}

/** Options that cannot be read are reported, and give nothing. */
export function printSettings(
  options: PrintOptions,
  print: Game['print'],
  problems: Problems,
): PrintSettings | undefined {
  const defaults = defaultSettings(print);
  const errorsBefore = problems.errorCount;
  const settings: PrintSettings = {
    paper: paperOption(options.paper, problems) ?? defaults.paper,
    backs: choiceOption('--backs', options.backs, BACK_MODES, problems) ?? defaults.backs,
    backOffset: offsetOption(options.backOffset, problems) ?? defaults.backOffset,
    bleed: bleedOption(options.bleed, problems) ?? defaults.bleed,
    ink: choiceOption('--ink', options.ink, INK_MODES, problems) ?? defaults.ink,
    dpi: dpiOption(options.dpi, problems) ?? defaults.dpi,
  };
  if ((settings.backOffset.x !== 0 || settings.backOffset.y !== 0) && !settings.backs.startsWith('duplex')) {
    problems.error(
      'option-conflict',
      undefined,
      `\`--back-offset\` moves back pages, and \`--backs ${settings.backs}\` prints none`,
      {
        hint: 'leave out `--back-offset`, or use `--backs duplex-long` or `duplex-short`',
      },
    );
  }
  return problems.errorCount === errorsBefore ? settings : undefined;
}

/** Each of these gives nothing for an option that is absent, or wrong and reported. */
export function paperOption(typed: string | undefined, problems: Problems): Paper | undefined {
  if (typed === undefined) return undefined;
  const names = [...PAPER_SIZES.keys()];
  const hint = didYouMean(typed, names, `use ${names.join(', ')}, or a size from 50 to 2000 mm such as 200x280mm`);
  return parsePaper(typed) ?? reportInvalid('--paper', typed, hint, problems);
}

export function choiceOption<Choice extends string>(
  flag: string,
  typed: string | undefined,
  choices: readonly Choice[],
  problems: Problems,
): Choice | undefined {
  if (typed === undefined) return undefined;
  const choice = choices.find((known) => known === typed.toLowerCase());
  return choice ?? reportInvalid(flag, typed, didYouMean(typed, choices), problems);
}

export function bleedOption(typed: string | undefined, problems: Problems): Micrometres | undefined {
  if (typed === undefined) return undefined;
  const bleed = parseLength(typed);
  if (bleed !== undefined && bleed >= 0 && bleed <= WIDEST_ADJUSTMENT) return bleed;
  const hint = `give a length with its unit, from 0 to ${formatLength(WIDEST_ADJUSTMENT)}, such as \`3mm\` or \`1/8in\``;
  return reportInvalid('--bleed', typed, hint, problems);
}

export function dpiOption(typed: number | string | undefined, problems: Problems): number | undefined {
  if (typed === undefined) return undefined;
  return parseDpi(String(typed)) ?? reportInvalid('--dpi', String(typed), DPI_HINT, problems);
}

export function offsetOption(typed: string | undefined, problems: Problems): PrintSettings['backOffset'] | undefined {
  if (typed === undefined) return undefined;
  const lengths = typed.split(',').map((part) => parseLength(part));
  const [x, y] = lengths;
  const isPair = lengths.length === 2 && x !== undefined && y !== undefined;
  if (isPair && Math.max(Math.abs(x), Math.abs(y)) <= WIDEST_ADJUSTMENT) return { x, y };
  const hint = `give two lengths of up to ${formatLength(WIDEST_ADJUSTMENT)}, such as \`--back-offset=1.5mm,-2mm\`; \`cutsheet calibrate\` measures them`;
  return reportInvalid('--back-offset', typed, hint, problems);
}

function reportInvalid(flag: string, typed: string, hint: string | undefined, problems: Problems): undefined {
  problems.error('option-invalid', undefined, `\`${flag}\` cannot be \`${typed}\``, { hint });
}
