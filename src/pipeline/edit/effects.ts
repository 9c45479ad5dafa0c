// A row's effect is a tree in a YAML file, and one text in a spreadsheet's cell or on the command line.
import { stringify } from 'yaml';
import { Problems } from '../../diagnostics/problems.ts';
import { isYamlEffect } from '../../game/play-files.ts';
import { type Draft, draftScalar } from '../../source/edit/draft.ts';
import type { PlainValue } from '../../source/plain.ts';
import { parseYaml } from '../../source/yaml.ts';

export function effectAsText(effect: Draft): Draft {
  if (effect.kind === 'scalar') return effect;
  const steps = effect.kind === 'list' ? effect.items.flatMap((item) => (item.kind === 'scalar' ? item.text : [])) : [];
  const isPlain = effect.kind === 'list' && steps.length === effect.items.length && !isYamlEffect(steps.join('\n'));
  return draftScalar(isPlain ? steps.join('\n') : stringify(plain(effect), { lineWidth: 0 }).trimEnd());
}

/** YAML that cannot be read stays text, for the game's check to refuse. */
export function effectAsTree(effect: Draft): Draft {
  if (effect.kind !== 'scalar') return effect;
  const steps = effect.text.trim().split(/\s*\n\s*/);
  if (!isYamlEffect(effect.text)) {
    if (steps.length > 1) return { kind: 'list', items: steps.map(draftScalar) };
    return steps[0] === effect.text ? effect : draftScalar(steps[0] || null);
  }
  const problems = new Problems();
  const tree = parseYaml(effect.text, { file: '', line: 1, column: 1 }, problems);
  return tree && !problems.hasErrors ? tree : effect;
}

function plain(draft: Draft): PlainValue {
  if (draft.kind === 'scalar') return draft.value;
  if (draft.kind === 'list') return draft.items.map(plain);
  return Object.fromEntries(draft.entries.map(({ key, value }) => [key, plain(value)]));
}
