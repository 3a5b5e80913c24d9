// Keeps a moment in step with the server's clock, so that every screen is at the same beat, even
// after a reload. It also marks a timer's last ten seconds.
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

  function markLastSeconds() {
    for (const timer of stage.querySelectorAll("#scene .timer[data-until]")) {
      timer.classList.toggle("is-ending", /^0:(0\d|10)$/.test(timer.textContent));
    }
  }

  stage.addEventListener("htmx:after:swap", () => follow(0));
  setInterval(markLastSeconds, 250);
  const [navigation] = performance.getEntriesByType("navigation");
  follow(navigation ? performance.now() - navigation.responseStart : 0);
})();
