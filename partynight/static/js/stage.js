// What follows each new stage: its timers, its announcement, and keeping the screen lit.
(() => {
  const stage = document.getElementById("stage");
  const announcer = document.getElementById("announcer");
  const headline = () => stage.querySelector("h1")?.innerText ?? "";
  let announced = headline();
  let clockError = 0;
  let wakeLock = null;

  function tick() {
    const now = Date.now() / 1000 - clockError;
    for (const timer of stage.querySelectorAll(".timer")) {
      const { until, since } = timer.dataset;
      const seconds = Math.max(0, until ? Math.ceil(until - now) : Math.floor(now - since));
      timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    }
  }

  function announce() {
    if (headline() !== announced) announcer.textContent = announced = headline();
  }

  // Plain http has no wake lock; the hint about auto-lock then stays.
  async function stayAwake() {
    const hint = stage.querySelector("[data-stay-awake]");
    if (!navigator.wakeLock || !(hint || document.body.matches(".tv"))) return;
    if (!wakeLock || wakeLock.released) {
      wakeLock = await navigator.wakeLock.request("screen").catch(() => null);
    }
    if (hint && wakeLock) hint.hidden = true;
  }

  function refresh() {
    // A phone's own clock can be minutes out.
    clockError = Date.now() / 1000 - stage.querySelector("[name=seen]").dataset.now;
    tick();
    announce();
    stayAwake();
  }

  stage.addEventListener("htmx:after:swap", (event) => {
    if (event.target === stage && event.detail.ctx.text) refresh();
  });
  // Resting buttons ignore the keyboard too.
  const ignoreIfResting = (event) => {
    if (!event.target.closest(".rests")?.getAnimations().length) return;
    event.preventDefault();
    event.stopPropagation();
  };
  stage.addEventListener("submit", ignoreIfResting, { capture: true });
  document.addEventListener("visibilitychange", stayAwake);
  setInterval(tick, 250);
  refresh();
})();
