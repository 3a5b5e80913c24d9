// Keeps a moment in step with the server's clock, so that every screen is at the same beat, even
// after a reload.
(() => {
  const stage = document.getElementById("stage");
  let showing = null;

  // `waited` is how long ago the stage arrived, in milliseconds.
  function follow(waited) {
    const moment = stage.querySelector(".moment");
    if (moment?.id === showing) return;
    showing = moment?.id;
    if (!moment) return;
    const elapsed = (document.getElementById("seen").dataset.now - moment.dataset.begins) * 1000 + waited;
    // For sound.js, on the clock of `performance.now()`.
    moment.began = performance.now() - elapsed;
    for (const animation of moment.getAnimations({ subtree: true })) animation.currentTime = elapsed;
  }

  stage.addEventListener("htmx:after:swap", () => follow(0));
  const [navigation] = performance.getEntriesByType("navigation");
  follow(navigation ? performance.now() - navigation.responseStart : 0);
})();
