// A cover is open only while it is held. Without this script it is a plain <details>.
(() => {
  const READING_TIME = 8000;
  const coverAt = (event) => event.target.closest?.(".cover > summary")?.parentElement;
  const isPress = (event) => event.key === " " || event.key === "Enter";
  let lastHeld = 0;

  function coverAll() {
    for (const cover of document.querySelectorAll(".cover[open]")) {
      cover.open = false;
      lastHeld = Date.now();
    }
  }

  document.addEventListener("pointerdown", (event) => {
    const cover = coverAt(event);
    if (cover) cover.open = true;
  });
  document.addEventListener("keydown", (event) => {
    const cover = coverAt(event);
    if (!cover || !isPress(event)) return;
    event.preventDefault();
    cover.open = true;
  });
  document.addEventListener("click", (event) => {
    const cover = coverAt(event);
    if (!cover) return;
    event.preventDefault();
    // A screen reader can't hold, so its click opens the cover for a while.
    if (event.detail === 0 && Date.now() - lastHeld > 300) {
      cover.open = !cover.open;
      setTimeout(() => (cover.open = false), READING_TIME);
    }
  });
  document.addEventListener("contextmenu", (event) => coverAt(event) && event.preventDefault());
  document.addEventListener("keyup", (event) => isPress(event) && coverAll());

  // The back button can restore a page just as it was left.
  for (const name of ["pointerup", "pointercancel", "visibilitychange", "pagehide", "blur"]) {
    window.addEventListener(name, coverAll);
  }
})();
