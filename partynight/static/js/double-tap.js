// A button that has just appeared ignores taps for a moment, since they were meant for what was
// there before. Whenever the screen changes, its controls are compared with those it had.
(() => {
  const CONTROLS = "a[href], button, summary, label";
  const REST = 500;
  const DOUBLE_TAP = 350;
  // How long a finger may stay where it tapped, and how far it may drift, in pixels.
  const LINGER = 3000;
  const DRIFT = 24;
  // These differ from page to page, and say nothing of what a button does.
  const PLUMBING = ["csrf_token", "token", "step"];
  let lastTap = null;
  let beforeSwap = [];

  // What a control does. Its words won't serve: a tile that gains a vote is the same button.
  function actionOf(control) {
    if (control.matches("a")) return control.href;
    if (control.matches("label")) return `${control.control?.name} ${control.htmlFor || control.control?.value}`;
    if (control.type !== "submit" || !control.form) return control.closest("[id]")?.id + control.textContent;
    const fields = [...control.form.querySelectorAll("input[type=hidden]"), control];
    const sent = fields.filter(({ name }) => !PLUMBING.includes(name)).map(({ name, value }) => [name, value]);
    return JSON.stringify([control.form.getAttribute("action"), sent]);
  }

  function controlsInView() {
    const heading = document.querySelector("h1")?.textContent;
    return [...document.querySelectorAll(CONTROLS)].flatMap((control) => {
      // First, since measuring what is in a shut menu would lay the menu out.
      if (control.checkVisibility?.() === false) return [];
      const { left, right, top, bottom } = control.getBoundingClientRect();
      if (right <= left || bottom <= 0 || top >= innerHeight) return [];
      const step = control.form?.elements.step?.value;
      return { control, left, right, top, bottom, action: actionOf(control), step, heading };
    });
  }

  const centreOf = (box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });
  const holds = (box, { x, y }, margin = 0) =>
    x >= box.left - margin && x <= box.right + margin && y >= box.top - margin && y <= box.bottom + margin;
  const sinceTap = () => (lastTap ? Math.abs(Date.now() - lastTap.time) : Infinity);

  const isUnderFinger = (each) =>
    sinceTap() < LINGER && (each.control === document.activeElement || holds(each, lastTap, DRIFT));

  // An animation survives a morph, which an attribute wouldn't, and starts only once it is drawn.
  const rest = (control, duration) => control.animate({ pointerEvents: ["none", "none"] }, { id: "rest", duration });

  function restNewControls(before, isAtRisk = () => true) {
    for (const each of controlsInView().filter(isAtRisk)) {
      const twin = before.find((old) => old.action === each.action && holds(old, centreOf(each)));
      if (twin && twin.step === each.step) continue;
      // Back for the step that this finger led to, it may well be wanted again: Yes, then Yes.
      // Under a new heading it answers a new question, as a name does at each call of the night.
      const isRepeat = twin && twin.heading === each.heading && sinceTap() < LINGER;
      const duration = isRepeat ? DOUBLE_TAP - sinceTap() : REST;
      if (duration > 0) rest(each.control, duration);
    }
  }

  // Keys and screen readers pay no heed to `pointer-events`. Enter in a field is always meant.
  function stopIfResting(event) {
    const control = event.target.closest?.(CONTROLS);
    const isFromField = !event.detail && control?.type === "submit" && document.activeElement.matches("input");
    if (!control || isFromField) return;
    const isResting = control.getAnimations().some(({ id }) => id === "rest");
    if (!isResting && !control.closest(".rests")?.getAnimations().length) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  window.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && stopIfResting(event), true);
  window.addEventListener("click", stopIfResting, true);

  // A tap itself can open a menu, or scroll the page.
  window.addEventListener("click", (event) => {
    const control = event.target.closest?.(CONTROLS);
    if (!control) return;
    lastTap = { time: Date.now(), ...(event.detail && { x: event.x, y: event.y }) };
    // The next screen may be late, and a move sent twice would be refused with a message.
    const isMove = control.type === "submit" && control.form?.elements.step;
    // A menu or a question would shut again before it was seen. A cover is held, and shuts anyway.
    if (isMove || control.matches(":not(.cover) > summary")) rest(control, DOUBLE_TAP);
    // A move opens nothing, and shouldn't wait for the screen to be measured.
    if (isMove) return;
    const before = controlsInView();
    setTimeout(() => restNewControls(before, (each) => each.control !== control && isUnderFinger(each)));
  }, true);

  // Someone else may have changed the screen, so a finger may be on its way to any part of it.
  const onSwap = (name, handle) => document.addEventListener(name, (event) => event.detail.ctx.text && handle());
  onSwap("htmx:before:swap", () => (beforeSwap = controlsInView()));
  onSwap("htmx:after:swap", () => restNewControls(beforeSwap));

  // One page tells the next. Storage throws where it is blocked.
  window.addEventListener("pagehide", () => {
    const controls = controlsInView().map(({ control, ...plain }) => plain);
    try {
      sessionStorage.setItem("last-screen", JSON.stringify({ path: location.pathname, controls, lastTap }));
    } catch {}
  });
  try {
    const last = JSON.parse(sessionStorage.getItem("last-screen"));
    sessionStorage.removeItem("last-screen");
    lastTap = last?.lastTap;
    const hasReloaded = last?.path === location.pathname;
    if (last) restNewControls(last.controls, (each) => hasReloaded || isUnderFinger(each));
  } catch {}
})();
