import type { Problems } from '../diagnostics/problems.ts';
import { isDeviceName } from '../source/device-name.ts';
import type { Files } from '../source/files.ts';
import type { SourceEntry, SourceNode } from '../source/node.ts';
import { PAPER_SIZES } from '../units/sizes.ts';
import { readColor } from './fields/color.ts';
import type { Look, RulebookSource } from './game.ts';
import { sizeAt } from './measures.ts';
import { asScalar, child, entriesOf, locatedAt, quoted, scalarAt } from './nodes.ts';

const FILE_STEM = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]{0,79}$/u;
const LOOKS: readonly Look[] = ['classic', 'modern', 'tome'];
const KIT_STEMS = ['sheets', 'how-to-print', 'game', 'manifest'];

export function readRulebooks(node: SourceNode | undefined, files: Files, problems: Problems): RulebookSource[] {
  const taken = new Set(KIT_STEMS);
  return entriesOf(node).flatMap((entry) => {
    const isNamed = claimFileNames(entry, taken, problems);
    const book = readRulebook(entry, files, problems);
    return isNamed && book ? [book] : [];
  });
}

/** Case is ignored, as it is by the disks of macOS and Windows. */
function claimFileNames({ key, keySpan }: SourceEntry, taken: Set<string>, problems: Problems): boolean {
  if (!FILE_STEM.test(key) || isDeviceName(key)) {
    problems.error('name-invalid', keySpan, `${quoted(key)} cannot name a rulebook’s files`, {
      hint: 'use a short name of letters, digits, `_` and `-`, such as `rules`',
    });
    return false;
  }
  const stems = [key.toLowerCase(), `${key.toLowerCase()}-booklet`];
  const clash = stems.find((stem) => taken.has(stem));
  for (const stem of stems) taken.add(stem);
  if (clash === undefined) return true;
  problems.error(
    'name-repeated',
    keySpan,
    `a rulebook cannot be called ${quoted(key)}: the kit already has a file called \`${clash}\``,
    {
      hint: 'choose another name, such as `rules`',
    },
  );
  return false;
}

function readRulebook(
  { key, keySpan, value: node }: SourceEntry,
  files: Files,
  problems: Problems,
): RulebookSource | undefined {
  const typed = asScalar(node) ?? scalarAt(node, 'source');
  const file = typed && files.resolve(typed.text, typed.span, problems);
  const color = (name: string): string | undefined => {
    const scalar = scalarAt(child(node, 'colors'), name);
    return scalar && readColor(scalar, problems)?.slice(0, 7);
  };
  const book = {
    key,
    declaredIn: keySpan.file,
    title: scalarAt(node, 'title')?.text,
    subtitle: scalarAt(node, 'subtitle')?.text,
    page: sizeAt(node, 'page', PAPER_SIZES, problems),
    cover: locatedAt(node, 'cover'),
    opener: locatedAt(node, 'opener'),
    back: locatedAt(node, 'back'),
    look: LOOKS.find((look) => look === scalarAt(node, 'look')?.text),
    stylesheet: locatedAt(node, 'stylesheet'),
    columns: [1, 2, 3].find((count) => count === Number(scalarAt(node, 'columns')?.text)),
    fonts: { body: locatedAt(child(node, 'fonts'), 'body'), heading: locatedAt(child(node, 'fonts'), 'heading') },
    colors: { text: color('text'), heading: color('heading'), accent: color('accent'), tint: color('tint') },
  };
  return typed && file !== undefined ? { ...book, source: { value: file, span: typed.span } } : undefined;
}
