import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { expect, it } from 'vitest';

// A package that is only a tool here, or is left over in node_modules, works in a clone and fails once installed.
it('imports only packages that an installation brings', () => {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const imported = readdirSync('dist')
    .filter((name) => name.endsWith('.js'))
    .flatMap((name) => [
      ...readFileSync(`dist/${name}`, 'utf8').matchAll(
        /(?:^(?:import|\}).*from |\b(?:import|requirePackage(?:\.resolve)?)\()"([^."][^"]*)"/gm,
      ),
    ])
    .filter(([, specifier]) => !isBuiltin(specifier))
    .map(([, specifier]) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0]);
  expect(imported).toContain('satori');
  expect(imported.filter((name) => !Object.hasOwn(dependencies, name))).toEqual([]);
});
