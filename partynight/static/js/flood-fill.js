// Paints the patch of one colour around a point. `colour` is "#rrggbb".
function floodFill(context, x, y, colour) {
  // Wide enough to take in the soft edge of a line, which would otherwise show as a pale rim.
  const TOLERANCE = 48;
  const { width, height } = context.canvas;
  const image = context.getImageData(0, 0, width, height);
  const pixels = image.data;
  const paint = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const start = y * width + x;
  const old = pixels.slice(4 * start, 4 * start + 3);
  const visited = new Uint8Array(width * height);
  const waiting = [start];

  const isInPatch = (at) =>
    Math.abs(pixels[4 * at] - old[0]) <= TOLERANCE &&
    Math.abs(pixels[4 * at + 1] - old[1]) <= TOLERANCE &&
    Math.abs(pixels[4 * at + 2] - old[2]) <= TOLERANCE;

  while (waiting.length) {
    const at = waiting.pop();
    if (at < 0 || at >= visited.length || visited[at]) continue;
    visited[at] = 1;
    if (isInPatch(at)) {
      waiting.push(at - width, at + width);
      if (at % width > 0) waiting.push(at - 1);
      if (at % width < width - 1) waiting.push(at + 1);
    }
    // The first pixel outside the patch is painted too, so that the paint meets the line.
    for (let channel = 0; channel < 3; channel++) pixels[4 * at + channel] = paint[channel];
  }
  context.putImageData(image, 0, 0);
}
