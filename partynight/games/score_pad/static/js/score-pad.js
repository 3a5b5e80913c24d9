// Typing on the score pad: a number pad with a minus key, and fields that empty once saved.
(() => {
  const stage = document.getElementById("stage");
  const fields = () => [...stage.querySelectorAll(".score-pad input")];
  const typedFields = () => [...stage.querySelectorAll(".score-pad input:not(:placeholder-shown)")];
  const isSave = (event) => event.target.matches(".score-form");
  const keyOf = (field) => `${field.closest(".score-pad").dataset.match} ${field.id}`;
  let sent = [];
  // What was typed and not saved when the host finished the game, by field.
  let unsaved = new Map();

  // Many number pads have no minus, so the page asks for one only where the ± key works.
  function useNumberPad() {
    for (const field of stage.querySelectorAll(".score-pad input:not([inputmode])")) field.inputMode = "decimal";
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
    if (isSave(event)) sent = typedFields().map((field) => [field, field.value, keyOf(field)]);
  });
  // Whatever was typed while the save was on its way is still to be saved.
  stage.addEventListener("htmx:after:request", (event) => {
    if (!isSave(event) || event.detail.ctx.response.status !== 200) return;
    document.getElementById("notices").replaceChildren();
    for (const [field, text, key] of sent) {
      if (field.value !== text) continue;
      unsaved.delete(key);
      field.value = "";
      // That puts a phone's keyboard away. A real one keeps its place.
      if (matchMedia("(pointer: coarse)").matches) field.blur();
    }
    backToCurrentRound();
  });

  // After a correction in an earlier round, unless something there is still to be saved.
  function backToCurrentRound() {
    const rounds = document.getElementById("rounds");
    if (!rounds || typedFields().length) return;
    const cell = document.activeElement.closest(".round:not(:first-child) .cell");
    if (cell) {
      const line = [...cell.parentElement.children].indexOf(cell);
      rounds.firstElementChild.children[line].querySelector("input").focus({ preventScroll: true });
    }
    rounds.scrollLeft = 0;
  }

  function noteUnsaved() {
    if (!stage.querySelector(".score-pad input")) return;
    unsaved = new Map(typedFields().map((field) => [keyOf(field), field.value]));
  }

  // The finish takes the fields away, and undoing it brings them back empty.
  function restoreUnsaved() {
    const warning = document.getElementById("unsaved");
    if (warning) {
      warning.hidden = !unsaved.size;
      return;
    }
    if (!unsaved.size) return;
    for (const field of fields()) field.value ||= unsaved.get(keyOf(field)) ?? "";
    unsaved.clear();
  }

  const onNewStage = (name, handle) =>
    stage.addEventListener(name, (event) => event.target === stage && event.detail.ctx.text && handle());
  onNewStage("htmx:before:swap", noteUnsaved);
  onNewStage("htmx:after:swap", restoreUnsaved);
  onNewStage("htmx:after:swap", useNumberPad);
  useNumberPad();
})();
