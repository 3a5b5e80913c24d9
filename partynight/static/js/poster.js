// Turns #poster into a PNG. The phone paints it, since it has fonts for every script and the
// server has not. The page has done the layout, so this only copies boxes, pictures and text.
(async () => {
  const SCALE = 3;
  const poster = document.getElementById("poster");
  if (!poster) return;
  await Promise.all([...poster.querySelectorAll("img")].map((picture) => picture.decode()));
  await document.fonts.ready;

  const frame = poster.getBoundingClientRect();
  const canvas = document.createElement("canvas");
  canvas.width = frame.width * SCALE;
  canvas.height = frame.height * SCALE;
  const pen = canvas.getContext("2d");
  // Right into the corners, which a chat would otherwise turn black.
  pen.fillStyle = getComputedStyle(poster).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SCALE, SCALE);
  pen.translate(-frame.x, -frame.y);
  paint(poster);
  canvas.toBlob(offer, "image/png");

  function paint(element) {
    const style = getComputedStyle(element);
    const { x, y, width, height } = element.getBoundingClientRect();
    const radii = ["TopLeft", "TopRight", "BottomRight", "BottomLeft"].map((corner) => {
      const radius = style[`border${corner}Radius`];
      return parseFloat(radius) * (radius.endsWith("%") ? width / 100 : 1);
    });
    pen.fillStyle = style.backgroundColor;
    pen.beginPath();
    (pen.roundRect ?? pen.rect).call(pen, x, y, width, height, radii);
    pen.fill();
    if (element instanceof HTMLImageElement) pen.drawImage(element, x, y, width, height);
    for (const child of [...element.childNodes].sort((a, b) => layerOf(a) - layerOf(b))) {
      if (child instanceof Element) paint(child);
      else if (child instanceof Text) write(child, style);
    }
  }

  function layerOf(node) {
    return (node instanceof Element && Number(getComputedStyle(node).zIndex)) || 0;
  }

  function write(node, style) {
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    pen.fillStyle = style.color;
    // In plain text it is the first letter that decides, and a signed number runs left to right.
    pen.direction = style.unicodeBidi === "plaintext" && !/\p{L}/u.test(node.data) ? "ltr" : style.direction;
    pen.textAlign = "left";
    for (const { text, left, top } of linesOf(node)) {
      pen.fillText(text, left, top + pen.measureText(text).fontBoundingBoxAscent);
    }
  }

  function linesOf(node) {
    const lines = [];
    const range = document.createRange();
    for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
      range.setStart(node, index);
      range.setEnd(node, index + letter.length);
      const { left, top, width, height } = range.getBoundingClientRect();
      if (!width && /\s/.test(letter)) continue;
      if (!lines.length || (width && lines.at(-1).left < Infinity && top > lines.at(-1).top + height / 2)) {
        lines.push({ text: "", left: Infinity, top });
      }
      const line = lines.at(-1);
      line.text += letter;
      // A mark of direction has no width, and no place to go by.
      if (width && line.left === Infinity) line.top = top;
      if (width) line.left = Math.min(line.left, left);
    }
    return lines;
  }

  function offer(png) {
    const src = URL.createObjectURL(png);
    const save = document.getElementById("save-poster");
    poster.replaceWith(Object.assign(new Image(), { src, alt: poster.dataset.alt, className: "painted" }));
    save.querySelector("a").href = src;
    save.hidden = false;
  }
})();
