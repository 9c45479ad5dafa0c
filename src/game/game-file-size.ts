/** Each declaration is compared with the others, and the details are typeset on covers, so both are bounded first. */
import { LIMITS, reportLimit } from '../diagnostics/limits.ts';
import type { Problems } from '../diagnostics/problems.ts';
import type { SourceMap, SourceNode, SourceScalar } from '../source/node.ts';
import { child, itemsOf, quoted, scalarsOf } from './nodes.ts';

const DETAIL_KEYS = ['name', 'version', 'designer', 'tagline', 'credits', 'note', 'title', 'subtitle'];

const HINTS = {
  collections: 'make pieces of one size rows of one component',
  rulebooks: 'join some of the books',
  declarations: 'remove those that the game does not need',
};

type CountLimit = keyof typeof HINTS;

/** Whether game.yaml declares few enough things. Reports the first that is one too many. */
export function checkGameFileSize(root: SourceMap, problems: Problems): boolean {
  const errorsBefore = problems.errorCount;
  const limitCount = (limit: CountLimit, subject: string, nodes: readonly SourceNode[]): void => {
    const beyond = nodes[LIMITS[limit].most];
    if (beyond && problems.errorCount === errorsBefore)
      reportLimit(problems, limit, beyond.span, subject, HINTS[limit]);
  };
  const collections = [...partsOf(child(root, 'components')), ...partsOf(child(root, 'tables'))];
  const rulebooks = partsOf(child(root, 'rulebooks'));
  limitCount('collections', 'the game', collections);
  limitCount('rulebooks', 'the game', rulebooks);
  limitCount('declarations', 'this file', partsOf(root));
  for (const { key, value } of root.entries) {
    if (!key.startsWith('x-')) limitCount('declarations', quoted(key), partsOf(value));
  }
  return problems.errorCount === errorsBefore && checkDetails([root, ...collections, ...rulebooks], problems);
}

function partsOf(node: SourceNode | undefined): readonly SourceNode[] {
  return node?.kind === 'map' ? node.entries.map(({ value }) => value) : itemsOf(node);
}

function checkDetails(owners: readonly SourceNode[], problems: Problems): boolean {
  const detailsOf = (owner: SourceNode): SourceScalar[] => DETAIL_KEYS.flatMap((key) => scalarsOf(child(owner, key)));
  let characters = 0;
  for (const { text, span } of owners.flatMap(detailsOf)) {
    characters += text.length;
    if (characters <= LIMITS.detailCharacters.most) continue;
    reportLimit(problems, 'detailCharacters', span, 'the game', 'shorten this, or move it to a rulebook');
    return false;
  }
  return true;
}
