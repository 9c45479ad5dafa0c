// What `export` can write. The command line checks its options against these lists, and the studio makes its menus from them.
import { type Micrometres, MM } from '../../units/length.ts';
import {
  DRIVE_THRU,
  DRIVE_THRU_BLEED,
  GAME_CRAFTER,
  GAME_CRAFTER_BLEED,
  PLAYING_CARDS,
  PLAYING_CARDS_BLEED,
  type Product,
} from './products.ts';

export const EXPORT_TARGETS = {
  png: { title: 'A picture of each face', about: 'PNG files at 300 dpi, as print services take them.' },
  pages: { title: 'A PDF with a face to a page', about: 'For a print shop, DriveThruCards or a factory.' },
  tts: { title: 'Tabletop Simulator', about: 'A saved object, with its sheets of faces and the rulebook.' },
  pcio: { title: 'PlayingCards.io or VirtualTabletop', about: 'One file that opens as a table, free in a browser.' },
  screentop: { title: 'Screentop.gg', about: 'Sheets of faces, and a list of what to type.' },
  cut: {
    title: 'A cutting machine',
    about: 'Marked sheets and cut lines for a Silhouette or a laser, and pictures for a Cricut.',
  },
  csv: { title: 'CSV files', about: 'The rows of each component and table.' },
  xlsx: { title: 'An Excel workbook', about: 'A sheet for each component and table.' },
} as const;

export type ExportFormat = keyof typeof EXPORT_TARGETS;
export const EXPORT_FORMATS = Object.keys(EXPORT_TARGETS) as ExportFormat[];

/** It holds drawn pieces, where a spreadsheet holds rows. */
export function isOfFaces(format: ExportFormat): format is Exclude<ExportFormat, 'csv' | 'xlsx'> {
  return format !== 'csv' && format !== 'xlsx';
}

export const SERVICE_KEYS = ['tgc', 'mpc', 'dtc', 'factory'] as const;

export interface PressNeeds {
  readonly standard: 'PDF/X-1a:2003' | 'PDF/X-4';
  /** The bundled profile, which `--profile` replaces. */
  readonly profile: 'swop' | 'fogra';
  /** As a percentage, with any profile. */
  readonly mostInk?: number;
}

export interface Service {
  readonly key: (typeof SERVICE_KEYS)[number];
  readonly name: string;
  readonly formats: readonly ExportFormat[];
  readonly bleed: Micrometres;
  /** Absent where it makes any size. It then takes any bleed too. */
  readonly products?: readonly Product[];
  readonly takesOnlyCards?: boolean;
  /** In one order. */
  readonly mostCards?: number;
  /** Set where it wants CMYK. */
  readonly press?: PressNeeds;
}

export const SERVICES: readonly Service[] = [
  {
    key: 'tgc',
    name: 'The Game Crafter',
    formats: ['png', 'pages'],
    bleed: GAME_CRAFTER_BLEED,
    products: GAME_CRAFTER,
  },
  {
    key: 'mpc',
    name: 'MakePlayingCards',
    formats: ['png', 'pages'],
    bleed: PLAYING_CARDS_BLEED,
    products: PLAYING_CARDS,
    mostCards: 612,
  },
  {
    key: 'dtc',
    name: 'DriveThruCards',
    formats: ['pages'],
    bleed: DRIVE_THRU_BLEED,
    products: DRIVE_THRU,
    takesOnlyCards: true,
    press: { standard: 'PDF/X-1a:2003', profile: 'swop', mostInk: 240 },
  },
  {
    key: 'factory',
    name: 'A factory',
    formats: ['pages'],
    bleed: 3 * MM,
    press: { standard: 'PDF/X-4', profile: 'fogra' },
  },
];

export const CUTTERS = {
  silhouette: 'Silhouette, with three marks',
  'silhouette-4': 'Silhouette, with four marks',
  cricut: 'Cricut',
  laser: 'A laser, with no marks',
} as const;

export type Cutter = keyof typeof CUTTERS;
export const CUTTER_KEYS = Object.keys(CUTTERS) as Cutter[];

export interface ExportUse {
  readonly option:
    | 'for'
    | 'bleed'
    | 'dpi'
    | 'profile'
    | 'punchboard'
    | 'zip'
    | 'baseUrl'
    | 'only'
    | 'cutter'
    | 'paper'
    | 'backs'
    | 'backOffset';
  readonly flag: string;
  readonly formats: readonly ExportFormat[];
  /** Set where it is only for these choices of `--for`. */
  readonly services?: readonly Service['key'][];
  /** With this, the studio offers a box to type it in. An option that takes a path must not have one. */
  readonly box?: { readonly label: string; readonly example: string };
}

/** The formats that each option applies to. */
export const EXPORT_USES: readonly ExportUse[] = [
  { option: 'for', flag: '--for', formats: ['png', 'pages'] },
  { option: 'bleed', flag: '--bleed', formats: ['png', 'pages', 'cut'], box: { label: 'Bleed', example: '3mm' } },
  { option: 'dpi', flag: '--dpi', formats: ['pages', 'cut'], box: { label: 'Most dots to the inch', example: '600' } },
  { option: 'profile', flag: '--profile', formats: ['pages'], services: ['dtc', 'factory'] },
  {
    option: 'punchboard',
    flag: '--punchboard',
    formats: ['pages'],
    services: ['factory'],
    box: { label: 'Largest punchboard', example: '280x280mm' },
  },
  { option: 'zip', flag: '--zip', formats: ['png', 'pages'] },
  {
    option: 'baseUrl',
    flag: '--base-url',
    formats: ['tts'],
    box: { label: 'Web folder for the pictures, to play online', example: 'https://example.com/my-game/' },
  },
  { option: 'cutter', flag: '--cutter', formats: ['cut'] },
  { option: 'paper', flag: '--paper', formats: ['cut'] },
  { option: 'backs', flag: '--backs', formats: ['cut'] },
  { option: 'backOffset', flag: '--back-offset', formats: ['cut'] },
  { option: 'only', flag: '--only', formats: EXPORT_FORMATS.filter(isOfFaces) },
];
