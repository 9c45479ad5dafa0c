import type { ArtOutline } from '../job.ts';
import { type Arrangement, across, Box, down, type Source } from './box.ts';
import type { BoxStyle } from './style.ts';
import { decline } from './unsupported.ts';

/** An icon, picture or inline SVG. A size that it is not given follows from its shape. */
export class Picture extends Box {
  readonly #heightPerWidth: number;

  constructor(style: BoxStyle, source: Source, art: ArtOutline, isItem: boolean) {
    const ratio = art.height / art.width;
    const [sideways, upright] = [across(style.edge), down(style.edge)];
    let { width, height } = style;
    if (typeof width === 'number') height ??= (width - sideways) * ratio + upright;
    else if (typeof height === 'number') width ??= (height - upright) / ratio + sideways;
    else if (height === undefined) width ??= (whole) => whole;
    const isBounded = (style.minWidth ?? style.maxWidth ?? style.minHeight ?? style.maxHeight) !== undefined;
    const follows = height === undefined;
    if (!(ratio > 0) || width === undefined || (follows && (isItem || isBounded || sideways + upright > 0)))
      decline('a picture that is sized by its shape');
    super({ ...style, width, height }, [], source);
    this.#heightPerWidth = follows ? ratio : 0;
  }

  protected contentWidth(): number {
    return 0;
  }

  protected arrange(width: number): Arrangement {
    return { height: width * this.#heightPerWidth + down(this.style.edge), children: [] };
  }
}
