import type { Located } from '../diagnostics/diagnostic.ts';
import { Problems } from '../diagnostics/problems.ts';
import { joinedList, type Merge, mergedMap, replaced } from '../game/expansion/extend.ts';
import type { Game, RulebookSource } from '../game/game.ts';
import { describeNode, isBlank } from '../game/nodes.ts';
import { PLAY_SCHEMA } from '../game/schema/play-schema.ts';
import { validated } from '../game/schema/validate.ts';
import { parseDocument } from '../markup/document.ts';
import type { Block } from '../markup/tree.ts';
import type { SourceNode } from '../source/node.ts';
import { readYaml } from '../source/yaml.ts';

const JOINED_KEYS = ['setup', 'expect', 'left_out'];
const REPLACED_KEYS = ['turn'];

/** The tree of play.yaml, made to fit its schema. An expansion's is laid over its base's. */
export function readPlay({ play, files }: Game, problems: Problems): SourceNode | undefined {
  const trees: SourceNode[] = [];
  for (const { value: file, span } of play) {
    const root = readYaml(files, file, span, problems);
    if (!root) return undefined;
    if (root.kind !== 'map') {
      const fault = isBlank(root)
        ? 'is empty'
        : `must be a map of \`key: value\` lines, but it is ${describeNode(root)}`;
      return problems.error('value-invalid', { file, line: 1, column: 1 }, `${file} ${fault}`, {
        hint: 'start with `zones:` and `actions:`; `cutsheet init DIR` writes a working example',
      });
    }
    trees.push(validated(root, PLAY_SCHEMA, problems));
  }
  return trees.length > 0 ? trees.reduce((base, own) => mergedMap(base, own, mergerFor)) : undefined;
}

function mergerFor(key: string): Merge {
  if (JOINED_KEYS.includes(key)) return joinedList;
  if (REPLACED_KEYS.includes(key)) return replaced;
  return (base, own) =>
    own.kind === 'map' ? mergedMap(base, own, undefined, (name) => name.replace(/\s*\(.*/s, '')) : own;
}

/** The text of each `:::replay`. The book's own compiler reports what is wrong with its Markdown and its YAML. */
export function replaysOf({ files }: Game, { source }: RulebookSource): Located[] {
  const text = files.text(source.value, source.span, new Problems()) ?? '';
  return /:::\s*replay/.test(text) ? replaysIn(parseDocument(text, source.value, new Problems())) : [];
}

function replaysIn(blocks: readonly Block[]): Located[] {
  return blocks.flatMap((block) => {
    if (block.kind === 'directive' && block.name === 'replay') return block.body?.raw ?? [];
    if (block.kind === 'directive') return block.body?.raw.value.includes('replay') ? replaysIn(block.body.blocks) : [];
    if (block.kind === 'list') return block.items.flatMap(replaysIn);
    return block.kind === 'quote' ? replaysIn(block.blocks) : [];
  });
}
