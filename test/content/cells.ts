const DPI = 100;
const MM_PER_PIXEL = 25.4 / DPI;
const POINTS_PER_PIXEL = 72 / DPI;

/** The size in mm of a printed board's cell, measured on those of one colour that alternate with another. */
export async function cellSize(page, color) {
  const pixels = await page.pixels(DPI);
  const isCell = (x, y) => pixels.colorAt((x + 0.5) * POINTS_PER_PIXEL, (y + 0.5) * POINTS_PER_PIXEL) === color;
  return {
    width: longestRun(pixels.height, pixels.width, (y, x) => isCell(x, y)) * MM_PER_PIXEL,
    height: longestRun(pixels.width, pixels.height, isCell) * MM_PER_PIXEL,
  };
}

function longestRun(lines, length, isInside) {
  let longest = 0;
  for (let line = 0; line < lines; line += 10) {
    let run = 0;
    for (let along = 0; along < length; along += 1) {
      run = isInside(line, along) ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
  }
  return longest;
}
