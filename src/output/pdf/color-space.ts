import { channelsOf } from '../../drawing/color.ts';
import type { Color } from '../../drawing/drawing.ts';
import { thousandths } from '../../units/numbers.ts';
import type { Separation } from '../press/separation.ts';

/** How a file spells colours. */
export interface ColorSpace {
  readonly name: 'DeviceRGB' | 'DeviceCMYK' | 'DeviceGray';
  /** The operator that sets a fill. In capitals it sets a stroke. */
  readonly operator: string;
  /** From 0 to 1. `isFine` is set for letters and thin lines. */
  valuesOf(color: Color, isFine: boolean): number[];
}

const share = (byte: number): number => thousandths(byte / 255);

export const RGB: ColorSpace = { name: 'DeviceRGB', operator: 'rg', valuesOf: (color) => channelsOf(color).map(share) };

/** For masks in a press file, which may hold no RGB. Their colours are greys already. */
export const GREYS: ColorSpace = {
  name: 'DeviceGray',
  operator: 'g',
  valuesOf: (color) => [share(channelsOf(color)[0])],
};

export function inksOf(separation: Separation): ColorSpace {
  return {
    name: 'DeviceCMYK',
    operator: 'k',
    valuesOf: (color, isFine) => separation.inksOf(color, isFine).map(share),
  };
}
