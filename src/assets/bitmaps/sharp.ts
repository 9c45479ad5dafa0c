import type sharp from 'sharp';
import { requirePackage } from '../../source/package.ts';

export function loadSharp(): typeof sharp {
  const loaded: typeof sharp = requirePackage('sharp');
  // Each picture is read once, so libvips's own cache would only hold memory.
  loaded.cache(false);
  return loaded;
}
