// Frames over a photo, sent as fractions of it. The server does the cutting, from the original.
(() => {
  const SMALLEST = 0.05;
  const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const form = document.getElementById("cropper");
  const area = form.querySelector(".crop-area");
  const canvas = area.querySelector("canvas");
  const photo = new Image();
  const boxes = new Map(); // by frame
  let turn = 0;
  let current = null;

  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

  function drawPhoto() {
    const sides = [photo.naturalWidth, photo.naturalHeight];
    // Always large, so that the style sheet decides how large it shows.
    const scale = 1024 / Math.max(...sides);
    [canvas.width, canvas.height] = (turn % 2 ? [...sides].reverse() : sides).map((side) => side * scale);
    const context = canvas.getContext("2d");
    context.translate(canvas.width / 2, canvas.height / 2);
    context.rotate((turn * Math.PI) / 2);
    context.scale(scale, scale);
    context.drawImage(photo, -sides[0] / 2, -sides[1] / 2);
  }

  function place(frame, box) {
    boxes.set(frame, box);
    const insets = [box.top, 1 - box.right, 1 - box.bottom, box.left];
    frame.style.inset = insets.map((inset) => `${100 * inset}%`).join(" ");
  }

  function choose(frame) {
    current?.classList.remove("is-current");
    current = frame;
    current.classList.add("is-current");
    form.querySelector("[data-crop=remove]").disabled = boxes.size === 1;
  }

  function addFrame(box) {
    const frame = document.getElementById("frame").content.firstElementChild.cloneNode(true);
    area.append(frame);
    place(frame, box);
    choose(frame);
  }

  function removeFrame(frame) {
    boxes.delete(frame);
    frame.remove();
  }

  // `grid` is "2 3": how many frames along the photo's short side, and along its long one.
  function layOut(grid) {
    const counts = grid.split(" ").map(Number);
    const [columns, rows] = canvas.width < canvas.height ? counts : counts.reverse();
    [...boxes.keys()].forEach(removeFrame);
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        addFrame({ left: x / columns, top: y / rows, right: (x + 1) / columns, bottom: (y + 1) / rows });
      }
    }
    choose(area.querySelector(".frame"));
  }

  function moved(box, dx, dy) {
    const [x, y] = [clamp(dx, -box.left, 1 - box.right), clamp(dy, -box.top, 1 - box.bottom)];
    return { left: box.left + x, top: box.top + y, right: box.right + x, bottom: box.bottom + y };
  }

  function resized(box, dx, dy, edges) {
    const pulled = {
      left: clamp(box.left + dx, 0, box.right - SMALLEST),
      top: clamp(box.top + dy, 0, box.bottom - SMALLEST),
      right: clamp(box.right + dx, box.left + SMALLEST, 1),
      bottom: clamp(box.bottom + dy, box.top + SMALLEST, 1),
    };
    return { ...box, ...Object.fromEntries(edges.split(" ").map((edge) => [edge, pulled[edge]])) };
  }

  area.addEventListener("pointerdown", (down) => {
    const frame = down.target.closest(".frame");
    if (!frame) return;
    choose(frame);
    const [box, { edges }] = [boxes.get(frame), down.target.dataset];
    frame.setPointerCapture(down.pointerId);
    frame.onpointermove = (move) => {
      if (move.pointerId !== down.pointerId) return;
      const dx = (move.clientX - down.clientX) / area.clientWidth;
      const dy = (move.clientY - down.clientY) / area.clientHeight;
      place(frame, edges ? resized(box, dx, dy, edges) : moved(box, dx, dy));
    };
    frame.onlostpointercapture = () => (frame.onpointermove = null);
  });
  area.addEventListener("focusin", ({ target }) => choose(target));
  area.addEventListener("keydown", (event) => {
    if (!KEY_STEPS[event.key]) return;
    event.preventDefault();
    const [box, [dx, dy]] = [boxes.get(current), KEY_STEPS[event.key].map((step) => step / 50)];
    place(current, event.shiftKey ? resized(box, dx, dy, "right bottom") : moved(box, dx, dy));
  });

  const actions = {
    add: () => addFrame({ left: 0.3, top: 0.3, right: 0.7, bottom: 0.7 }),
    remove() {
      removeFrame(current);
      choose(area.querySelector(".frame"));
    },
    turn() {
      turn = (turn + 1) % 4;
      drawPhoto();
      for (const [frame, { left, top, right, bottom }] of boxes) {
        place(frame, { left: 1 - bottom, top: left, right: 1 - top, bottom: right });
      }
    },
  };
  for (const button of form.querySelectorAll("button[type=button]")) {
    const { grid, crop } = button.dataset;
    button.addEventListener("click", grid ? () => layOut(grid) : actions[crop]);
  }

  form.addEventListener("submit", () => {
    // Rounded, since sums of fractions can land a hair outside the photo.
    const round = (key, value) => (typeof value === "number" ? Number(value.toFixed(4)) : value);
    form.elements.cuts.value = JSON.stringify({ turn, boxes: [...boxes.values()] }, round);
  });

  photo.onload = () => {
    form.hidden = false;
    drawPhoto();
    layOut(form.dataset.grid);
  };
  photo.src = form.dataset.source;
})();
