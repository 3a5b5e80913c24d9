// A deck's page: ticking many cards, and typing one word after another without waiting.
(() => {
  const ticks = () => document.querySelectorAll("#cards [name=card][form=selection]");

  document.addEventListener("change", ({ target }) => {
    if (target.name === "all_from") for (const tick of ticks()) tick.checked = target.checked;
    if (target.name === "card") document.querySelector("[name=all_from]").checked = false;
  });

  // Once one card is ticked, a tap on another ticks it too, and doesn't open it.
  document.getElementById("cards").addEventListener(
    "click",
    (event) => {
      const tile = event.target.closest(".tile");
      if (!tile || event.target.closest(".selector")) return;
      if (tile.querySelector("a") && ![...ticks()].some((tick) => tick.checked)) return;
      event.preventDefault();
      event.stopPropagation();
      tile.querySelector("input").click();
    },
    { capture: true },
  );

  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape") target.closest(".in-place")?.querySelector("[data-cancel]").click();
  });

  const form = document.getElementById("add-word");
  if (!form) return;
  const word = form.elements.text;
  const suggestions = document.getElementById("suggestions");
  const unsaved = document.getElementById("unsaved");
  const lost = new Set();
  const isOurs = (event) => event.detail.ctx.sourceElement === form;

  // A picture that is picked halfway through its word finishes the word.
  suggestions.addEventListener("click", ({ target }) => {
    const whole = target.closest("button")?.dataset.word;
    const typed = word.value.trim();
    if (whole?.startsWith(typed.toLowerCase()) && whole[typed.length] !== " ") {
      word.value = typed + whole.slice(typed.length);
    }
  });

  // The request has its own copy of the word by now, so the field is free for the next one.
  form.addEventListener("htmx:config:request", (event) => {
    if (!isOurs(event)) return;
    word.value = "";
    word.focus();
    word.dispatchEvent(new Event("htmx:abort")); // If it bubbled, it would abort earlier words.
    suggestions.replaceChildren();
  });

  // A refused word goes back into the field if that is free. Others that failed are listed.
  form.addEventListener("htmx:finally:request", (event) => {
    if (!isOurs(event)) return;
    const { request, response } = event.detail.ctx;
    const sent = request.body.get("text");
    if (response?.status === 200) lost.delete(sent);
    else if (!word.value && response) word.value = sent;
    else lost.add(sent);
    unsaved.textContent = form.dataset.unsaved.replace("{}", () => [...lost].join(", "));
    unsaved.hidden = lost.size === 0;
  });
})();
