// Bundles src/ into dist/: the library, the command, each `*.worker.ts`, and the studio's page.
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import decompress from 'woff2-encoder/decompress';

const workers = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => ({ in: join('src', file), out: basename(file, '.ts') }));

for (const file of existsSync('dist') ? readdirSync('dist') : []) {
  if (file !== 'types') rmSync(join('dist', file), { recursive: true });
}

function substitute({ onLoad, onResolve }) {
  // pdfkit is never given a font, so it need not load fontkit.
  onResolve({ filter: /^fontkit$/ }, ({ importer }) =>
    /pdfkit/.test(basename(importer)) ? { path: 'fontkit', namespace: 'unused' } : undefined,
  );
  onLoad({ filter: /^/, namespace: 'unused' }, () => ({ contents: 'export const create = undefined;' }));
  // Tables of East Asian encodings, half a megabyte that few games need, are read from the package on first use.
  onResolve({ filter: /^\.\/tables\/.*\.json$/ }, ({ path, importer }) =>
    importer.includes('iconv-lite') ? { path: `iconv-lite/encodings/${path.slice(2)}`, external: true } : undefined,
  );
  // Both are what those packages do in a browser: postcss goes without source maps, and a table is inlined.
  onLoad({ filter: /source-map-js[\\/]source-map\.js$/ }, () => ({ contents: 'module.exports = {};' }));
  onLoad({ filter: /binaryTrie\.node\.js$/ }, ({ path }) => ({
    contents: readFileSync(path.replace(/node\.js$/, 'browser.js')),
  }));
}

/** What every command needs, then reading a game, then reading its art, then drawing it: each with all that it imports. */
const STAGES = [
  'pipeline/watch diagnostics/frame diagnostics/limits pipeline/export/targets',
  `pipeline/open pipeline/play/check pipeline/publish pipeline/pictures pipeline/print-options game/json
    pipeline/diff/change pipeline/diff/pairing`,
  'game/outline pipeline/picture-size',
  'pipeline/build face/lay-out',
].map((names) => names.split(/\s+/).map((name) => `src/${name}.ts`));
/** Whatever needs no more of a stage's files than this takes them alone. */
const FEW_FILES = 5;

/**
 * esbuild makes a chunk for each different set of lazy files that need a module, and Node takes over a millisecond for
 * each. So a worker or a lazy file that needs much of a stage is made to import all of it, and of those before.
 */
function fewerChunks({ inputs }) {
  function importedBy(...entries) {
    const files = new Set(entries);
    for (const file of files)
      for (const { path, kind, external } of inputs[file].imports)
        if (!external && kind !== 'dynamic-import') files.add(path);
    return files;
  }
  const stages = STAGES.map((files) => importedBy(...files));
  function setup({ onLoad, onResolve }) {
    onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
      const isStaged = kind === 'dynamic-import' || (kind === 'entry-point' && path.endsWith('.worker.ts'));
      return isStaged
        ? { path: relative('.', join(resolveDir, path)).replaceAll(sep, '/'), namespace: 'lazy' }
        : undefined;
    });
    onLoad({ filter: /^/, namespace: 'lazy' }, ({ path }) => {
      const needed = [...importedBy(path)].map((file) => stages.findIndex((stage) => stage.has(file)));
      const last = stages.findLastIndex((_, at) => needed.filter((stage) => stage === at).length > FEW_FILES);
      const imports = STAGES.slice(0, last + 1).flatMap((files) => files.map((file) => `import './${file}';`));
      const exports = /^export default/m.test(readFileSync(path, 'utf8')) ? ['*', '{ default }'] : ['*'];
      return {
        contents: imports.concat(exports.map((names) => `export ${names} from './${path}';`)).join(''),
        resolveDir: '.',
      };
    });
  }
  return { name: 'fewer chunks', setup };
}

// Splitting keeps each `import()` lazy, so a command loads only the phases it runs. Libraries are bundled too, since
// loading their hundreds of files takes longer than a small build; those with binaries or scripts of their own stay out.
const options = {
  entryPoints: [{ in: 'src/index.ts', out: 'index' }, { in: 'src/cli/main.ts', out: 'cli' }, ...workers],
  outdir: 'dist',
  bundle: true,
  splitting: true,
  external: ['satori', 'harfbuzzjs', '@resvg/resvg-js', 'sharp', 'tinypool'],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  // Its build for Node cannot be trimmed to what is used, and reads the environment for every token.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  plugins: [{ name: 'substitutes', setup: substitute }],
  // Less to read at every start. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  metafile: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
};
const { metafile } = await build({ ...options, splitting: false, write: false });
const library = await build({ ...options, plugins: [...options.plugins, fewerChunks(metafile)] });

// The page carries its libraries within it, and takes its fonts from the studio's server.
const page = await build({
  entryPoints: ['main.tsx', 'main.css', 'index.html', 'favicon.svg'].map((name) => join('src/studio/page', name)),
  outdir: 'dist/studio',
  bundle: true,
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  metafile: true,
  minify: true,
  format: 'esm',
  target: ['chrome117', 'firefox117', 'safari16.5'],
  loader: { '.html': 'copy', '.svg': 'copy' },
  external: ['/fonts/*'],
  logLevel: 'warning',
});

writeFileSync('dist/emoji.ttf', await decompress(readFileSync('node_modules/twemoji-colr-font/twemoji.woff2')));

copyFileSync('node_modules/lcms-wasm/dist/lcms.wasm', 'dist/lcms.wasm');

// The licences of bundled libraries travel with them.
const packages = Object.keys({ ...library.metafile.inputs, ...page.metafile.inputs }).flatMap(
  (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
);
const notices = [...new Set(packages)].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
});
writeFileSync('dist/LICENCES.txt', notices.join('\n\n----\n\n'));
