// Which of a game's files come from which sheets. Only game.yaml is read, since the files may not be there yet.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, posix } from 'node:path';
import { describeSpan, type Located, type Span } from '../../diagnostics/diagnostic.ts';
import type { Problems } from '../../diagnostics/problems.ts';
import type { GameFile } from '../../game/game-file.ts';
import { asScalar, child, entriesOf, itemsOf, located, locatedAt } from '../../game/nodes.ts';
import { isInside } from '../../source/disk.ts';
import type { Files } from '../../source/files.ts';
import {
  addressIn,
  downloadAddress,
  holdsAllTabs,
  isGoogleSheet,
  SHEET_FORMATS,
  type SheetFormat,
  tabOf,
} from './address.ts';
import { lastPulled } from './record.ts';

/** A data file that a game names. */
export interface NamedFile {
  /** In the game's `Files`. */
  readonly name: string;
  readonly span?: Span;
  /** As written under `from:`, or else as it was last pulled. */
  readonly from?: string;
  /** game.yaml gives the address. */
  readonly isFixed: boolean;
  readonly tab?: string;
}

export interface LinkedSheet {
  readonly name: string;
  readonly path: string;
  readonly format: SheetFormat;
  readonly address: URL;
  /** The address was typed on the command line, so it may lead anywhere. */
  readonly isTrusted: boolean;
  readonly span?: Span;
}

export function formatOfSheet(name: string): SheetFormat | undefined {
  return SHEET_FORMATS.find((format) => `.${format}` === extname(name).toLowerCase());
}

/** Those of its own file: an expansion leaves its base's alone. */
export function namedFiles({ root, own = root, isLoneFile, span }: GameFile, files: Files): NamedFile[] {
  const remembered = (name: string): string | undefined => {
    const path = files.absolutePath(name);
    return formatOfSheet(name) && isWithin(files.folder, path)
      ? lastPulled(dirname(path), basename(path)).from
      : undefined;
  };
  if (isLoneFile) return [{ name: span.file, from: remembered(span.file), isFixed: false }];
  const collections = ['components', 'tables'].flatMap((section) => entriesOf(child(own, section)));
  const items = [...collections.map(({ value }) => child(value, 'items')), child(own, 'keywords')].flatMap(itemsOf);
  return items.flatMap((item) => {
    const scalar = asScalar(item);
    const file: Located | undefined = scalar ? located(scalar) : locatedAt(item, 'file');
    // A row may have fields called `file` and `from`.
    if (!file || ['name', 'id', 'for'].some((key) => child(item, key))) return [];
    const typed = file.value.replaceAll('\\', '/');
    const name = files.find(typed, file.span.file) ?? posix.join(posix.dirname(file.span.file), typed);
    const from = locatedAt(item, 'from');
    const tab = locatedAt(item, 'sheet')?.value;
    return { name, span: (from ?? file).span, from: from?.value ?? remembered(name), isFixed: from !== undefined, tab };
  });
}

/** One for each file that has an address. */
export function linkedSheets(
  named: readonly NamedFile[],
  files: Files,
  isTrusted: boolean,
  problems: Problems,
): LinkedSheet[] {
  const sheets = new Map<string, LinkedSheet>();
  for (const file of named.toSorted((a, b) => Number(b.isFixed) - Number(a.isFixed))) {
    const first = sheets.get(file.name);
    const sheet = first && !file.isFixed ? undefined : linkOf(file, files, isTrusted, problems);
    if (!sheet) continue;
    if (!first) sheets.set(file.name, sheet);
    else if (downloadAddress(first.address, first.format).href !== downloadAddress(sheet.address, sheet.format).href) {
      problems.error('pull-address', sheet.span, `\`${file.name}\` would be pulled from two different sheets or tabs`, {
        notes: first.span && [`the other is at ${describeSpan(first.span)}`],
        hint: 'give each a file of its own',
      });
    }
  }
  return [...sheets.values()];
}

function linkOf(
  { name, span, from, tab }: NamedFile,
  files: Files,
  isTrusted: boolean,
  problems: Problems,
): LinkedSheet | undefined {
  if (from === undefined) return undefined;
  const refuse = (message: string, hint: string): undefined =>
    problems.error(isTrusted ? 'option-invalid' : 'pull-address', span, message, { hint });
  const [address, format, path] = [addressIn(from), formatOfSheet(name), files.absolutePath(name)];
  const example = 'copy it from the browser: it starts with `https://docs.google.com/spreadsheets/d/`';
  if (!address || address.username || address.password)
    return refuse(`the address for \`${name}\` cannot be used`, example);
  if (!isGoogleSheet(address) && (!isTrusted || /^(?:docs|drive)\.google\.com$/.test(address.host))) {
    const typing = isTrusted ? '' : '; to fetch from elsewhere, type the address: `cutsheet pull URL FILE`';
    return refuse(`the address for \`${name}\` is not that of a Google sheet`, example + typing);
  }
  if (!format)
    return refuse(`a sheet cannot be saved as \`${name}\``, 'end the name in `.csv` for one tab, or `.xlsx` for all');
  if (!isWithin(files.folder, path)) {
    return problems.error('path-outside', span, `\`${name}\` leads outside the game’s folder, so it is not pulled`, {
      hint: 'name an ordinary file inside that folder',
    });
  }
  const namesTab = address.searchParams.has('sheet') && tabOf(address) === undefined;
  if (namesTab && !holdsAllTabs(format) && downloadAddress(address, format) !== address)
    return refuse(
      'a tab cannot be pulled by its name',
      'open that tab in the browser, and copy the address from there',
    );
  if (holdsAllTabs(format) && tab === undefined && (tabOf(address) ?? '0') !== '0') {
    problems.warning('pull-address', span, `the address is of one tab, but \`${name}\` holds them all`, {
      hint: 'pull it into a `.csv` file, or name the tab with `sheet:` in game.yaml',
    });
  }
  return { name, path, format, address, isTrusted, span };
}

/** Follows links, in as much of the path as is there. */
function isWithin(folder: string, path: string): boolean {
  const standing = (at: string): string =>
    existsSync(at) || at === dirname(at) ? realpathSync(at) : standing(dirname(at));
  return isInside(folder, path) && isInside(standing(folder), standing(path));
}
