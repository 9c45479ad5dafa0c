import { beforeAll, describe, expect, it } from 'vitest';
import { SUPPORTED_CSS } from '../../../src/face/css/properties.ts';
import { CASES } from './cases.ts';
import { differencesIn, facesFrom, HAS_BROWSER, useChromium } from './compare.ts';

it('every property that is supported has a case', () => {
  const all = Object.values(CASES).join('\n');
  const families = Object.entries(SUPPORTED_CSS).flatMap(([title, group]) => (title === 'Inline SVG' ? [] : group));
  const isUsed = (name, variants) =>
    new RegExp(`(?<![\\w-])${name.replace('*', `(${variants.join('|')})`)}:`).test(all);
  expect(families.flatMap(({ names, variants }) => names.filter((name) => !isUsed(name, variants)))).toEqual([]);
});

describe.skipIf(!HAS_BROWSER)('beside Chromium', () => {
  useChromium();
  let faces: Awaited<ReturnType<typeof facesFrom>>;
  beforeAll(async () => {
    faces = await facesFrom(CASES);
  });

  it.each(Object.keys(CASES))('%s', async (name) => {
    const face = faces.find((each) => each.name === name);
    expect(await differencesIn(face, { mostUnlike: 0.002 })).toEqual([]);
  });
});
