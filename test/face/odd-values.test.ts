import { expect, test } from 'vitest';
import { card, render } from './render.ts';

test('what shows inside a hidden element stays on its own face', async () => {
  const content = '<b style="visibility: visible">{{name}}</b>';
  const rows = [{ name: 'One' }, { name: 'Two' }];
  for (const template of [
    card(content, 'visibility: hidden'),
    card(`<p style="visibility: hidden; opacity: 0.9">${content}</p>`),
  ])
    expect((await render(template, { rows })).texts).toEqual(['One', 'Two']);
});
