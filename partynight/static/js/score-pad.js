// Typing on the score pad: a number pad with a minus key, and fields that empty once saved.
(() => {
  const stage = document.getElementById("stage");
  const fields = () => [...stage.querySelectorAll(".score-pad input")];
  const isSave = (event) => event.target.matches(".score-form");
  let sent = [];

  // Many number pads have no minus, so the page asks for one only where the ± key works.
  function useNumberPad() {
    for (const field of fields()) field.setAttribute("inputmode", "decimal");
  }

  // The field keeps the focus, and so the keyboard stays up.
  stage.addEventListener("mousedown", (event) => {
    if (event.target.matches(".score-pad .sign")) event.preventDefault();
  });
  stage.addEventListener("click", (event) => {
    if (!event.target.matches(".score-pad .sign")) return;
    const field = event.target.parentElement.querySelector("input");
    field.value = field.value.startsWith("-") ? field.value.slice(1) : `-${field.value}`;
  });

  stage.addEventListener("htmx:before:request", (event) => {
    if (isSave(event)) sent = fields().map((field) => [field, field.value]);
  });
  // Whatever was typed while the save was on its way is still to be saved.
  stage.addEventListener("htmx:after:request", (event) => {
    if (!isSave(event) || event.detail.ctx.response.status !== 200) return;
    document.getElementById("notices").replaceChildren();
    for (const [field, text] of sent) {
      if (!text || field.value !== text) continue;
      field.value = "";
      field.blur();
    }
  });

  stage.addEventListener("htmx:after:swap", useNumberPad);
  useNumberPad();
})();
