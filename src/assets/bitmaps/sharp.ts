import type sharp from 'sharp';
import { requirePackage } from '../../source/package.ts';

export function loadSharp(): typeof sharp {
  const loaded: typeof sharp = requirePackage('sharp');
  loaded.cache(false);
  return loaded;
}
