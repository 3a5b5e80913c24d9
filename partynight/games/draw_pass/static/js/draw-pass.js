// Draw and Pass: sending a photo, and saving typed words from the clock.
(() => {
  const LAST_MOMENT = /^0:0[01]$/;
  const stage = document.getElementById("stage");

  // The field has no room to show what was chosen, and the next screen does.
  stage.addEventListener("change", ({ target }) => {
    if (target.matches(".pass-hand-in [type=file]") && target.files.length) target.form.querySelector("button").click();
  });

  // The server has a pad's strokes already, but not the words in a field.
  const sent = new WeakSet();
  setInterval(() => {
    const field = stage.querySelector(".pass-words input");
    if (!field?.value.trim() || sent.has(field)) return;
    if (!LAST_MOMENT.test(stage.querySelector(".timer")?.textContent)) return;
    sent.add(field);
    field.form.querySelector("button").click();
  }, 250);
})();
