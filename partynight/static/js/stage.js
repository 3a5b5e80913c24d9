// What follows each new stage: its timers, its announcement and the keyboard's focus.
(() => {
  const LAST_SECONDS = 10;
  const stage = document.getElementById("stage");
  const announcer = document.getElementById("announcer");
  const timers = stage.getElementsByClassName("timer");
  let announced = lines();
  let focused = null;
  let clockError = 0;

  function tick() {
    const now = Date.now() / 1000 - clockError;
    for (const timer of timers) {
      const { until, since } = timer.dataset;
      const seconds = Math.max(0, until ? Math.ceil(until - now) : Math.floor(now - since));
      const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      timer.classList.toggle("is-ending", Boolean(until) && seconds <= LAST_SECONDS);
      // A new text node would have every `:has()` above it checked again.
      if (timer.textContent !== text) timer.firstChild.data = text;
    }
    if (timers.length) stage.dispatchEvent(new CustomEvent("tick"));
  }

  // The headline and whatever has `data-say`, whose value tells a line from the same words before.
  // Nothing under a cover has it.
  function lines() {
    const sayings = [...(stage.querySelector(".moment") ?? stage).querySelectorAll("h1, [data-say]")];
    const words = (line) => line.textContent.trim().replace(/\s+/g, " ");
    return new Map(sayings.map((line) => [words(line) + (line.dataset.say ?? ""), words(line)]));
  }

  function announce() {
    const before = announced;
    announced = lines();
    const news = [...announced].filter(([key, words]) => words && !before.has(key));
    if (!news.length) return;
    announcer.replaceChildren(
      ...news.map(([, words]) => Object.assign(document.createElement("p"), { textContent: words })),
    );
  }

  // A move's form is new at every step. The focus goes to the same move, or else to the headline.
  const phase = () => document.getElementById("scene").dataset.phase;
  const moveOf = (form) => form?.elements.step && `${phase()} ${form.id.replace(form.elements.step.value, "")}`;

  function noteFocus() {
    const element = document.activeElement;
    focused = stage.contains(element) ? { element, move: moveOf(element.form) } : null;
  }

  function keepFocus() {
    const headline = stage.querySelector("h1");
    headline.tabIndex = -1;
    if (!focused || stage.contains(document.activeElement)) return;
    const forms = focused.move ? [...stage.querySelectorAll("form")] : [];
    const twin = forms.find((form) => moveOf(form) === focused.move)?.querySelector("button");
    for (const element of [focused.element, twin, headline]) {
      element?.focus({ preventScroll: true });
      if (element === document.activeElement) return;
    }
  }

  function refresh() {
    // A phone's own clock can be minutes out.
    clockError = Date.now() / 1000 - stage.querySelector("[name=seen]").dataset.now;
    tick();
    announce();
  }

  const isNewStage = (event) => event.target === stage && event.detail.ctx.text;
  stage.addEventListener("htmx:before:swap", (event) => isNewStage(event) && noteFocus());
  stage.addEventListener("htmx:after:swap", (event) => {
    if (!isNewStage(event)) return;
    stage.classList.remove("is-still");
    keepFocus();
    refresh();
  });
  setInterval(tick, 250);
  refresh();
})();
