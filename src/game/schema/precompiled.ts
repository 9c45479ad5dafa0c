import type { JsonSchema } from './json-schema.ts';

/** Whether data fits, for the schemas that never change. esbuild.config.mjs fills this in, to spare each run the compiling. */
export const PRECOMPILED: ReadonlyMap<JsonSchema, (data: unknown) => boolean> = new Map();
