import { relative } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { joined } from '../diagnostics/wording.ts';
import { type EditOptions, type EditResult, editGame, type RowChange } from '../index.ts';
import { examples, withReadingOptions, withRootOption } from './options.ts';
import { showProgress } from './progress.ts';
import { print, report } from './report.ts';

export interface EditFlags extends EditOptions {
  readonly json?: boolean;
}

interface RowName {
  readonly component: string;
  readonly id: string;
}

const VERBS = { set: 'changed', add: 'added', duplicate: 'copied', remove: 'removed' } as const;

export function addSetCommand(program: Command): void {
  withEditOptions(program.command('set'))
    .description('change fields of one row in its file, and nothing else')
    .argument('<game>', 'a game’s folder, or a lone data file')
    .argument('<component/id>', 'the row, as `cutsheet list` shows it', rowName)
    .argument(
      '<field=value...>',
      'a field or a path such as perks.1.price, and its value; nothing clears it',
      moreValues,
    )
    .addHelpText(
      'after',
      examples(
        ['cutsheet set my-game staff/intern power=2 copies=4', 'Change two fields.'],
        ['cutsheet set cards.csv cards/ogre "text=Gain 2 coins."', 'Quote a value that holds spaces.'],
      ),
    )
    .action(async (game: string, row: RowName, values: [string, string][], flags: EditFlags) => {
      const edit = { action: 'set', ...row, values: Object.fromEntries(values) } as const;
      reportEdit(await editGame(game, [edit], { ...flags, onProgress: showProgress }), flags);
    });
}

/** The options that `set` and `import` share. */
export function withEditOptions(command: Command): Command {
  return withReadingOptions(withRootOption(command))
    .option('--dry-run', 'show what would change, and save nothing')
    .option('--force', 'save even if that brings new errors')
    .option('--data-only', 'look for new errors in the data alone: no text fit')
    .option('--no-cache', 'lay out every face afresh')
    .option('--json', 'print the changes and diagnostics as JSON');
}

export function reportEdit(result: EditResult, flags: EditFlags): void {
  if (!report(result, flags)) return;
  const saved = result.files.map((path) => relative('.', path));
  const ending =
    saved.length > 0
      ? `Saved ${joined(saved)}.`
      : result.changes.length > 0
        ? 'Nothing saved: this was a dry run.'
        : 'Nothing to change.';
  print([...result.changes.flatMap(describe), ending].join('\n'));
}

function describe({ action, component, id, fields }: RowChange): string[] {
  const shown = (text: string): string => (text === '' ? '(blank)' : text.trimEnd().replaceAll('\n', '↵'));
  const lines = fields.map(
    ({ field, from, to }) => `  ${field}: ${action === 'add' ? '' : `${shown(from)} -> `}${shown(to)}`,
  );
  return [`${VERBS[action]} ${component}/${id}`, ...lines];
}

function rowName(typed: string): RowName {
  const [, component, id] = /^([^/]+)\/(.+)$/s.exec(typed) ?? [];
  if (component === undefined || id === undefined)
    throw new InvalidArgumentError('Name the row as COMPONENT/ID, such as `cards/ogre`; `cutsheet list` shows both.');
  return { component, id };
}

function moreValues(typed: string, earlier: readonly [string, string][] = []): [string, string][] {
  const equals = typed.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Write it as FIELD=VALUE, in quotes if it holds spaces.');
  return [...earlier, [typed.slice(0, equals), typed.slice(equals + 1)]];
}
