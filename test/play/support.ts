import { Problems } from '../../src/diagnostics/problems.ts';
import { check } from '../../src/index.ts';
import { compileRules } from '../../src/play/rules.ts';
import { folderWith } from '../support/folder.ts';
import { gameFrom } from '../support/games.ts';

export async function rulesFrom(files: Record<string, string>, players = 2) {
  const { game, problems } = await gameFrom(files);
  const found = new Problems();
  const rules = compileRules(game, { players }, found);
  if (!rules || problems.hasErrors) throw new Error(JSON.stringify([...problems.list, ...found.list], null, 2));
  return rules;
}

/** What `check` finds, each as `code file:line «what is underlined»`. */
export async function faultsIn(files: Record<string, string>, entry = '') {
  const { diagnostics } = await check(`${folderWith(files)}/${entry}`, { dataOnly: true });
  return diagnostics.map(({ code, file, line, excerpt }) => {
    const marked = excerpt?.text.slice(excerpt.start, excerpt.start + excerpt.length);
    return `${code} ${file}:${line} «${marked}»`;
  });
}
