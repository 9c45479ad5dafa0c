// What the start page and the gallery of layouts say to the server: `POST /api/NAME`, as in `api.ts`.
import type { Part } from '../pipeline/gallery/parts.ts';
import type { Problem } from './api.ts';

export interface KnownGame {
  readonly path: string;
  readonly name: string;
}

export interface Home {
  /** Where a new game's folder is made. */
  readonly folder: string;
  /** Those opened lately, then those in that folder. */
  readonly games: readonly KnownGame[];
  readonly bundled: readonly { readonly key: string; readonly name: string; readonly tagline?: string }[];
}

/** The rows that the gallery shows: a component's, else those of the files in a tray, else each layout's samples. */
export interface RowSource {
  /** The page's own name for the files that it has brought. */
  readonly tray: string;
  readonly component?: string;
  readonly gameName: string;
  /** The designer's choices of where columns go. */
  readonly parts: Readonly<Record<string, Part>>;
  readonly worksheet?: string;
  readonly encoding?: string;
  readonly header?: string;
}

export interface LayoutInfo {
  readonly key: string;
  readonly title: string;
  readonly isBoard: boolean;
  /** What a component made with it would be called. */
  readonly noun: string;
}

export interface RowSummary {
  readonly problems: readonly Problem[];
  /** None where the sheet cannot be read. */
  readonly layouts: readonly LayoutInfo[];
  readonly suggested: string;
  readonly sheet?: string;
  readonly worksheets: readonly string[];
  readonly rows: number;
  readonly pictures: number;
  /** The pictures that no row has, and the rows that have none. */
  readonly spare: readonly string[];
  readonly unpictured: readonly string[];
  readonly columns: readonly {
    readonly key: string;
    readonly label: string;
    readonly part: Part;
    readonly choices: readonly Part[];
  }[];
}

export interface DrawnLayout {
  /** As SVG. */
  readonly fronts: readonly string[];
  readonly back?: string;
  readonly size: string;
  /** The labels of the columns that it has no place for. */
  readonly leftOut: readonly string[];
  /** Found in the rows shown, and in those that are hardest to fit. */
  readonly problems: readonly Problem[];
}

interface Outcome {
  readonly problems: readonly Problem[];
}

export interface StartCalls {
  /** `null` where the studio was started on one game, which it then never leaves. */
  home(request: Record<string, never>): Home | null;
  /** Only a game that `home` lists. After each of these three, unless there is an error, `/` shows the game. */
  openGame(request: { readonly path: string }): Outcome;
  copyGame(request: { readonly key: string }): Outcome;
  createGame(request: {
    readonly source: RowSource;
    readonly layout: string;
    readonly extras: readonly string[];
  }): Outcome;
  /** Checks a spreadsheet or a picture, and holds it in memory. */
  bring(request: { readonly tray: string; readonly name: string; readonly base64: string }): Outcome;
  describeRows(request: { readonly source: RowSource }): RowSummary;
  drawLayout(request: { readonly source: RowSource; readonly layout: string }): DrawnLayout;
}

export type StartCallName = keyof StartCalls;
export type StartRequestOf<Name extends StartCallName> = Parameters<StartCalls[Name]>[0];
export type StartReplyOf<Name extends StartCallName> = ReturnType<StartCalls[Name]>;
