import sharp from 'sharp';

/** Red, green, blue and yellow quarters, in reading order. */
const QUARTERS = ['#ff0000', '#00c000', '#0000ff', '#ffff00'];

export function quarters(width = 400, height = 400) {
  const data = Buffer.alloc(3 * width * height);
  for (let y = 0; y < height; y += 1) {
    const [left, right] = QUARTERS.slice(y < height / 2 ? 0 : 2).map((color) => Buffer.from(color.slice(1), 'hex'));
    data.fill(left, 3 * y * width, 3 * (y * width + width / 2));
    data.fill(right, 3 * (y * width + width / 2), 3 * (y + 1) * width);
  }
  return sharp(data, { raw: { width, height, channels: 3 } });
}

export function flat(background: string, width = 400, height = width) {
  return sharp({ create: { width, height, channels: 3, background } });
}

/** No two neighbours are alike, as in a photograph. */
export function grainy(width: number, height: number, channels: 3 | 4 = 3) {
  let state = 1;
  const data = Buffer.alloc(channels * width * height);
  for (let at = 0; at < data.length; at++) {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    data[at] = (state >>> 26) + ((at / channels) % width) / (width / 190);
  }
  return sharp(data, { raw: { width, height, channels } });
}

/** The largest difference in any channel between two `#rrggbb` colours. */
export function distance(first: string, second: string) {
  const [a, b] = [first, second].map((color) => Buffer.from(color.slice(1), 'hex'));
  return Math.max(...a.map((channel, index) => Math.abs(channel - b[index])));
}

/** Which of `QUARTERS` a colour is, as `r`, `g`, `b` or `y`. */
export function quarterOf(color: string) {
  return 'rgby'[QUARTERS.findIndex((quarter) => distance(quarter, color) < 30)] ?? color;
}
