// pdf.js, without its polyfills of what Node already has. They would slow every later test in the process, and the code
// under test would run on them.
const [{ push }, { parse, stringify }] = [Array.prototype, JSON];

export const { getDocument, OPS, Util } = await import('pdfjs-dist/legacy/build/pdf.mjs');
// Left alone, it loads with the first document and brings the polyfills back.
await import('pdfjs-dist/legacy/build/pdf.worker.mjs');

Array.prototype.push = push;
Object.assign(JSON, { parse, stringify });
